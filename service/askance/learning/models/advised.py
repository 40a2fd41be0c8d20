"""A model that also has another model's suggestions for the dataset's rows."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import chunks
from askance.learning.models.base import Model
from askance.learning.models.stacking import Stack, stack
from askance.learning.priors import Suggestions
from askance.learning.types import Integers, Labels, Matrix, Probabilities, Recipe

FOLDS = 4
HELD_OUT = 1_000
"""The model is refitted on as many folds as it takes to hold out this many labels."""
TAUGHT = 2_000
"""Up to this many rows in all, suggestions stand in for labels, to predict rows that have none."""
FEW_GAPS, ENOUGH_LABELS = 0.1, 10
"""With so small a share of gaps and so many labels a class, only new rows get that second fit."""


class Advised(Model):
    """The session's own model, weighed against the suggestions by how each does on the labels."""

    def __init__(
        self,
        recipe: Recipe,
        features: Features,
        labels: Labels,
        suggestions: Suggestions,
        fit: Callable[[Labels], Model],
    ) -> None:
        super().__init__(recipe)
        self._features, self._labels, self._fit = features, labels, fit
        self._suggestions = suggestions
        self._own = fit(labels)
        self._stack = self._stacked()
        gaps = 1 - suggestions.given[: len(features)].mean()
        is_worth_teaching = gaps > (
            FEW_GAPS if len(labels) >= ENOUGH_LABELS * recipe.classes else 0
        )
        self._for_gaps = self.unaided if is_worth_teaching else self._own

    def _stacked(self) -> Stack:
        labels, suggestions = self._labels, self._suggestions
        folds = self.recipe.random("stacking").permutation(len(labels)) % FOLDS
        judged = np.zeros(len(labels), bool)
        own = np.empty((len(labels), self.recipe.classes))
        for fold in range(FOLDS):
            held_out = (folds == fold) & suggestions.given[labels.rows]
            held_out &= held_out.cumsum() <= HELD_OUT - judged.sum()
            if held_out.any():
                model = self._fit(labels[folds != fold])
                own[held_out] = model.row_probabilities(self._features, labels.rows[held_out])
                judged |= held_out
        return stack(own[judged], suggestions[labels.rows[judged]], labels[judged], len(labels))

    @cached_property
    def unaided(self) -> Model:
        """It learns from unlabelled rows too, each with the class that the stack gives it."""
        labels, order = self._labels, self.recipe.shuffle(len(self._features))
        rows = order[self._suggestions.given[order] & ~np.isin(order, labels.rows)]
        rows = rows[: max(0, TAUGHT - len(labels))]
        if not len(rows):
            return self._own
        own = self._own.row_probabilities(self._features, rows)
        chances = self._stack.combine(own, self._suggestions[rows])
        taught = Labels(
            np.append(labels.rows, rows),
            np.append(labels.classes, self.decide(chances)),
            np.append(labels.weights, chances.max(axis=1) ** 2 / 2),
        )
        return self._fit(taught[np.argsort(taught.rows)])

    @property
    def seen(self) -> Integers:
        return self.unaided.seen

    @property
    def is_informed(self) -> bool:
        return True

    @property
    def nbytes(self) -> int:
        models = {self._own, vars(self).get("unaided", self._own)}
        return sum(model.nbytes for model in models) + self._stack.confusions.nbytes

    def _probabilities(self, matrix: Matrix) -> Probabilities:
        return self.unaided.probabilities(matrix)

    def row_probabilities(self, features: Features, rows: Integers) -> Probabilities:
        chances = np.empty((len(rows), self.recipe.classes))
        given = self._suggestions[rows].given
        chances[~given] = self._for_gaps.row_probabilities(features, rows[~given])
        places = np.flatnonzero(given)
        for run in chunks(len(places), 4 * self.recipe.classes):
            some = rows[places[run]]
            own = self._own.row_probabilities(features, some)
            chances[places[run]] = self._stack.combine(own, self._suggestions[some])
        return chances
