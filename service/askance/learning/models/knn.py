"""Exact k nearest neighbours that come out the same however they are reached.

BLAS rounds a vector product and a matrix product differently, so it only shortlists, with room for
its rounding. `keys_of` alone decides. A *key* packs a squared distance above the labelled row's
*rank*, its place in the seeded order, so comparing keys compares distances and settles their ties.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import chunks, nbytes, products, row_cost, squared_norms
from askance.learning.models.base import Model, ModelType
from askance.learning.types import Floats, Integers, Labels, Matrix, Probabilities, Recipe

RANK_BITS = (1 << 32) - 1
VACANT = int(np.float32(np.inf).view(np.int32)) << 32
"""The key of a missing neighbour. Ranks start at 1, and rank 0 never has weight."""
SEARCHERS = 2
"""How many threads share a large search. Each row's result is the same whoever finds it."""
GROUPS = 32
UNDERFLOW = 1e-30


def rounding(matrix: Matrix) -> float:
    """Bound the error of a float32 squared distance, as a share of the two squared norms."""
    return min(0.5, (int(matrix.shape[1]) + 8) * 2.0**-22)


def keys_of(differences: Matrix, ranks: Integers | int) -> Integers:
    """Pack the squared length of each row of differences with a rank."""
    keys = squared_norms(differences).view(np.int32).astype(np.int64)
    keys <<= 32
    keys |= ranks
    return keys


def distances_of(keys: Integers) -> Floats:
    return (keys >> 32).astype(np.int32).view(np.float32)


def ranks_of(recipe: Recipe, rows: int) -> Integers:
    """Give each row's place in the seeded order, from 1."""
    ranks = np.empty(rows, np.int64)
    ranks[recipe.shuffle(rows)] = np.arange(1, rows + 1)
    return ranks


def nearest(matrix: Matrix, points: Matrix, ranks: Integers, count: int) -> Integers:
    """Give the sorted keys of each row's `count` nearest points, (rows, count)."""
    keys = np.full((matrix.shape[0], count), VACANT)
    if not len(ranks):
        return keys
    norms = squared_norms(points)

    def search(run: slice) -> None:
        part = matrix[run]
        rows, columns = _shortlist(part, points, norms, count)
        found = np.empty(len(rows), np.int64)
        for pairs in chunks(len(rows), row_cost(part), 1 << 17):
            chosen = columns[pairs]
            found[pairs] = keys_of(part[rows[pairs]] - points[chosen], ranks[chosen])
        keys[run] = _smallest(rows, found, part.shape[0], count)

    runs = list(chunks(len(keys), len(ranks), max(1 << 19, 64 * len(ranks))))
    with ThreadPoolExecutor(SEARCHERS) as threads:
        list((threads.map if len(runs) > SEARCHERS else map)(search, runs))
    return keys


def _shortlist(part: Matrix, points: Matrix, norms: Floats, count: int) -> tuple[Integers, ...]:
    """Give the (row, point) pairs that may be among the nearest, sorted by row."""
    if len(norms) <= count:
        return np.divmod(np.arange(part.shape[0] * len(norms)), len(norms))
    error = rounding(points)
    # Half the least that a squared distance can be, less the row's own term: (points, rows).
    lower = products(points, part)
    np.subtract((norms * (0.5 - error / 2))[:, None], lower, out=lower)
    # The nearest of each group are distinct points, so their k-th bounds the true k-th.
    groups = min(len(norms), max(GROUPS, 4 * count))
    whole = len(norms) // groups * groups
    least = lower[:whole].reshape(-1, groups, lower.shape[1]).min(axis=0)
    least += error * norms[:whole].reshape(-1, groups).max(axis=0)[:, None]
    bound = np.sort(least.T, axis=1)[:, count - 1] + (error * squared_norms(part) + UNDERFLOW)
    columns, rows = np.divmod(np.flatnonzero(lower <= bound), lower.shape[1])
    return np.divmod(np.sort(rows * len(norms) + columns), len(norms))


def _smallest(rows: Integers, keys: Integers, height: int, count: int) -> Integers:
    """Keep the `count` smallest keys of each row, given keys sorted by row."""
    sizes = np.bincount(rows, minlength=height)
    table = np.full((height, max(count, sizes.max())), VACANT)
    table[rows, np.arange(len(rows)) - (sizes.cumsum() - sizes)[rows]] = keys
    table.sort(axis=1)
    return table[:, :count]


def vote(classes: Integers, weights: Floats, width: int) -> Probabilities:
    """Turn the neighbours' classes and weights, (rows, k), into shares, (rows, width)."""
    cells = classes + np.arange(0, len(classes) * width, width)[:, None]
    votes = np.bincount(cells.ravel(), weights.ravel(), len(classes) * width).reshape(-1, width)
    shares: Probabilities = votes / np.einsum("ij->i", weights)[:, None]
    return shares


class Neighbours(Model):
    """The paper's model: the k nearest labelled rows vote, each with its label's weight."""

    def __init__(
        self, recipe: Recipe, points: Matrix, ranks: Integers, classes: Integers, weights: Floats
    ) -> None:
        super().__init__(recipe)
        order = np.argsort(ranks)
        self.points = points[order]
        self.classes = np.append(0, classes[order])
        self.weights = np.append(0.0, weights[order])

    @property
    def seen(self) -> Integers:
        return np.unique(self.classes[1:])

    @property
    def nbytes(self) -> int:
        return nbytes(self.points) + self.classes.nbytes + self.weights.nbytes

    def _probabilities(self, matrix: Matrix) -> Probabilities:
        places = np.arange(1, len(self.classes))
        if not len(places):
            return np.full((matrix.shape[0], self.recipe.classes), 1 / self.recipe.classes)
        voters = nearest(matrix, self.points, places, self.recipe.neighbours) & RANK_BITS
        return vote(self.classes[voters], self.weights[voters], self.recipe.classes)


def knn(recipe: Recipe, features: Features, labels: Labels) -> Neighbours:
    ranks = ranks_of(recipe, len(features))[labels.rows]
    return Neighbours(recipe, features.matrix[labels.rows], ranks, labels.classes, labels.weights)


KNN = ModelType("The paper's model: the nearest labelled rows vote.", knn)
