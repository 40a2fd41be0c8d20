"""Margin sampling."""

import numpy as np

from askance.learning.strategies.base import Scores, Uncertainty
from askance.learning.types import Probabilities


def margin(probabilities: Probabilities) -> Scores:
    """Score rows (n, classes) by how close their two likeliest classes are."""
    if probabilities.shape[1] < 2:
        return np.zeros(len(probabilities))
    ordered = np.sort(probabilities, axis=1)
    return 1 - (ordered[:, -1] - ordered[:, -2])


MARGIN = Uncertainty("The row whose two likeliest classes are closest.", margin)
