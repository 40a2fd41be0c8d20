"""The course of a session: its start, settings, rows, fits and end."""

from dataclasses import dataclass, field
from typing import Any, Literal

from askance.state.events.base import Event


@dataclass(slots=True)
class Started(Event):
    kind = "started"
    settings: dict[str, Any]
    rows: int
    initial: list[int]
    holdout: list[int]
    reserve: list[int]
    """The rows kept for blind queries, in the order they are asked."""
    hidden: bool
    """Whether the file had a label on every row, so that those of the pool are hidden."""
    distinguishing_names: list[str] = field(default_factory=list)
    """The id and identifier columns in which rows must be equal to be copies."""
    interim: bool = False
    """Whether it learns from interim features, until `Embedded`."""


@dataclass(slots=True)
class Changed(Event):
    kind = "settings"
    settings: dict[str, Any]
    rename: dict[str, str]


@dataclass(slots=True)
class RowsAdded(Event):
    kind = "rows_added"
    rows: int
    """How many rows the session now has."""
    interim: bool = False
    """Whether it learns from interim features, until `Embedded`."""


@dataclass(slots=True)
class Embedded(Event):
    """Every row has its embeddings, and models learn from those from here on."""

    kind = "embedded"


@dataclass(slots=True)
class Reserved(Event):
    """Some of the rows that were added are kept for blind queries."""

    kind = "reserved"
    rows: list[int]
    places: list[int]
    """Where each goes in the order that blind queries are asked, as `numpy.insert` takes it."""


@dataclass(slots=True)
class Fit(Event):
    """A slow model is refitted on the labels as they stand here."""

    kind = "fit"
    team: int = 1
    """How many annotators are at work, which sets how soon the next fit comes."""
    sharpness: float = 1.0
    """The power that calibrates its probabilities: an inverse temperature."""


@dataclass(slots=True)
class Finished(Event):
    kind = "finished"
    reason: Literal["budget_spent", "pool_empty", "goal_met"]
