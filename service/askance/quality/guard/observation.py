"""One answer, as the guard sees it. Classes are codes, from least to most severe."""

from collections.abc import Mapping
from typing import NamedTuple

from askance.quality.guard.bars import Bar

Opinion = Mapping[int, float]
"""The model's probabilities for its few likeliest classes of a row, likeliest first."""


class Draw(NamedTuple):
    """A suggestion drawn by lot, and the bet on it that was placed before the draw."""

    among: int
    """How many classes were equally likely to be suggested."""
    stake: float


class Observation(NamedTuple):
    """An answer and what was known about its row."""

    label: int
    suggestion: int | None
    classes: int
    """How many classes there were to choose from."""
    truth: int | None = None
    """The reference label, if the answer counts as a check."""
    opinion: Opinion | None = None
    balked: bool = False
    """They disagreed, and then named the suggested class."""
    bar: Bar | None = None
    """What is expected of a check; None where `truth` is taken as certain."""
    previous: int | None = None
    """Their answer before this one."""

    @property
    def agreed(self) -> bool:
        return self.label == self.suggestion

    @property
    def firmness(self) -> float:
        """The chance that a sound annotator gives `truth`."""
        return 1 if self.bar is None else self.bar.expected

    @property
    def misleading(self) -> bool:
        """Whether this is a check with a wrong suggestion."""
        return self.truth is not None and self.suggestion not in (None, self.truth)
