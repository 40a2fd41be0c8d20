"""The values that this package takes and gives. Classes are codes from 0; rows are positions."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from askance.learning.priors import NO_PRIORS, Priors

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Probabilities: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = Any
"""Rows by features in float32: a C-ordered array, or a SciPy CSR array where there is TF-IDF."""
Estimator: TypeAlias = Any
"""A scikit-learn object."""

STEPPED_STRATEGIES = {"least_confidence", "margin", "entropy", "random", "diverse", "coverage"}
"""These score a row by its own probabilities, so kNN need only rescore the rows a label reaches."""


@dataclass(frozen=True)
class Labels:
    """What a model learns from: sorted by row, with weights in (0, 1]. May be empty."""

    rows: Integers
    classes: Integers
    weights: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, some: Mask | Integers) -> "Labels":
        return Labels(self.rows[some], self.classes[some], self.weights[some])


@dataclass(frozen=True)
class Recipe:
    """The settings that, with the features and the labels, fix a learner."""

    model: str
    strategy: str
    seed: int
    classes: int
    neighbours: int = 5
    priors: Priors = NO_PRIORS

    @property
    def incremental(self) -> bool:
        """Whether `build` gives an `IncrementalLearner`. It loads no plug-in."""
        return self.model == "knn" and self.strategy in STEPPED_STRATEGIES and not self.priors

    @property
    def is_papers(self) -> bool:
        """Whether this is the paper's learner, which only ever asks a row of least confidence."""
        return self.model == "knn" and self.strategy == "least_confidence"

    def shuffle(self, rows: int) -> NDArray[np.int32]:
        """Give the seeded order of the rows, which settles every tie between them."""
        return _shuffle(self.seed, "rows", rows)

    @property
    def precedence(self) -> NDArray[np.int32]:
        """The seeded order of the classes, which settles every tie between them."""
        return _shuffle(self.seed, "classes", self.classes)

    def random(self, purpose: str, position: int = 0) -> np.random.Generator:
        """Give a generator for one purpose, independent of every other use of the seed."""
        return _generator(self.seed, purpose, position)


def _generator(seed: int, purpose: str, position: int = 0) -> np.random.Generator:
    name = int.from_bytes(purpose.encode(), "little")
    return np.random.default_rng([name, position, seed % 2**64])


@lru_cache(maxsize=8)
def _shuffle(seed: int, purpose: str, count: int) -> NDArray[np.int32]:
    order = _generator(seed, purpose).permutation(count).astype(np.int32)
    order.flags.writeable = False
    return order


@dataclass(frozen=True)
class Scoring:
    """The distinct rows that the curve is scored on. Never used to learn or to rank."""

    rows: Integers
    truth: Integers
    stand_ins: Integers | None = None
    """For each of the dataset's rows, the copy that is scored in its place, or itself."""

    def scored_for(self, rows: Integers) -> Integers:
        """Give the rows that count as trained on when these are."""
        return rows if self.stand_ins is None else self.stand_ins[rows]


@dataclass(frozen=True)
class Score:
    """How a model does on the scoring rows. The unseen ones are those it was not trained on."""

    correct: int
    total: int
    unseen_correct: int
    unseen_total: int
    balanced: float
    sampled: bool
