"""Labels that come from elsewhere, and the weighing of all votes."""

from dataclasses import dataclass, field
from typing import Literal

from askance.state.events.base import Event


@dataclass(slots=True)
class LabelsImported(Event):
    kind = "imported"
    annotator: str
    rows: list[int]
    labels: list[int]
    source: Literal["imported", "settled"]
    trusted: bool
    is_judged: bool = False
    """Whether the guard audits these. A stored import that it never did stays as it is."""


@dataclass(slots=True)
class Suggested(Event):
    """Another model's labels for some rows, in place of any that it gave those before."""

    kind = "suggested"
    name: str | None
    rows: list[int]
    labels: list[int]
    """A gap is -1."""
    confidences: list[float | None]


@dataclass(slots=True)
class Predicted(Event):
    """Out-of-fold models gave their opinion of rows whose labels were imported."""

    kind = "predicted"
    rows: list[int]
    """Each row comes once for each of its few likeliest `labels`, in order."""
    labels: list[int]
    chances: list[float]


@dataclass(slots=True)
class Weighed(Event):
    """All the votes were weighed, and these rows got another label."""

    kind = "weighed"
    chosen: list[tuple[int, int]] = field(default_factory=list)
    """Rows, each with the likeliest of its votes."""
    predicted: list[tuple[int, int]] = field(default_factory=list)
    """Rows with only worthless imported labels, each with the model's."""
