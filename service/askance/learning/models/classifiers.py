"""Classifiers over only the classes that have labels, and how one becomes a `Model`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import stacked
from askance.learning.models.base import Model, ModelType
from askance.learning.models.first_examples import first_examples
from askance.learning.types import Floats, Integers, Labels, Mask, Matrix, Probabilities, Recipe


class Classifier(Protocol):
    """A fitted classifier over the classes that have been seen."""

    @property
    def nbytes(self) -> int: ...

    def predict(self, matrix: Matrix) -> Floats:
        """Give (rows, seen classes) probabilities."""


@dataclass(frozen=True)
class Examples:
    """Labelled rows, with their classes renumbered to the two or more that the labels have."""

    matrix: Matrix
    classes: Integers
    weights: Floats
    seen: int

    def __len__(self) -> int:
        return len(self.classes)

    def __getitem__(self, some: Mask | Integers | slice) -> Self:
        kept = self.matrix[some], self.classes[some], self.weights[some]
        return type(self)(*kept, self.seen)

    def on(self, matrix: Matrix) -> Self:
        """Give the same labels on other features."""
        return replace(self, matrix=matrix)

    def indicators(self) -> Floats:
        """Give (rows, seen classes) with a 1 at each row's class."""
        return np.eye(self.seen, dtype=np.float32)[self.classes]


def softmax(scores: Floats) -> Floats:
    shares: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares /= np.einsum("ij->i", shares)[:, None]
    return shares


class Fitted(Model):
    """A classifier's probabilities, spread over all classes. With none, the seen classes tie."""

    def __init__(self, recipe: Recipe, seen: Integers, classifier: Classifier | None) -> None:
        super().__init__(recipe)
        self._seen = seen
        self.classifier = classifier

    @property
    def seen(self) -> Integers:
        return self._seen

    @property
    def nbytes(self) -> int:
        return self.classifier.nbytes if self.classifier else 0

    def _probabilities(self, matrix: Matrix) -> Probabilities:
        shares = np.zeros((matrix.shape[0], self.recipe.classes))
        shares[:, self.seen if len(self.seen) else slice(None)] = (
            self.classifier.predict(matrix) if self.classifier else 1
        )
        shares /= np.einsum("ij->i", shares)[:, None]
        return shares


def model_type(
    summary: str, train: Callable[[Examples, Features, np.random.Generator], Classifier]
) -> ModelType:
    """Make a type of model from a way of training that needs two classes or more."""

    def fit(recipe: Recipe, features: Features, labels: Labels) -> Model:
        matrix, codes, weights = features.matrix[labels.rows], labels.classes, labels.weights
        if first := first_examples(recipe, features, labels):
            matrix = stacked(matrix, first.matrix)
            codes, weights = np.append(codes, first.classes), np.append(weights, first.weights)
        seen, classes = np.unique(codes, return_inverse=True)
        if len(seen) < 2:
            return Fitted(recipe, seen, None)
        examples = Examples(matrix, classes, weights, len(seen))
        return Fitted(recipe, seen, train(examples, features, recipe.random("fit")))

    return ModelType(summary, fit)
