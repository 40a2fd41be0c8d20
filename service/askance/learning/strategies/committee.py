"""Query by committee, with a committee made by bagging."""

import numpy as np

from askance.learning.strategies.base import Scores
from askance.learning.strategies.candidates import Candidates
from askance.learning.strategies.entropy import entropy
from askance.learning.strategies.margin import margin
from askance.learning.strategies.spacing import apart

MEMBERS = 5
TIE_BREAK = 0.05
"""So few votes often tie. This much of the margin score is less than any step in their entropy."""


class Committee:
    """The row on which five models, each fitted on a resample of the labels, disagree most.

    Disagreement is the entropy of their votes.
    """

    spacing = staticmethod(apart)

    def __call__(self, candidates: Candidates) -> Scores:
        labelled, rows = len(candidates.labels), np.arange(len(candidates))
        votes = np.zeros((len(candidates), candidates.classes))
        for _ in range(MEMBERS):
            classifier = candidates.refit(candidates.random.integers(labelled, size=labelled))
            votes[rows, classifier.decide(candidates.probabilities_of(classifier))] += 1
        return entropy(votes / MEMBERS) + TIE_BREAK * margin(candidates.probabilities)


COMMITTEE = Committee()
