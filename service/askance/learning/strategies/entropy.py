"""Entropy sampling."""

import numpy as np

from askance.learning.strategies.base import Scores, Uncertainty
from askance.learning.types import Probabilities


def entropy(probabilities: Probabilities) -> Scores:
    """Score rows (n, classes) by Shannon entropy, summed in an order that keeps ties exact."""
    ordered = np.sort(probabilities, axis=1)
    scores: Scores = -(ordered * np.log(np.maximum(ordered, 1e-300))).sum(axis=1)
    return scores


ENTROPY = Uncertainty("The row with the most evenly spread probabilities.", entropy)
