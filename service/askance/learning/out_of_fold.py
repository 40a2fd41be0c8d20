"""Opinions of labelled rows from models that did not train on them (cross-fitting)."""

import threading
from collections.abc import Callable

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import squared_distances
from askance.learning.models import fit
from askance.learning.models.base import Model
from askance.learning.models.knn import vote
from askance.learning.types import Integers, Labels, Probabilities, Recipe

FOLDS = 5
VOTERS, MOST_COMPARED = 5, 1_000


def scattered(rows: Integers) -> Integers:
    """Give each row a number below 2**32 that is far from its neighbours' (Fibonacci hashing)."""
    return rows.astype(np.int64) * 2_654_435_769 % 2**32


class OutOfFold:
    """One model for each fold, fitted when it is first needed on the labels of the other folds.

    `groups` has a number for each of the dataset's rows. Rows that share one share a fold.
    `features` is called only once a model is needed, since it may be slow.
    """

    def __init__(
        self, recipe: Recipe, features: Callable[[], Features], labels: Labels, groups: Integers
    ):
        self._recipe, self._features, self._labels, self._groups = recipe, features, labels, groups
        self._models: dict[int, Model | None] = {}
        self._fitting = [threading.Lock() for _ in range(FOLDS)]

    def __len__(self) -> int:
        return len(self._labels)

    @property
    def classes(self) -> int:
        return self._recipe.classes

    @property
    def nbytes(self) -> int:
        models = sum(model.nbytes for model in list(self._models.values()) if model)
        return models + 24 * len(self._labels)

    def _folds(self, rows: Integers) -> Integers:
        return scattered(self._groups[rows]) * FOLDS >> 32

    def _model(self, fold: int) -> Model | None:
        """None if the other folds have no labels, and there are no priors."""
        with self._fitting[fold]:
            if fold not in self._models:
                labels = self._labels[self._folds(self._labels.rows) != fold]
                can_learn = len(labels) or self._recipe.priors
                model = fit(self._recipe, self._features(), labels) if can_learn else None
                self._models[fold] = model
            return self._models[fold]

    def is_fitted(self, rows: Integers) -> bool:
        """Whether opinions of these rows would come at once."""
        return all(fold in self._models for fold in self._folds(rows).tolist())

    def opinion(self, row: int) -> tuple[int, Probabilities] | None:
        """Give the likeliest class and the probabilities; None with nothing to go by."""
        rows = np.array([row])
        if (model := self._model(int(self._folds(rows)[0]))) is None:
            return None
        return model.opinion(model.row_probabilities(self._features(), rows)[0])

    def probabilities(self, rows: Integers) -> Probabilities:
        """Give (rows, classes). With no labels to go by, the classes tie."""
        folds, classes = self._folds(rows), self._recipe.classes
        chances = np.full((len(rows), classes), 1 / classes)
        for fold in np.unique(folds).tolist():
            if (model := self._model(fold)) is not None:
                some = folds == fold
                chances[some] = model.row_probabilities(self._features(), rows[some])
        return chances

    def predict(self, rows: Integers) -> Integers:
        """Give each row's likeliest class. With no labels to go by, the seed settles it."""
        folds = self._folds(rows)
        predicted = np.full(len(rows), self._recipe.precedence[0], np.int64)
        for fold in np.unique(folds).tolist():
            if (model := self._model(fold)) is not None:
                chances = model.row_probabilities(self._features(), rows[folds == fold])
                predicted[folds == fold] = model.decide(chances)
        return predicted


def neighbours_vote(
    features: Features, known: Integers, labels: Integers, rows: Integers, classes: int
) -> Probabilities:
    """Give (rows, classes) shares of the labels of the nearest `known` rows, itself left out.

    It needs no fit, so it can run while a session is locked. `labels` is indexed by row.
    """
    known = known[:: 1 + len(known) // MOST_COMPARED]
    if len(known) < 2:
        return np.full((len(rows), classes), 1 / classes)
    distances = squared_distances(features.matrix[rows], features.matrix[known])
    distances[rows[:, None] == known] = np.inf
    nearest = np.argsort(distances, axis=1, kind="stable")[:, : min(VOTERS, len(known) - 1)]
    return vote(labels[known[nearest]].astype(np.int64), np.ones(nearest.shape), classes)
