"""Random sampling, the baseline for all other strategies."""

import numpy as np

from askance.learning.strategies.base import Scores, Uncertainty
from askance.learning.types import Probabilities


def indifference(probabilities: Probabilities) -> Scores:
    """Score all rows alike, which leaves the choice to the seed."""
    return np.zeros(len(probabilities))


RANDOM = Uncertainty("The next row of a seeded shuffle.", indifference)
