"""A study's settings, and a user's own oracles, read from the user's files."""

import importlib
import json
import sys
import tomllib
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from askance.errors import InvalidInput
from askance.plugins.files import import_file
from askance.schemas.studies import StudySettings
from askance.simulation.oracle import Oracle

LISTS_OF_NAMES = ("classes", "initial", "holdout", "people", "except_people", "recorded_answers")
UNION_TAGS = {"OracleSpec", "Team", "GuardSettings", "constrained-str", "constrained-int", "bool"}


def read_settings(path: Path) -> dict[str, Any]:
    """Parse JSON or TOML if the name says so, and otherwise YAML."""
    parse = {".json": parse_json, ".toml": parse_toml}.get(path.suffix.lower(), parse_yaml)
    try:
        settings = parse(path.read_bytes())
    except (ValueError, yaml.YAMLError) as error:
        raise InvalidInput(f"{path} cannot be read as UTF-8 YAML, JSON or TOML: {error}") from error
    if not isinstance(settings, dict):
        raise InvalidInput(f"{path} must hold settings by name, such as `seeds: 10`.")
    return settings


def parse_json(data: bytes) -> Any:
    return json.loads(data)


def parse_toml(data: bytes) -> Any:
    return tomllib.loads(data.decode("utf-8-sig"))


def parse_yaml(data: bytes) -> Any:
    return as_typed(yaml.safe_load(data), yaml.load(data, yaml.BaseLoader))


def as_typed(parsed: Any, text: Any) -> Any:
    """Take labels, ids and names from the text, since YAML reads `no` as false and `007` as 7."""
    if isinstance(parsed, list):
        return [as_typed(*pair) for pair in zip(parsed, text, strict=True)]
    if not isinstance(parsed, dict):
        return parsed
    names = [key for key in LISTS_OF_NAMES if isinstance(parsed.get(key), list)]
    typed = {key: text[key] for key in names if key in text}
    inner = [key for key in ("session", "oracles", "team") if key in text]
    return parsed | typed | {key: as_typed(parsed[key], text[key]) for key in inner}


def validated(settings: dict[str, Any]) -> StudySettings:
    try:
        return StudySettings.model_validate(settings)
    except ValidationError as error:
        # Of a union's alternatives, the one that got furthest is the one that was meant.
        fault = max(error.errors(), key=lambda fault: len(fault["loc"]))
        parts = [str(part) for part in fault["loc"] if part not in UNION_TAGS]
        place = ".".join(part for part in parts if "[" not in part)
        unknown = fault["type"] == "extra_forbidden"
        cause = "There is no such setting; check its spelling" if unknown else fault["msg"]
        raise InvalidInput(f"The study setting `{place}` cannot be used. {cause}.") from error


def import_oracle(reference: str) -> type[Oracle]:
    """The class that `module:Class` or `path/file.py:Class` names."""
    module, _, name = reference.rpartition(":")
    try:
        if module.endswith(".py"):
            oracle = getattr(import_file(Path(module)), name)
        else:
            sys.path.insert(0, str(Path.cwd()))
            oracle = getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise InvalidInput(
            f"{reference} cannot be loaded ({error}). Give module:Class or path/file.py:Class."
        ) from error
    if not (isinstance(oracle, type) and issubclass(oracle, Oracle)):
        raise InvalidInput(f"{reference} must be a subclass of askance.simulation.Oracle.")
    return oracle
