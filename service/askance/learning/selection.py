"""Choose the next rows: explore while classes are missing, else follow the strategy's scores."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import squared_distances
from askance.learning.models.base import Model
from askance.learning.strategies import strategy_named
from askance.learning.strategies.base import Spacing
from askance.learning.strategies.spacing import COPY, apart, covering, medoids
from askance.learning.types import Floats, Integers, Mask, Probabilities, Recipe, Score
from askance.learning.view import Sketch

COMPARED = 160
"""How many rows are compared with each other for one pick."""
REMEMBERED = 512
"""How many labelled or pending rows a pick keeps away from."""


class Learner(ABC):
    """A model at one position in a session, with what it takes to choose queries quickly."""

    def __init__(self, recipe: Recipe, features: Features) -> None:
        self.recipe = recipe
        self._features = features
        self._strategy = strategy_named(recipe.strategy)
        self._order = recipe.shuffle(len(features))
        self._sketch = features.derive(Sketch)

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
        """Give the suggestion for any row and its probabilities; None with nothing to go by."""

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

        At first all do. While some class has no label, every second pick does, or every pick for
        kNN, whose uncertain rows lie between known classes. That share falls as labels grow,
        since the session may name a class that no row has.
        """
        labels, seen = self._progress()
        if seen < 2 or labels <= self.recipe.neighbours:
            return count
        if seen == self.recipe.classes or self.recipe.is_papers:
            return 0
        period = (1 if self.recipe.model == "knn" else 2) + labels // (5 * self.recipe.classes)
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
        """Give each point's squared distance to the nearest of some rows, up to a cap."""
        some = self._sketch.points(rows[:: len(rows) // REMEMBERED + 1])
        gaps: Floats = squared_distances(some, points).min(axis=0, initial=4 * self._sketch.spread)
        return gaps

    def _explore(self, available: Mask, count: int, pending: Integers) -> list[int]:
        """Pick rows that are typical of the parts of the pool that no label is near."""
        if not count:
            return []
        known = np.concatenate([self._labelled(), pending])
        rows = self._shuffled(available, max(COMPARED, 2 * count), len(known) * COMPARED)
        points = self._sketch.points(rows)
        return [int(rows[pick]) for pick in medoids(points, self._gaps(points, known), count)]

    def _exploit(self, available: Mask, count: int, pending: Integers) -> list[int]:
        spacing = self._strategy.spacing
        if spacing is None or (spacing is apart and count == 1 and not len(pending)):
            return [int(row) for row in self._best(available, count)]
        best = self._best(available, count + (COMPARED if spacing is covering else 48))
        # The best rows may all be copies of one row, so add a few random ones, then 2,000.
        standby = np.setdiff1d(self._shuffled(available, 32 + count), best, assume_unique=True)
        picks = self._spaced(spacing, np.concatenate([best, standby]), count, pending)
        if len(picks) < count:
            taken = np.array([*pending, *picks], np.int64)
            picks += self._spaced(apart, self._shuffled(available, 2000), count - len(picks), taken)
        return list(dict.fromkeys([*picks, *best[:count].tolist()]))[:count]

    def _spaced(self, spacing: Spacing, rows: Integers, count: int, pending: Integers) -> list[int]:
        points, spread = self._sketch.points(rows), self._sketch.spread
        gaps = self._gaps(points, pending)
        distinct = gaps > COPY * spread
        rows, points, gaps = rows[distinct], points[distinct], gaps[distinct]
        if not len(rows):
            return []
        if spacing is covering:
            gaps = np.minimum(gaps, self._gaps(points, self._labelled()))
        return [
            int(rows[pick]) for pick in spacing(points, self._scores(rows), gaps, spread, count)
        ]
