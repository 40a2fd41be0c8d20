"""What a strategy is: it scores unlabelled rows, and `selection` chooses among them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from askance.learning.matrices import chunks
from askance.learning.strategies.candidates import Candidates
from askance.learning.types import Floats, Probabilities

Scores = Probabilities
Spacing = Callable[[Floats, Floats, Floats, float, int], list[int]]
"""A function of `spacing.py`, which picks among the best rows with regard to where they lie."""


class Strategy(Protocol):
    @property
    def spacing(self) -> Spacing | None:
        """None takes the best rows as they come. With a spacing, no score may be below 0."""

    def __call__(self, candidates: Candidates) -> Scores:
        """Give each candidate a score; higher is asked first."""


@dataclass(frozen=True)
class Uncertainty:
    """A strategy that scores each row by its own probabilities alone."""

    summary: str
    score: Callable[[Probabilities], Scores]
    spacing: Spacing | None = None

    def __call__(self, candidates: Candidates) -> Scores:
        scores = np.empty(len(candidates))
        for run in chunks(len(scores), candidates.classes):
            scores[run] = self.score(candidates.probabilities_of(candidates.model, run))
        return scores
