"""Plug-ins: the models, strategies, encoders and oracles that a service has."""

from typing import Literal

from pydantic import Field

from askance.schemas.base import Reply

PluginKind = Literal["model", "strategy", "encoder", "oracle"]


class Plugin(Reply):
    """A model, strategy, encoder or oracle, built in or added by the operator."""

    kind: PluginKind
    name: str = Field(examples=["knn"])
    """What settings call it."""
    title: str = Field(examples=["Nearest neighbours"])
    summary: str
    """What it does, in a line."""
    source: str = Field(examples=["askance"])
    """`askance` if it is built in; otherwise the name of its package or file."""
    needs_order: bool = False
    """Whether this is an oracle that needs the classes from least to most severe."""
    error: str | None = None
    """Why it could not be loaded; null if it could."""
