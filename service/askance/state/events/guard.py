"""The guard's decisions."""

from dataclasses import dataclass, field
from typing import Any, Literal

from askance.schemas.guard import Diagnosis, Harm, Standing
from askance.state.events.base import Event
from askance.state.labelbook import Again


@dataclass(slots=True)
class Audited(Event):
    """The labels that were imported under one name were judged."""

    kind = "audited"
    annotator: str
    comparisons: int
    report: dict[str, Any]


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
