"""The way to a goal: estimates, audits and certificates."""

from dataclasses import dataclass
from typing import Literal

from askance.schemas.goals import Obstacle
from askance.state.events.base import Event


@dataclass(slots=True)
class Estimated(Event):
    """What the model is expected to get wrong among the unlabelled rows."""

    kind = "estimate"
    labels: int
    unlabelled: int
    """Counting each set of copies once."""
    subjects: list[int]
    """A class whose misses are estimated, or `ALL_ROWS` for errors of any kind."""
    sizes: list[float]
    """For each subject, how many rows of the table would have it as their label."""
    losses: list[list[float]]
    """For each subject, what is left as people take more and more of the riskiest rows."""
    riskiest: list[int]
    """The rows that are likeliest to be misses, if those are further from the goal than errors."""


@dataclass(slots=True)
class ReserveCut(Event):
    """These rows are no longer kept for blind queries, since a goal needs the risky ones asked."""

    kind = "reserve_cut"
    rows: list[int]


@dataclass(slots=True)
class AuditOpened(Event):
    """Every row's label is fixed here, to be compared with people's blind answers."""

    kind = "audit_opened"
    labels: list[int]
    thousandths: list[int]
    """The chance of each label."""
    levels: list[int]
    """A row is drawn at the rate 2 ** (level / 2)."""
    readings: int
    expected: float | None
    """The share of the allowance that errors are expected to use. None if there is no more to
    learn, so that the audit goes on however many there are."""


@dataclass(slots=True)
class Drawn(Event):
    """The audit's next rows, and the times at which their random clocks rang."""

    kind = "drawn"
    rows: list[int]
    times: list[float]


@dataclass(slots=True)
class AuditClosed(Event):
    kind = "audit_closed"
    reason: Literal["too_many_errors", "rows_added", "goal_changed", "out_of_reach", "slips"]
    surprise: float = 1.0
    """By what factor errors were more than expected."""


@dataclass(slots=True)
class Certified(Event):
    """The goal is met, and rows with no other label get the model's."""

    kind = "certified"
    error_bound: float | None
    miss_bounds: dict[str, float]
    audited: int


@dataclass(slots=True)
class Withdrawn(Event):
    kind = "withdrawn"


@dataclass(slots=True)
class Obstructed(Event):
    """The goal is out of reach; or with no obstacle, within reach again."""

    kind = "obstacle"
    obstacle: Obstacle | None
