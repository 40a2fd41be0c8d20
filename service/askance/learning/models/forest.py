"""Forests of scikit-learn trees."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askance.learning.features import Features
from askance.learning.matrices import is_dense, narrow_indexed
from askance.learning.models.classifiers import Examples, model_type
from askance.learning.types import Estimator, Floats, Matrix

TREE_CELLS = 500_000
"""Every node holds a share for each class, so a tree gets at most this many rows x classes."""
FOREST_CELLS = 4_000_000


@dataclass(frozen=True)
class Forest:
    trees: list[Estimator]
    """Instances of scikit-learn's `Tree`."""

    @property
    def nbytes(self) -> int:
        return sum(tree.node_count * (64 + 8 * tree.max_n_classes) for tree in self.trees)

    def predict(self, matrix: Matrix) -> Floats:
        matrix = narrow_indexed(matrix)
        return np.asarray(sum(tree.predict(matrix) for tree in self.trees) / len(self.trees))


def grow(
    examples: Examples, bags: Iterable[NDArray[Any]], columns: int, extra: bool, seed: int
) -> Forest:
    """Grow a full tree on each bag of row counts, trying `columns` columns at each node.

    An `extra` tree cuts each at random (Geurts, Ernst and Wehenkel 2006). This calls the builder
    behind `DecisionTreeClassifier`, whose checks take several times as long as a small tree.
    """
    from sklearn.tree import _classes, _criterion, _tree

    is_sparse = not is_dense(examples.matrix)
    matrix = narrow_indexed(examples.matrix.tocsc() if is_sparse else examples.matrix)
    splitters = _classes.SPARSE_SPLITTERS if is_sparse else _classes.DENSE_SPLITTERS
    targets, seen = examples.classes[:, None].astype(np.float64), np.array([examples.seen], np.intp)
    state, trees = np.random.RandomState(seed), []
    for bag in bags:
        gini = _criterion.Gini(1, seen)
        splitter = splitters["random" if extra else "best"](gini, columns, 1, 0.0, state, None)
        trees.append(_tree.Tree(matrix.shape[1], seen, 1))
        builder = _tree.DepthFirstTreeBuilder(splitter, 2, 1, 0.0, 1000, 0.0)
        builder.build(trees[-1], matrix, targets, bag.astype(np.float64))
    return Forest(trees)


def forest(examples: Examples, features: Features, random: np.random.Generator) -> Forest:
    """Grow a random forest of 100 trees (Breiman 2001), or of as few as 16 with many labels.

    An unpruned tree fits every row in its bag, so a weight sets the chance of being drawn.
    """
    rows = min(len(examples), 20_000, TREE_CELLS // examples.seen)
    count = int(np.clip(FOREST_CELLS // (rows * max(examples.seen, 20)), 16, 100))
    chances = examples.weights / examples.weights.sum()
    bags = (random.multinomial(rows, chances) for _ in range(count))
    columns = isqrt(examples.matrix.shape[1])
    return grow(examples, bags, columns, extra=False, seed=int(random.integers(2**32)))


FOREST = model_type("A random forest.", forest)
