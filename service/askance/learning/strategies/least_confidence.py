"""Least-confidence sampling, which is the paper's strategy."""

from askance.learning.strategies.base import Scores, Uncertainty
from askance.learning.types import Probabilities


def least_confidence(probabilities: Probabilities) -> Scores:
    """Score rows (n, classes) by how unlikely their likeliest class is."""
    scores: Scores = 1 - probabilities.max(axis=1)
    return scores


LEAST_CONFIDENCE = Uncertainty("The row whose likeliest class is least likely.", least_confidence)
