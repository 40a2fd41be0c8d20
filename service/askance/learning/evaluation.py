"""The statistics behind curves and reports."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from askance.intervals import wilson
from askance.learning.types import Integers

LEAST_EVIDENCE = 5
AMPLE_EVIDENCE = 100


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


@dataclass(frozen=True)
class BlindPoint:
    answers: int
    accuracy: float
    low: float
    high: float
    first: int
    """The index, among the blind queries given, of the first one that this point rests on."""


def blind_curve(answers: Sequence[int], hits: Sequence[bool]) -> list[BlindPoint]:
    """Estimate the model's agreement with unaided answers after each blind query.

    `answers` holds the session's answer count at each blind query, in order, and `hits` whether
    the model had it right beforehand. A point rests on the queries from the later half of the
    answers so far, because earlier ones scored a weaker model; and on the last fifth, or the last
    100 queries, once there are that many.
    """
    points: dict[int, BlindPoint] = {}
    first = correct = 0
    for last, (count, hit) in enumerate(zip(answers, hits, strict=True)):
        correct += bool(hit)
        while _outdated(answers[first], count, last - first):
            correct -= bool(hits[first])
            first += 1
        if (total := last - first + 1) >= LEAST_EVIDENCE:
            # The continuity correction leaves some room for the model's gain within the window.
            low = wilson(max(correct - 0.5, 0), total)[0]
            high = wilson(min(correct + 0.5, total), total)[1]
            points[count] = BlindPoint(int(count), correct / total, low, high, first)
    return list(points.values())


def _outdated(then: int, now: int, later_queries: int) -> bool:
    if later_queries >= AMPLE_EVIDENCE:
        return then < 0.8 * now
    return later_queries >= LEAST_EVIDENCE and then < now / 2


def plateaued(answers: Sequence[int], accuracies: Sequence[float]) -> bool:
    """Say whether a curve's last third of answers clearly gained little on the third before.

    The gain plus twice the points' standard deviation must be under 1.5 points, so a noisy curve
    never counts as flat. It takes 60 answers, and 5 points in each of those thirds.
    """
    if not len(answers) or answers[-1] < 60:
        return False
    thirds = np.asarray(answers) * 3 // (answers[-1] + 1)
    middle, last = (np.asarray(accuracies)[thirds == third] for third in (1, 2))
    if min(len(middle), len(last)) < 5:
        return False
    return bool(last.mean() - middle.mean() + 2 * np.append(middle, last).std() < 0.015)
