"""Settings from the environment: each field is `ASKANCE_` plus its name in capitals."""

import os
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def default_database() -> str:
    return f"sqlite:///{user_data_path('askance') / 'askance.db'}"


class Config(BaseSettings):
    """How a server or a worker runs."""

    model_config = SettingsConfigDict(env_prefix="ASKANCE_", env_ignore_empty=True)

    database_url: str = Field(default_factory=default_database)
    key: str | None = Field(None, repr=False)
    worker_key: str | None = Field(None, repr=False)
    """A second owner key, which `askance serve` makes up for the worker inside it."""
    public_url: str | None = None
    cors_origins: Annotated[list[str], NoDecode] = []
    cache_megabytes: int = Field(1024, ge=1)
    embedding_threads: int = Field(min(4, os.cpu_count() or 1), ge=1)
    allow_private_webhooks: bool = False
    log_requests: bool = False
    plugins: Annotated[list[Path], NoDecode] = []
    """Python files that declare plug-ins, separated as in `PATH`."""

    @field_validator("cors_origins", mode="before")
    @classmethod
    def split_origins(cls, origins: str | list[str]) -> list[str]:
        return origins.replace(",", " ").split() if isinstance(origins, str) else origins

    @field_validator("plugins", mode="before")
    @classmethod
    def split_paths(cls, paths: str | list[Path]) -> list[Path]:
        if not isinstance(paths, str):
            return paths
        return [Path(path.strip()) for path in paths.split(os.pathsep) if path.strip()]
