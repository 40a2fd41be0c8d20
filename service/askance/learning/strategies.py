"""Strategies score rows from the model's probabilities. `selection` does the choosing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from askance.learning.spacing import apart, covering
from askance.learning.types import Floats, Probabilities

Scores = Probabilities
Spacing = Callable[[Floats, Floats, Floats, float, int], list[int]]


def least_confidence(probabilities: Probabilities) -> Scores:
    """Score rows (n, classes) by how unlikely their likeliest class is."""
    scores: Scores = 1 - probabilities.max(axis=1)
    return scores


def margin(probabilities: Probabilities) -> Scores:
    """Score rows (n, classes) by how close their two likeliest classes are."""
    if probabilities.shape[1] < 2:
        return np.zeros(len(probabilities))
    ordered = np.sort(probabilities, axis=1)
    return 1 - (ordered[:, -1] - ordered[:, -2])


def entropy(probabilities: Probabilities) -> Scores:
    """Score rows (n, classes) by Shannon entropy, summed in an order that keeps ties exact."""
    ordered = np.sort(probabilities, axis=1)
    scores: Scores = -(ordered * np.log(np.maximum(ordered, 1e-300))).sum(axis=1)
    return scores


def indifference(probabilities: Probabilities) -> Scores:
    """Score all rows alike, which leaves the choice to the seed."""
    return np.zeros(len(probabilities))


@dataclass(frozen=True)
class Strategy:
    score: Callable[[Probabilities], Scores]
    """Gives each row a score of 0 or more; higher is asked first."""
    spacing: Spacing | None = None
    """Picks among the best rows with regard to where they lie; None takes them as they come."""


STRATEGIES = {
    "least_confidence": Strategy(least_confidence),
    "margin": Strategy(margin),
    "entropy": Strategy(entropy),
    "random": Strategy(indifference),
    "diverse": Strategy(margin, apart),
    "coverage": Strategy(margin, covering),
}
