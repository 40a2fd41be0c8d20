"""The statistics behind curves and reports."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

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
class ClassScore:
    precision: float | None
    """None if the class was never predicted."""
    recall: float | None
    """None if no row has the class."""
    support: int


def _share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def class_report(matrix: Integers) -> list[ClassScore]:
    """Score each class of a confusion matrix."""
    counts = zip(matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1), strict=True)
    return [ClassScore(_share(hit, said), _share(hit, n), int(n)) for hit, said, n in counts]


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


@dataclass(frozen=True)
class PairAgreement:
    first: str
    second: str
    rows: int
    agreement: float
    kappa: float | None
    """Cohen's kappa; None if both always gave one and the same class."""


@dataclass(frozen=True)
class Agreement:
    rows: int
    """How many rows have two answers or more. The figures rest on these."""
    alpha: float | None
    """Krippendorff's alpha for nominal classes; None with no overlap or only one class."""
    agreement: float | None
    """The share of agreeing pairs of answers, each answer weighing the same."""
    pairs: list[PairAgreement]


def agreement(votes: Sequence[Mapping[str, Hashable]]) -> Agreement:
    """Measure how far annotators agree, from each row's class by annotator."""
    shared = [row for row in votes if len(row) > 1]
    totals = Counter(cls for row in shared for cls in row.values())
    answers = totals.total()
    agreeing = sum(_alike(Counter(row.values())) / (len(row) - 1) for row in shared)
    observed, chance = _share(agreeing, answers), _share(_alike(totals), answers * (answers - 1))
    return Agreement(len(shared), _beyond(observed, chance), observed, _pairs(shared))


def _alike(counts: Counter[Hashable]) -> int:
    """Count the ordered pairs of answers that name the same class."""
    return sum(count * (count - 1) for count in counts.values())


def _beyond(observed: float | None, chance: float | None) -> float | None:
    return None if observed is None or chance is None else _share(observed - chance, 1 - chance)


def _pairs(votes: Sequence[Mapping[str, Hashable]]) -> list[PairAgreement]:
    common: dict[tuple[str, str], list[tuple[Hashable, Hashable]]] = defaultdict(list)
    for row in votes:
        for first, second in combinations(sorted(row), 2):
            common[first, second].append((row[first], row[second]))
    return [_pair(*names, common[names]) for names in sorted(common)]


def _pair(first: str, second: str, answers: list[tuple[Hashable, Hashable]]) -> PairAgreement:
    left, right = (Counter(side) for side in zip(*answers, strict=True))
    observed = sum(one == other for one, other in answers) / len(answers)
    chance = sum(left[cls] * right[cls] for cls in left) / len(answers) ** 2
    return PairAgreement(first, second, len(answers), observed, _beyond(observed, chance))
