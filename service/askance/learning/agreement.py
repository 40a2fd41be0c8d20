"""How far annotators agree: Krippendorff's alpha, and Cohen's kappa for each pair.

Each is 1 less the ratio of the observed disagreement to that expected by chance. Between ordered
classes a near miss counts for less than a far one. Intervals come from the delta method on the
logarithm of that ratio, with rows as the units.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from askance.intervals import Z
from askance.learning.types import Floats

Votes = Sequence[Mapping[str, int]]
"""Each row's class by annotator. Where classes are ordered, their numbers are their places."""
Interval = tuple[float, float] | None
"""At 95%. None with too few rows, or no spread to go by, as when no two answers differ."""
FEWEST_FOR_INTERVAL = 20


@dataclass(frozen=True)
class PairAgreement:
    first: str
    second: str
    rows: int
    agreement: float
    kappa: float | None
    """With quadratic weights if ordered; None if both always gave one and the same class."""
    kappa_interval: Interval = None


@dataclass(frozen=True)
class AgreementFigures:
    rows: int
    """How many rows have two answers or more. The figures rest on these."""
    alpha: float | None
    """Ordinal if ordered, else nominal; None with no overlap or only one class."""
    agreement: float | None
    """The share of agreeing pairs of answers, each answer weighing the same."""
    pairs: list[PairAgreement]
    alpha_interval: Interval = None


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
    interval = _alpha_interval(alpha, shared, distances, totals / answers)
    agreeing = float(coincidences.trace() / answers)
    return AgreementFigures(len(shared), alpha, agreeing, pairs, interval)


def _alpha_interval(
    alpha: float | None, shared: Votes, distances: Floats, shares: Floats
) -> Interval:
    sizes = np.array([len(row) for row in shared])
    observed, expected = np.empty((2, len(shared)))
    for size in np.unique(sizes):
        given = np.array([list(row.values()) for row in shared if len(row) == size])
        apart = sum(distances[given, given[:, [each]]].sum(axis=1) for each in range(size))
        observed[sizes == size] = apart / (size - 1)
        expected[sizes == size] = (distances @ shares)[given].sum(axis=1)
    return _interval(alpha, observed, expected, sizes)


def _interval(value: float | None, observed: Floats, expected: Floats, sizes: Floats) -> Interval:
    """Each array has a row's part: of both disagreements, and of the answers."""
    if value is None or len(sizes) < FEWEST_FOR_INTERVAL or not observed.any():
        return None
    influence = observed / observed.sum() - 2 * expected / expected.sum() + sizes / sizes.sum()
    factor = float(np.exp(Z * np.linalg.norm(influence)))
    low, high = max(1 - (1 - value) * factor, -1), 1 - (1 - value) / factor
    return None if np.isclose(low, high) else (low, high)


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
    by_chance = (distances[:, theirs] @ their_counts)[left] + (my_counts @ distances[mine])[right]
    interval = _interval(kappa, distances[left, right], by_chance, np.ones(len(answers)))
    agreeing = float(np.mean(left == right))
    return PairAgreement(first, second, len(answers), agreeing, kappa, interval)
