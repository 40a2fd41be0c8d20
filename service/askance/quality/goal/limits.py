"""A goal as limits on summed losses, one for its `error` and one for each class in `misses`."""

from typing import NamedTuple

import numpy as np

from askance.learning.types import Floats, Integers
from askance.quality.goal.readings import SPLIT
from askance.schemas.goals import Goal
from askance.state.classes import ClassBook
from askance.state.goal import ALL_ROWS


class Limit(NamedTuple):
    """A wrong label loses 1. For a class, a miss loses 1 and a false find loses `odds`.

    That makes "at most this share of the class is missed" a limit on a sum, like the error's.
    """

    subject: int
    share: float

    @property
    def odds(self) -> float:
        return min(self.share / (1 - self.share), 1)

    def allowance(self, size: float) -> float:
        """`size` is how many rows the table has, or how many have the class as their label."""
        return size * (self.share if self.subject == ALL_ROWS else self.odds)

    def size(self, labels: Integers) -> int:
        return len(labels) if self.subject == ALL_ROWS else int((labels == self.subject).sum())

    def losses(self, labels: Integers, references: Integers) -> Floats:
        losses: Floats = (labels != references).astype(np.float64)
        if self.subject != ALL_ROWS:
            may_be = (references == self.subject) | (references == SPLIT)
            losses *= np.where(labels == self.subject, self.odds, may_be)
        return losses

    def worst(self, labels: Integers) -> Floats:
        """The most that each label can lose."""
        return np.where((labels == self.subject) & (self.subject != ALL_ROWS), self.odds, 1.0)

    def bound(self, loss: float, size: int) -> float:
        """The most that the share can be, if the summed loss is at most `loss`."""
        if self.subject == ALL_ROWS:
            return min(loss / size, 1.0)
        return 1.0 if loss > self.allowance(size) else loss and loss / (loss + size)


def limits_of(goal: Goal, classes: ClassBook) -> list[Limit]:
    limits = [Limit(classes.codes[name], share) for name, share in goal.misses.items()]
    return limits if goal.error is None else [Limit(ALL_ROWS, goal.error), *limits]
