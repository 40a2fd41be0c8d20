"""The events of a session. They are the stored format: add fields only with a default.

A row is its position in the dataset, a class is its code, and a query is its number in the
session. Whatever was drawn or decided is written down, so a replay never decides again.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeVar

from askance.schemas.guard import Diagnosis, Harm, Standing
from askance.state.labelbook import Again

Reply = TypeVar("Reply")


@dataclass(slots=True)
class Event:
    kind: ClassVar[str]


Decision = Generator[Event, None, Reply]
"""A use case at work: it yields events, each applied before it goes on, and returns its reply."""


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
class Changed(Event):
    kind = "settings"
    settings: dict[str, Any]
    rename: dict[str, str]


@dataclass(slots=True)
class RowsAdded(Event):
    kind = "rows_added"
    rows: int
    """How many rows the session now has."""


@dataclass(slots=True)
class Reserved(Event):
    """Some of the rows that were added are kept for blind queries."""

    kind = "reserved"
    rows: list[int]
    places: list[int]
    """Where each goes in the order that blind queries are asked, as `numpy.insert` takes it."""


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


@dataclass(slots=True)
class Audited(Event):
    """The labels that were imported under one name were judged."""

    kind = "audited"
    annotator: str
    comparisons: int
    report: dict[str, Any]


@dataclass(slots=True)
class Fit(Event):
    """A slow model is refitted on the labels as they stand here."""

    kind = "fit"
    team: int = 1
    """How many annotators are at work, which sets how soon the next fit comes."""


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


@dataclass(slots=True)
class Flagged(Event):
    kind = "flagged"
    annotator: str
    diagnosis: str
    onset: int
    answers: int


@dataclass(slots=True)
class Diagnosed(Event):
    """What the guard now makes of someone that it has flagged."""

    kind = "diagnosis"
    annotator: str
    diagnosis: Diagnosis
    harm: Harm


@dataclass(slots=True)
class StandingSet(Event):
    kind = "standing"
    annotator: str
    standing: Standing
    by: Literal["guard", "owner"] = "guard"


@dataclass(slots=True)
class Doubted(Event):
    """An answer may only echo a suggestion that was drawn by lot. Its row is asked again."""

    kind = "doubt"
    query: int


@dataclass(slots=True)
class Repaired(Event):
    """Answers get a weight, and may be asked again. Events with one `repair` add up."""

    kind = "repair"
    repair: int
    annotator: str
    onset: int
    queries: list[int]
    """Most harmful first, which is the order in which they are asked again."""
    weights: list[float]
    again: Again
    """Who is asked for a new answer; `anyone` includes this annotator."""
    imported: list[int] = field(default_factory=list)
    """Rows whose label was imported under their name. These get no weight."""


@dataclass(slots=True)
class RepairUndone(Event):
    kind = "repair_undone"
    repair: int
    superseded: list[int] = field(default_factory=list)
    """The queries whose rows were answered again. The newer answer goes on standing."""
    superseded_imports: list[int] = field(default_factory=list)
    """Likewise, the rows of imported labels."""


@dataclass(slots=True)
class Finished(Event):
    kind = "finished"
    reason: Literal["budget_spent", "pool_empty"]
