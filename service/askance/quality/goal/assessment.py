"""What the audit so far says of the table as it would be delivered now."""

from functools import cached_property
from math import ceil

import numpy as np

from askance.learning.types import Floats, Integers
from askance.quality.goal import bounds
from askance.quality.goal.limits import Limit, limits_of
from askance.quality.goal.readings import Readings
from askance.schemas.goals import Goal
from askance.state.corpus import NO_LABEL, Indices, Mask, padded
from askance.state.goal import ALL_ROWS, Audit
from askance.state.session import SessionState

UNREAD = NO_LABEL


class Assessment:
    """The audit bounds the loss of the labels that it began with, on rows that nobody has read.

    Rows that were read are counted as they now stand. So is an unread row that was added since, or
    whose label has changed: it counts as wrong until it is read.
    """

    def __init__(self, state: SessionState, audit: Audit, goal: Goal, readings: Readings) -> None:
        self._state, self._audit, self._readings = state, audit, readings
        self.limits = limits_of(goal, state.classes)
        self._alpha = bounds.alpha_for(goal.confidence, audit.number) / len(self.limits)
        self.references = np.full(state.rows, UNREAD, np.int16)
        """For the first row of each set of copies."""
        self.references[list(readings.references)] = list(readings.references.values())
        read = np.flatnonzero(self.references[: audit.rows] != UNREAD)
        self._read: Indices = read[audit.sizes[read] > 0]
        self._is_read = self.references[audit.drawn] != UNREAD

    @property
    def waiting(self) -> list[int]:
        """The rows that were drawn and have no reference yet, in order."""
        return list(self._audit.drawn[~self._is_read].tolist())

    @property
    def read_in_order(self) -> int:
        """How many draws there are, up to the last that has been read."""
        return int(np.flatnonzero(self._is_read).max(initial=-1)) + 1

    @cached_property
    def is_newly_read(self) -> Mask:
        """The rows that were read for an audit, and not before one."""
        rows = [row for row in self._readings.audited if row < self._audit.rows]
        is_read = np.zeros(self._audit.rows, bool)
        is_read[rows] = True
        return is_read

    @cached_property
    def delivered(self) -> Integers:
        return self._state.standing_labels(self._audit).label[: self._state.rows]

    @cached_property
    def _verdicts(self) -> Integers:
        """For every row, its settled label or else its reference.

        A ruling speaks for its own row alone. Were it to replace a reading in the sample too,
        settling the sample's conflicts would hide the errors of all the rows that it stands for.
        """
        book, leaders = self._state.labels, self._state.leaders
        verdicts, settled = self.references.copy(), np.flatnonzero(book.settled())
        verdicts[leaders[settled]] = book.standing.label[settled]
        return verdicts[leaders]

    @cached_property
    def uncovered(self) -> Indices:
        """The unread rows of which the audit says nothing: added, changed, or with no label."""
        leaders, audit = self._state.leaders, self._audit
        began_with = padded(audit.labels[leaders[: audit.rows]], len(leaders), NO_LABEL)
        is_other = (self.delivered != began_with) | (began_with == NO_LABEL)
        return np.flatnonzero(is_other & (self._verdicts == UNREAD))

    def _losses(self, limit: Limit, rows: Indices) -> Floats:
        """Of the labels that the audit began with. NaN for a row that is not read."""
        audit, references = self._audit, self.references[rows]
        losses = audit.sizes[rows] * limit.losses(audit.labels[rows], references)
        return np.where(references == UNREAD, np.nan, losses)

    def allowance(self, limit: Limit) -> float:
        """Going by the labels that the audit began with."""
        return limit.allowance(limit.size(self._audit.labels))

    def found(self, limit: Limit) -> float:
        """The loss that has been met."""
        return float(self._losses(limit, self._read).sum())

    def likely(self, limit: Limit) -> tuple[float, float]:
        """An estimate of the loss on unread rows, and its standard error."""
        audit, end = self._audit, self.read_in_order
        rows = audit.drawn[:end]
        losses = self._losses(limit, rows)
        undrawn, spread = bounds.likely_loss(audit.times[:end], audit.rates[rows], losses)
        return max(undrawn - self.found(limit) + float(np.nansum(losses)), 0), spread

    def unread_loss(self, limit: Limit) -> float:
        """The most that the unread rows' first labels lose: the least bound of any moment."""
        audit, end = self._audit, self.read_in_order
        most = float(audit.sizes.sum() - audit.sizes[self._read].sum())
        if not end:
            return most
        rows = audit.drawn[:end]
        losses, worst = (
            self._losses(limit, rows),
            audit.sizes[rows] * limit.worst(audit.labels[rows]),
        )
        later = bounds.unmet_loss(audit.times[:end], audit.rates[rows], losses, worst, self._alpha)
        met_later = self.found(limit) - np.nancumsum(losses)
        least = float((later - met_later + np.cumsum(worst * np.isnan(losses))).min())
        return min(most, max(ceil(least) - 1 if limit.subject == ALL_ROWS else least, 0))

    def known_loss(self, limit: Limit) -> float:
        """What the rows that were read still lose, as they stand."""
        read = np.flatnonzero(self._verdicts != UNREAD)
        return float(limit.losses(self.delivered[read], self._verdicts[read]).sum())

    def loss(self, limit: Limit) -> float:
        """The most that the delivered table loses."""
        unknown = float(limit.worst(self.delivered[self.uncovered]).sum())
        return self.unread_loss(limit) + self.known_loss(limit) + unknown

    def bound(self, limit: Limit) -> float:
        return limit.bound(self.loss(limit), limit.size(self.delivered))

    @property
    def has_added_rows(self) -> bool:
        return self._state.rows > self._audit.rows

    @property
    def may_be_met(self) -> bool:
        """A quick test, which leaves out what has been read or changed."""
        return all(
            self.unread_loss(each) <= each.allowance(self._state.rows) for each in self.limits
        )

    @property
    def is_met(self) -> bool:
        if not self.may_be_met:
            return False
        is_whole = not (self.delivered == NO_LABEL).any()
        return is_whole and all(self.bound(each) <= each.share for each in self.limits)
