"""Queries, and what annotators do with them."""

from dataclasses import dataclass
from typing import Any

from askance.state.events.base import Event


@dataclass(slots=True)
class Issued(Event):
    kind = "query"
    annotator: str
    row: int
    purpose: str
    expires: float
    suggestion: int | None = None
    confidence: float | None = None
    predicted: int | None = None
    """What the model thought, shown or not."""
    model: int | None = None
    """The position of the model that thought so; None for an out-of-fold one."""
    guard: dict[str, Any] | None = None
    """What the guard needs to weigh the answer later."""
    repeats: int | None = None
    """The undone query that this one asks again."""
    shares: int | None = None
    """The query that a second person answered as this one."""
    displaces: int = 0
    """For a check: how many rows the query in whose place it stands would have labelled."""


@dataclass(slots=True)
class Renewed(Event):
    kind = "renewed"
    queries: list[int]
    expires: float


@dataclass(slots=True)
class Expired(Event):
    kind = "expired"
    queries: list[int]


@dataclass(slots=True)
class Disagreed(Event):
    kind = "disagreed"
    query: int


@dataclass(slots=True)
class Answered(Event):
    kind = "answer"
    query: int
    annotator: str
    label: int
    disagreed: bool = False
    """They said "disagree", even if they then named the suggested class."""
    suggestion_hidden: bool = False
    seconds: float | None = None
    note: str | None = None
    stake: float | None = None
    """On a check: the part of its wealth that the guard bet on an error."""
    reference: list[Any] | None = None
    """With no tolerance set: what the guard compared it with, as a `Reference`."""


@dataclass(slots=True)
class Skipped(Event):
    kind = "skip"
    query: int
    annotator: str
    seconds: float | None = None
    note: str | None = None


@dataclass(slots=True)
class Undone(Event):
    kind = "undo"
    query: int


@dataclass(slots=True)
class Revised(Event):
    kind = "revision"
    query: int
    label: int
    note: str | None = None


@dataclass(slots=True)
class BlindOrdered(Event):
    kind = "blind_round"
    count: int


@dataclass(slots=True)
class Sampled(Event):
    """In a review, these rows were drawn by lot from the file's unread labels."""

    kind = "sampled"
    rows: list[int]


@dataclass(slots=True)
class Queued(Event):
    """The owner chose rows for an annotator. They go before any that were chosen earlier."""

    kind = "queued"
    annotator: str
    rows: list[int]


@dataclass(slots=True)
class QueueCleared(Event):
    kind = "queue_cleared"
    annotator: str
