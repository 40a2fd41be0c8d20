"""What the events say of a session's goal: the latest estimate, the audit, the certificate."""

import numpy as np

from askance.schemas.goals import Obstacle
from askance.state import events
from askance.state.corpus import Indices, Mask

ALL_ROWS = -1
"""In the place of a class's code: errors of any kind."""
MOST_MENDED = 20_000


class Audit:
    """The labels under audit, and the rows drawn so far. A set of copies is drawn as one."""

    def __init__(
        self, opened: events.AuditOpened, number: int, leaders: Indices, settled: Mask
    ) -> None:
        self.number = number
        self.readings, self.expected = opened.readings, opened.expected
        self.labels = np.array(opened.labels, np.int16)
        self.thousandths = np.array(opened.thousandths, np.int16)
        self.rows = len(self.labels)
        self.sizes = np.bincount(leaders[: self.rows], minlength=self.rows).astype(np.int32)
        """For the first of a set of copies, how many it has; for the others 0."""
        self.sizes[leaders[: self.rows][settled[: self.rows]]] = 0  # These need no reading.
        self.groups = int(np.count_nonzero(self.sizes))
        self.rates = self.sizes * np.exp2(np.array(opened.levels) / 2)
        doubts = self.sizes * (1000 - self.thousandths)
        self.riskiest = np.argsort(-doubts, kind="stable")[: min(self.groups, MOST_MENDED)]
        self.drawn: Indices = np.empty(0, np.int64)
        self.times = np.empty(0)

    @property
    def nbytes(self) -> int:
        return 16 * self.rows


class GoalBook:
    def __init__(self) -> None:
        self.estimates: list[events.Estimated] = []
        """Those since the classes or the features last changed, or an audit failed."""
        self.surprise = 1.0
        """What failed audits have shown: estimates of errors are multiplied by this."""
        self.audit: Audit | None = None
        self.audits = 0
        self.failed_at = 0
        """How many labels there were when the last audit failed."""
        self.certificate: events.Certified | None = None
        self.obstacle: Obstacle | None = None
        self.first_query = 0
        """Earlier queries were answered before the latest class was added, and are no readings."""
        self.guide_changed_at = 0
        """Earlier queries say nothing of how well people agree under today's guide."""
        self.has_lapsed = False
        """The certificate ended with a change of the rows or classes, which is yet to be told."""

    @property
    def estimate(self) -> events.Estimated | None:
        return self.estimates[-1] if self.estimates else None

    def estimate_at(self, labels: int) -> events.Estimated | None:
        """The latest that was made with no more than so many labels."""
        return next((each for each in reversed(self.estimates) if each.labels <= labels), None)

    def draw(self, event: events.Drawn) -> None:
        assert self.audit is not None
        self.audit.drawn = np.append(self.audit.drawn, event.rows)
        self.audit.times = np.append(self.audit.times, event.times)

    def certify(self, certificate: events.Certified | None) -> None:
        self.certificate, self.obstacle, self.has_lapsed = certificate, None, False

    def lapse(self) -> None:
        self.has_lapsed |= self.certificate is not None
        self.certificate = None

    def obstruct(self, event: events.Obstructed) -> None:
        self.obstacle = event.obstacle

    def change_goal(self, *, is_removed: bool) -> None:
        if is_removed:
            self.audit = self.certificate = self.obstacle = None

    def open(self, event: events.AuditOpened, leaders: Indices, settled: Mask) -> None:
        self.audits += 1
        self.audit = Audit(event, self.audits, leaders, settled)

    def close(self, surprise: float, labels: int) -> None:
        self.lapse()
        self.audit = None
        if surprise > 1:
            self.surprise, self.estimates, self.failed_at = self.surprise * surprise, [], labels

    def change_classes(self, first_query: int | None) -> None:
        """An audit speaks of the classes that it began with. Give `first_query` for a new one."""
        self.lapse()
        self.audit, self.estimates = None, []
        self.first_query = self.first_query if first_query is None else first_query
