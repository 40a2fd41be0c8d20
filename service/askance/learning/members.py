"""What the slow models are made of: examples in, a fitted member out."""

from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from askance.learning.model import Model
from askance.learning.types import Floats, Integers, Mask, Matrix, Probabilities, Recipe


class Member(Protocol):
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
        shares /= np.einsum("ij->i", shares)[:, None]
        return shares
