"""The statistics of a confusion matrix."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from askance.learning.types import Integers


def confusion(truth: ArrayLike, predicted: ArrayLike, classes: int) -> Integers:
    """Count the rows of each true class (by row) and predicted class (by column)."""
    cells = np.asarray(truth, np.int64) * classes + np.asarray(predicted, np.int64)
    return np.bincount(cells, minlength=classes * classes).reshape(classes, classes)


@dataclass(frozen=True)
class ClassFigures:
    precision: float | None
    """None if the class was never predicted."""
    recall: float | None
    """None if no row has the class."""
    support: int


def _share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def class_report(matrix: Integers) -> list[ClassFigures]:
    """Score each class of a confusion matrix."""
    counts = zip(matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1), strict=True)
    return [ClassFigures(_share(hit, said), _share(hit, n), int(n)) for hit, said, n in counts]


def balanced_accuracy(matrix: Integers) -> float | None:
    """Average the recall of the classes that occur; None for an empty matrix."""
    recalls = [each.recall for each in class_report(matrix) if each.recall is not None]
    return _share(sum(recalls), len(recalls))
