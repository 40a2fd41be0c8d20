"""The learner for models that are fitted afresh, and how often they should be."""

from typing import NamedTuple

import numpy as np

from askance.learning.features import Features
from askance.learning.models.base import Model, outcomes, summarise
from askance.learning.selection import Learner
from askance.learning.strategies import Candidates
from askance.learning.types import (
    Floats,
    Integers,
    Labels,
    Mask,
    Probabilities,
    Score,
    Scoring,
)
from askance.learning.view import NARROW

CANDIDATES = 4_000
EXPECTED = 250
"""So many of the best rows are predicted ahead, since a forest is slow on a single row."""
SCORED = 5_000


class Schedule(NamedTuple):
    """When a slow model is refitted, in labels that have changed since a fit was started."""

    delay: int
    """The fit takes over after so many, which gives it time to finish."""
    interval: int
    """The next fit is started after so many."""


def refit_schedule(labels: int, features: Features, team: int = 1) -> Schedule:
    """Accuracy grows with the logarithm of the labels, so a fixed share costs a fixed loss.

    A wide table's fits take longer, and a `team` of annotators answers faster than one person.
    """
    if labels < 8:
        return Schedule(1, 1)
    wide = features.matrix.shape[1] > NARROW
    least = 4 if wide else 2
    interval = max(least, labels // (20 if team == 1 else 10))
    delay = max(least, min(team, 4), labels // (20 if wide else 50))
    return Schedule(min(delay, interval), interval)


def score_of(model: Model, features: Features, labels: Labels, scoring: Scoring) -> Score | None:
    """Score a model that trained on `labels`; None with no scoring rows."""
    rows, truth = scoring.rows, scoring.truth
    if not len(rows) or not model.recipe.classes:
        return None
    if sampled := len(rows) > SCORED:
        some = model.recipe.random("scoring").choice(len(rows), SCORED, replace=False)
        rows, truth = rows[some], truth[some]
    predicted = model.decide(model.row_probabilities(features, rows))
    codes = outcomes(truth, np.isin(rows, scoring.scored_for(labels.rows)), predicted == truth)
    return summarise(np.bincount(codes, None, 4 * (truth.max() + 2)), sampled)


class RefittedLearner(Learner):
    """One fit, with a seeded sample of the unlabelled rows ranked ahead of any query."""

    def __init__(self, model: Model, features: Features, labels: Labels, scoring: Scoring):
        super().__init__(model.recipe, features)
        self._model, self._labels, self._scoring = model, labels, scoring
        self._seen = len(np.unique(labels.classes))
        self._score: Score | None = None
        self._rank(self._candidates())

    def _candidates(self) -> Integers:
        """Sample the unlabelled rows: a run of the seeded order that moves with each fit."""
        if self.recipe.strategy == "random" or self._seen < 2:
            return np.empty(0, np.int64)
        unlabelled = np.ones(len(self._order), bool)
        unlabelled[self._labels.rows] = False
        count = max(CANDIDATES, 6 * refit_schedule(len(self._labels), self._features).interval)
        return self._shuffled(unlabelled, count, len(self._labels) * 997 % len(self._order))

    def _rank(self, rows: Integers) -> None:
        candidates = Candidates(self._model, self._features, self._labels, rows)
        scores = self._strategy(candidates) if len(rows) else np.empty(0)
        self._ranked = rows[np.argsort(-scores, kind="stable")]
        likely = self._ranked[:EXPECTED]
        self._places = {row: place for place, row in enumerate(likely.tolist())}
        self._expected = self._model.row_probabilities(self._features, likely)
        by_row = np.argsort(rows)
        # A last entry, past every row, stands for the rows that were not ranked.
        self._rows = np.append(rows[by_row], len(self._order))
        self._row_scores = np.append(scores[by_row], 0)

    @property
    def model(self) -> Model:
        return self._model

    @property
    def nbytes(self) -> int:
        ranking = 24 * (len(self._ranked) + len(self._labels)) + self._order.nbytes
        return ranking + self._model.nbytes + self._expected.nbytes + 100 * len(self._places)

    def opinion(self, row: int) -> tuple[int, Probabilities] | None:
        if (place := self._places.get(row)) is not None:
            probabilities = self._expected[place]
        else:
            probabilities = self._model.row_probabilities(self._features, np.array([row]))[0]
        return self._model.opinion(probabilities)

    def score(self) -> Score | None:
        if self._score is None:
            self._score = score_of(self._model, self._features, self._labels, self._scoring)
        return self._score

    def _best(self, available: Mask, count: int) -> Integers:
        rows = self._ranked[available[self._ranked]][:count]
        if len(rows) == count:
            return rows
        others = self._shuffled(available, count)
        return np.concatenate([rows, others[~np.isin(others, rows)]])[:count]

    def _scores(self, rows: Integers) -> Floats:
        places = np.searchsorted(self._rows, rows)
        return np.where(self._rows[places] == rows, self._row_scores[places], 0) + 1e-6

    def _labelled(self) -> Integers:
        return self._labels.rows

    def _progress(self) -> tuple[int, int]:
        return len(self._labels), self._seen
