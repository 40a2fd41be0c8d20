"""What the guard's fold keeps for each annotator."""

from collections import deque
from dataclasses import dataclass, field
from typing import Self

from askance.quality.guard.observation import Observation
from askance.quality.guard.response import Finding
from askance.quality.guard.watch import Watch
from askance.schemas.guard import GuardSettings
from askance.state import events
from askance.state.query_record import QueryRecord

CREW = 30
"""A shared lease holder stands for the people who gave this many of its latest answers."""


@dataclass(eq=False)
class Person:
    """One annotator, or a lease holder that asks for several."""

    name: str
    watch: Watch
    given: list[tuple[QueryRecord, Observation]] = field(default_factory=list)
    """Every answer in order, undone ones too."""
    met: set[int] = field(default_factory=set)
    """The trusted rows that they have seen."""
    counted: set[int] = field(default_factory=set)
    """The rows that have been evidence."""
    crew: deque[str] = field(default_factory=lambda: deque(maxlen=CREW))
    """Who answered the latest queries that were leased under this name."""
    has_answered: bool = False
    latest_test: int = -1
    last_present: int = 0
    repair: int | None = None
    """The repair that their further suspect answers join."""
    dropped: bool = False
    """Whether that repair last left their labels out of training."""
    restrained_by_guard: bool = False
    finding: Finding | None = None
    rows: list[int] = field(default_factory=list)
    """The rows that they were the first to answer."""
    imported: list[int] = field(default_factory=list)
    """The rows whose labels were imported under their name."""
    is_audited: bool = False
    audit: events.Audited | None = None

    @property
    def audited_on(self) -> int:
        return self.audit.comparisons if self.audit else 0

    @classmethod
    def new(cls, name: str, settings: GuardSettings) -> Self:
        return cls(name, Watch(settings))

    @property
    def asks_for_others(self) -> bool:
        return bool(self.crew) and not self.has_answered
