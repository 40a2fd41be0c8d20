"""Choose the next rows: explore while classes are missing, else follow the strategy's scores."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import squared_distances, squared_norms
from askance.learning.model import Model
from askance.learning.sketch import sketch, spread
from askance.learning.strategies import STRATEGIES
from askance.learning.types import Floats, Integers, Mask, Probabilities, Recipe, Score

SCOUTS = 192
"""How many rows are compared for one exploring pick."""
REMEMBERED = 256
"""How many labelled or pending rows a pick keeps away from."""
NEAR = 0.25
"""Rows count as alike within this share of the typical squared distance."""


class Learner(ABC):
    """A model at one position in a session, with what it takes to choose queries quickly."""

    def __init__(self, recipe: Recipe, features: Features) -> None:
        self.recipe = recipe
        self._features = features
        self._strategy = STRATEGIES[recipe.strategy]
        self._order = recipe.shuffle(len(features))
        self._sketch = features.derive(sketch)
        self._spread = features.derive(spread)

    @property
    @abstractmethod
    def model(self) -> Model:
        """The model as it is now. It never changes."""

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The memory held beyond the shared features."""

    @abstractmethod
    def opinion(self, row: int) -> tuple[int, Probabilities] | None:
        """Give the suggestion for any row and its probabilities; None with no labels."""

    @abstractmethod
    def score(self) -> Score | None:
        """Score the model; None with no scoring rows."""

    @abstractmethod
    def _best(self, available: Mask, count: int) -> Integers:
        """Give the available rows that score highest, best first."""

    @abstractmethod
    def _scores(self, rows: Integers) -> Floats:
        """Give the strategy's scores, raised by a constant so that all are above 0."""

    @abstractmethod
    def _labelled(self) -> Integers:
        """Give the labelled rows, sorted."""

    @abstractmethod
    def _progress(self) -> tuple[int, int]:
        """Count the labels, and the classes among them."""

    def choose(self, available: Mask, count: int, pending: Sequence[int] = ()) -> list[int]:
        """Give up to `count` distinct available rows, the best first.

        `pending` holds the rows that are leased, or were labelled since this learner was built.
        """
        if self.recipe.strategy == "random" or count < 1:
            return [int(row) for row in self._shuffled(available, max(count, 0))]
        waiting = np.sort(np.asarray(pending, np.int64)) if len(pending) else np.empty(0, np.int64)
        scouted = self._explore(available, self._exploring(count, len(waiting)), waiting)
        if not scouted:
            return self._exploit(available, count, waiting)
        if len(scouted) == count:
            return scouted
        rest = available.copy()
        rest[scouted] = False
        return scouted + self._exploit(rest, count - len(scouted), np.append(waiting, scouted))

    def _exploring(self, count: int, pending: int) -> int:
        """Say how many of the next `count` picks go to looking for classes.

        All do at first. While a class is missing, every other one does, thinning out as labels
        grow, since a class may be named that no row has.
        """
        labels, seen = self._progress()
        if seen < 2 or labels <= self.recipe.neighbours:
            return count
        if seen == self.recipe.classes or self.recipe.is_papers:
            return 0
        period = 2 + labels // (5 * self.recipe.classes)
        start = labels + pending
        return (start + count) // period - start // period

    def _shuffled(self, available: Mask, count: int, start: int = 0) -> Integers:
        """Give the first available rows in the seeded order, going round from `start`."""
        span = 2 * count + 64
        while True:
            window = np.arange(start, start + min(span, len(self._order)))
            rows = self._order.take(window, mode="wrap")
            rows = rows[available[rows]]
            if len(rows) >= count or span >= len(self._order):
                return rows[:count].astype(np.int64)
            span *= 8

    def _gaps(self, points: Floats, rows: Integers) -> Floats:
        """Give each point's squared distance to the nearest of some rows, at most a far one."""
        some = rows[:: len(rows) // REMEMBERED + 1]
        distances = squared_distances(self._sketch[some], points)
        gaps: Floats = distances.min(axis=0, initial=4 * self._spread)
        return gaps

    def _explore(self, available: Mask, count: int, pending: Integers) -> list[int]:
        """Pick the rows that bring a sample of the pool nearest to a label (greedy k-medoids)."""
        if not count:
            return []
        known = np.concatenate([self._labelled(), pending])
        rows = self._shuffled(available, max(SCOUTS, 2 * count), len(known) * SCOUTS)
        points = self._sketch[rows]
        gaps = self._gaps(points, known)
        distances = squared_distances(points, points)
        gains = np.maximum(gaps - distances, 0).sum(axis=1, dtype=np.float64)
        picks = []
        for _ in range(min(count, len(rows))):
            picks.append(best := int(gains.argmax()))
            gains[best] = -np.inf
            nearer = np.flatnonzero(distances[best] < gaps)
            before, after = gaps[nearer], distances[best, nearer]
            gains -= (before - np.clip(distances[nearer].T, after, before)).sum(axis=1)
            gaps[nearer] = after
        return [int(row) for row in rows[picks]]

    def _exploit(self, available: Mask, count: int, pending: Integers) -> list[int]:
        if not self._strategy.diverse or (count == 1 and not len(pending)):
            return [int(row) for row in self._best(available, count)]
        # The best rows may all be copies of one, so a random sample stands by.
        size = 48 + 2 * count
        pooled = np.concatenate([self._best(available, size), self._shuffled(available, size)])
        rows = pooled[np.sort(np.unique(pooled, return_index=True)[1])]
        return self._apart(rows, count, pending)

    def _apart(self, rows: Integers, count: int, pending: Integers) -> list[int]:
        """Pick greedily by score, marked down by nearness to pending and earlier picks."""
        points, scores = self._sketch[rows], self._scores(rows).astype(np.float64)
        gaps, near = self._gaps(points, pending), NEAR * self._spread
        picks = []
        for _ in range(min(count, len(rows))):
            picks.append(best := int((scores * (1e-9 - np.expm1(-gaps / near))).argmax()))
            scores[best] = -1
            gaps = np.minimum(gaps, squared_norms(points - points[best]))
        return [int(row) for row in rows[picks]]
