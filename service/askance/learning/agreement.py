"""How far annotators agree: Krippendorff's alpha, and Cohen's kappa for each pair.

Each is 1 less the ratio of the observed disagreement to that expected by chance. Between ordered
classes a near miss counts for less than a far one.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from askance.learning.types import Floats

Votes = Sequence[Mapping[str, int]]
"""Each row's class by annotator. Where classes are ordered, their numbers are their places."""


@dataclass(frozen=True)
class PairAgreement:
    first: str
    second: str
    rows: int
    agreement: float
    kappa: float | None
    """With quadratic weights if ordered; None if both always gave one and the same class."""


@dataclass(frozen=True)
class AgreementFigures:
    rows: int
    """How many rows have two answers or more. The figures rest on these."""
    alpha: float | None
    """Ordinal if ordered, else nominal; None with no overlap or only one class."""
    agreement: float | None
    """The share of agreeing pairs of answers, each answer weighing the same."""
    pairs: list[PairAgreement]


def agreement(votes: Votes, *, ordered: bool = False) -> AgreementFigures:
    shared = [row for row in votes if len(row) > 1]
    if not shared:
        return AgreementFigures(0, None, None, [])
    classes = 1 + max(max(row.values()) for row in shared)
    coincidences = np.zeros((classes, classes))
    for row in shared:
        for pair in permutations(row.values(), 2):
            coincidences[pair] += 1 / (len(row) - 1)
    totals = coincidences.sum(axis=0)
    answers = totals.sum()
    # Krippendorff's ordinal distance is the squared difference between the classes' mid-ranks.
    distances = _distances(totals.cumsum() - totals / 2, ordered)
    expected = totals @ distances @ totals / (answers - 1)
    alpha = _beyond_chance(float((coincidences * distances).sum()), float(expected))
    pairs = _pairs(shared, _distances(np.arange(classes, dtype=float), ordered))
    return AgreementFigures(len(shared), alpha, float(coincidences.trace() / answers), pairs)


def _distances(places: Floats, ordered: bool) -> Floats:
    distances: Floats = np.square(places[:, None] - places) if ordered else 1 - np.eye(len(places))
    return distances


def _beyond_chance(observed: float, expected: float) -> float | None:
    return 1 - observed / expected if expected else None


def _pairs(votes: Votes, distances: Floats) -> list[PairAgreement]:
    common: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for row in votes:
        for first, second in combinations(sorted(row), 2):
            common[first, second].append((row[first], row[second]))
    return [_pair(*names, common[names], distances) for names in sorted(common)]


def _pair(
    first: str, second: str, answers: list[tuple[int, int]], distances: Floats
) -> PairAgreement:
    left, right = np.array(answers).T
    (mine, my_counts), (theirs, their_counts) = (
        np.unique(side, return_counts=True) for side in (left, right)
    )
    expected = my_counts @ distances[np.ix_(mine, theirs)] @ their_counts / len(answers)
    kappa = _beyond_chance(float(distances[left, right].sum()), float(expected))
    return PairAgreement(first, second, len(answers), float(np.mean(left == right)), kappa)
