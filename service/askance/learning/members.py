"""The fitted parts of a slow model, and the model that averages them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from askance.learning.model import Model
from askance.learning.types import Floats, Integers, Matrix, Probabilities, Recipe


class Member(Protocol):
    """A classifier over the classes that have been seen."""

    @property
    def nbytes(self) -> int: ...

    def predict(self, matrix: Matrix) -> Floats:
        """Give (rows, seen classes) probabilities."""


@dataclass(frozen=True)
class Examples:
    """Labelled rows, with their classes renumbered to the two or more that occur."""

    matrix: Matrix
    classes: Integers
    weights: Floats
    seen: int

    def __len__(self) -> int:
        return len(self.classes)


class Fitted(Model):
    """A member's probabilities, placed under the right classes. With none, the seen ones tie."""

    def __init__(self, recipe: Recipe, seen: Integers, member: Member | None) -> None:
        super().__init__(recipe)
        self.seen = seen if len(seen) else np.arange(recipe.classes)
        self.member = member

    @property
    def nbytes(self) -> int:
        return self.member.nbytes if self.member else 0

    def _probabilities(self, matrix: Matrix) -> Probabilities:
        shares = np.zeros((matrix.shape[0], self.recipe.classes))
        shares[:, self.seen] = self.member.predict(matrix) if self.member else 1
        shares /= shares.sum(axis=1, keepdims=True)
        return shares


@dataclass(frozen=True)
class Average:
    members: Sequence[Member]

    @property
    def nbytes(self) -> int:
        return sum(member.nbytes for member in self.members)

    def predict(self, matrix: Matrix) -> Floats:
        return np.mean([member.predict(matrix) for member in self.members], axis=0)


@dataclass(frozen=True)
class Plain:
    estimator: object
    nbytes: int = 1 << 20

    def predict(self, matrix: Matrix) -> Floats:
        return self.estimator.predict_proba(matrix)  # type: ignore


def logistic(examples: Examples, features: object, random: np.random.Generator) -> Member:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(max_iter=500)
    return Plain(model.fit(examples.matrix, examples.classes, examples.weights))


def forest(examples: Examples, features: object, random: np.random.Generator) -> Member:
    from sklearn.ensemble import ExtraTreesClassifier

    model = ExtraTreesClassifier(30, random_state=int(random.integers(2**31)))
    return Plain(model.fit(examples.matrix, examples.classes, examples.weights))


def auto(examples: Examples, features: object, random: np.random.Generator) -> Member:
    return Average([each(examples, features, random) for each in (logistic, forest)])
