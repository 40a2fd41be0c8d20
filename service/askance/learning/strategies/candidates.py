"""What a strategy can see."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from askance.learning.features import Features
from askance.learning.models import Model, fit
from askance.learning.types import Integers, Labels, Matrix, Probabilities


class Candidates:
    """The unlabelled rows to score, with the labels so far and the model fitted on them.

    Classes are codes from 0. Every array is a copy, so a strategy may change it.
    """

    def __init__(self, model: Model, features: Features, labels: Labels, rows: Integers) -> None:
        self._features, self._labels, self._rows = features, labels, rows
        self.model = model
        """`model.probabilities(features)` gives (rows, classes)."""
        self.classes = model.recipe.classes
        """How many classes the session has, with labels or not."""
        self.labels = labels.classes.copy()
        """The class of each labelled row, (labelled,). At least two classes occur."""
        self.weights = labels.weights.copy()
        """The weight of each label, in (0, 1]."""
        self.random = model.recipe.random("strategy", len(labels))
        """A NumPy generator, seeded from the session. Use no other, so that runs repeat."""

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def features(self) -> Matrix:
        """(candidates, features): an array, or a SciPy CSR array where there is text."""
        return self._features.matrix[self._rows]

    @cached_property
    def labelled_features(self) -> Matrix:
        """(labelled, features), in the order of `labels`."""
        return self._features.matrix[self._labels.rows]

    @cached_property
    def probabilities(self) -> Probabilities:
        """The model's probabilities for the candidates, (candidates, classes)."""
        return self.probabilities_of(self.model)

    def probabilities_of(self, model: Model, some: slice = slice(None)) -> Probabilities:
        """A model's probabilities for some candidates, with any suggestions from elsewhere."""
        return model.row_probabilities(self._features, self._rows[some])

    def refit(self, positions: ArrayLike) -> Model:
        """Fit the session's model on some of the labels, given by their positions in `labels`."""
        return fit(self.model.recipe, self._features, self._labels[np.unique(positions)])
