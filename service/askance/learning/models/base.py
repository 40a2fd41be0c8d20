"""What every model offers, and the tally that scores one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import chunks, row_cost
from askance.learning.types import Integers, Labels, Mask, Matrix, Probabilities, Recipe, Score


class Model(ABC):
    """An immutable classifier over all the classes of a recipe, seen or not."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self._precedence = recipe.precedence.astype(np.int64)

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The memory held."""

    @property
    @abstractmethod
    def seen(self) -> Integers:
        """The classes that it has examples of, sorted."""

    @property
    def is_informed(self) -> bool:
        """Whether it has anything to go by: a label, or a prior."""
        return len(self.seen) > 0

    @property
    def unaided(self) -> "Model":
        """The model for rows that have no suggestion from elsewhere."""
        return self

    @abstractmethod
    def _probabilities(self, matrix: Matrix) -> Probabilities:
        """Give the probabilities for one chunk of rows."""

    def row_probabilities(self, features: Features, rows: Integers) -> Probabilities:
        """Give (rows, classes) for rows of the dataset, with any suggestions that those have."""
        return self.probabilities(features.matrix[rows])

    def probabilities(self, matrix: Matrix) -> Probabilities:
        """The same for new rows. With nothing to go by all classes tie; an unseen one gets 0."""
        result = np.empty((matrix.shape[0], self.recipe.classes))
        if self.recipe.classes:
            for run in chunks(len(result), max(128, self.recipe.classes, row_cost(matrix))):
                result[run] = self._probabilities(matrix[run])
        return result

    def decide(self, probabilities: Probabilities) -> Integers:
        """Give the likeliest class of each row; the seed settles ties."""
        return decide(probabilities, self._precedence)

    def opinion(self, chances: Probabilities) -> tuple[int, Probabilities] | None:
        """Give one row's likeliest class beside its probabilities; None with nothing to go by."""
        return (int(self.decide(chances)), chances) if self.is_informed else None


@dataclass(frozen=True)
class ModelType:
    """A way to fit a model. The built-in ones use the unlabelled rows and the recipe too."""

    summary: str
    fit: Callable[[Recipe, Features, Labels], Model]


def decide(probabilities: Probabilities, precedence: Integers) -> Integers:
    """Give the likeliest class of each row, and of tied ones the first in `precedence`."""
    best: Integers = precedence.take(probabilities.take(precedence, axis=-1).argmax(axis=-1))
    return best


def outcomes(truth: Integers, trained: Mask | bool, hit: Mask | bool) -> Integers:
    """Pack each row's true class (-1 if it is not scored) and two flags, for `np.bincount`."""
    return (truth + 1) * 4 + 2 * trained + hit


def summarise(tally: Integers, sampled: bool) -> Score | None:
    """Turn the count of each code from `outcomes` into a score."""
    classes = [counts for counts in tally.reshape(-1, 4)[1:].tolist() if any(counts)]
    if not classes:
        return None
    missed, hit, trained_missed, trained_hit = map(sum, zip(*classes, strict=True))
    recalls = [(counts[1] + counts[3]) / sum(counts) for counts in classes]
    total = missed + hit + trained_missed + trained_hit
    return Score(hit + trained_hit, total, hit, missed + hit, sum(recalls) / len(recalls), sampled)
