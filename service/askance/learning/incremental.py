"""The kNN learner. It keeps each row's nearest labels, so a label costs one pass over the rows."""

from collections import Counter
from concurrent.futures import Executor, Future

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import chunks, dense, is_dense, row_cost, squared_norms
from askance.learning.models.base import Model, decide, outcomes, summarise
from askance.learning.models.knn import (
    RANK_BITS,
    UNDERFLOW,
    Neighbours,
    distances_of,
    keys_of,
    nearest,
    ranks_of,
    rounding,
    vote,
)
from askance.learning.selection import Learner
from askance.learning.strategies.base import Uncertainty
from askance.learning.types import (
    Floats,
    Integers,
    Labels,
    Mask,
    Probabilities,
    Recipe,
    Score,
    Scoring,
)

FLOOR = 1e-6
"""Added to every score, so that all are above 0."""

WORTH_EXPECTING = 1_000_000
"""On a matrix with fewer entries, a pass takes less time than handing it to a thread."""
MOST_EXPECTED = 4


def _half_norms(features: Features) -> Floats:
    """Give half of each row's squared norm, rounded down by more than BLAS can err."""
    return squared_norms(features.matrix) * (0.5 - rounding(features.matrix) / 2) - UNDERFLOW


class IncrementalLearner(Learner):
    """After any run of `update` calls it equals, bit for bit, one built on the same labels."""

    def __init__(self, recipe: Recipe, features: Features, labels: Labels, scoring: Scoring):
        super().__init__(recipe, features)
        assert isinstance(self._strategy, Uncertainty)
        self._score_votes = self._strategy.score
        size = len(features)
        self._precedence = recipe.precedence.astype(np.int64)
        self._half_norms = features.derive(_half_norms)
        self._ranks = ranks_of(recipe, size)
        self._expected: dict[int, Future[Floats]] = {}
        self._store(labels)
        self._keys = self._nearest(features.matrix)
        # A point can be a row's neighbour only if their dot product, less half the point's
        # squared norm, is at least the row's bar.
        self._bars = self._half_norms - distances_of(self._keys[:, -1]) / 2
        self._priorities = np.full(size, FLOOR, np.float32)
        self._start_tally(labels, scoring)
        self._revote(np.arange(size))

    def _store(self, labels: Labels) -> None:
        """Keep classes and weights by rank, which is what a key holds."""
        self._classes = np.zeros(len(self._ranks) + 1, np.int16)
        self._weights = np.zeros(len(self._ranks) + 1)
        self._classes[self._ranks[labels.rows]] = labels.classes
        self._weights[self._ranks[labels.rows]] = labels.weights
        self._rows: set[int] = set(labels.rows.tolist())
        self._counts: list[int] = np.bincount(labels.classes, None, self.recipe.classes).tolist()
        self._model: Model | None = None

    def _start_tally(self, labels: Labels, scoring: Scoring) -> None:
        self._truth = np.full(len(self._ranks), -1, np.int16)
        self._truth[scoring.rows] = scoring.truth
        self._outcomes = outcomes(self._truth, False, False)
        self._stand_ins, trained = scoring.stand_ins, scoring.scored_for(labels.rows)
        self._trained_copies = Counter(trained.tolist())
        self._outcomes[trained] |= 2
        codes = 4 * (max(self.recipe.classes, int(self._truth.max(initial=0)) + 1) + 1)
        self._tally = np.bincount(self._outcomes, minlength=codes)

    def update(self, row: int, cls: int, weight: float) -> None:
        """Add or change one label, or remove it with a weight of 0."""
        had, has = row in self._rows, weight > 0
        if not had and not has:
            return
        self._record(row, cls, weight)
        rows, keys = self._reached(row)
        if had != has:
            self._replace(rows, keys if has else None)
        self._revote(rows)

    def _record(self, row: int, cls: int, weight: float) -> None:
        rank, scored = (
            self._ranks[row],
            row if self._stand_ins is None else int(self._stand_ins[row]),
        )
        self._trained_copies[scored] += (weight > 0) - (row in self._rows)
        if row in self._rows:
            self._rows.remove(row)
            self._counts[self._classes[rank]] -= 1
        if weight > 0:
            self._rows.add(row)
            self._counts[cls] += 1
        self._classes[rank], self._weights[rank] = (cls, weight) if weight > 0 else (0, 0)
        before = int(self._outcomes[scored])
        self._outcomes[scored] = after = before | 2 if self._trained_copies[scored] else before & ~2
        self._tally[before] -= 1
        self._tally[after] += 1
        self._model = None

    def expect(self, row: int, threads: Executor) -> None:
        """Start the pass over the rows now, as it does not depend on which label comes."""
        if self._features.step_cost >= WORTH_EXPECTING:
            self._expected[row] = threads.submit(self._products, row)
        if len(self._expected) > MOST_EXPECTED:
            self._expected.pop(next(iter(self._expected))).cancel()

    def _products(self, row: int) -> Floats:
        matrix = self._features.matrix
        products: Floats = matrix @ dense(matrix[row : row + 1])[0]
        return products

    def _reached(self, row: int) -> tuple[Integers, Integers]:
        """Give the rows that have, or would have, `row` as a neighbour, and its key for each."""
        matrix, rank = self._features.matrix, int(self._ranks[row])
        begun = self._expected.pop(row, None)
        reach = self._products(row) if begun is None or begun.cancel() else begun.result()
        reach -= self._bars
        rows = (reach >= self._half_norms[row]).nonzero()[0]
        keys = np.empty(len(rows), np.int64)
        for run in chunks(len(rows), row_cost(matrix), 1 << 17):
            part = rows[run]
            point = matrix[row] if is_dense(matrix) else matrix[np.full(len(part), row)]
            keys[run] = keys_of(matrix[part] - point, rank)
        within = keys <= self._keys[rows, -1]
        return rows[within], keys[within]

    def _replace(self, rows: Integers, arrivals: Integers | None) -> None:
        """Let a new neighbour push out the farthest, or search again after one has left."""
        if arrivals is None:
            keys = np.empty((len(rows), self.recipe.neighbours), np.int64)
            for run in chunks(len(rows), row_cost(self._features.matrix)):
                keys[run] = self._nearest(self._features.matrix[rows[run]])
        else:
            keys = self._keys.take(rows, axis=0)
            keys[:, -1] = arrivals
            keys.sort(axis=1)
        self._keys[rows] = keys
        self._bars[rows] = self._half_norms[rows] - distances_of(keys[:, -1]) / 2

    def _nearest(self, matrix: Floats) -> Integers:
        rows = self._labelled()
        points = self._features.matrix[rows]
        return nearest(matrix, points, self._ranks[rows], self.recipe.neighbours)

    def _votes(self, rows: Integers | slice) -> Probabilities:
        voters = self._keys[rows] & RANK_BITS
        if not self._rows:
            return np.full((len(voters), self.recipe.classes), 1 / self.recipe.classes)
        return vote(self._classes.take(voters), self._weights.take(voters), self.recipe.classes)

    def _revote(self, touched: Integers) -> None:
        """Bring the scores and the tally up to date for rows whose neighbours changed."""
        if not self.recipe.classes:
            return
        for run in chunks(len(touched), self.recipe.classes, 1 << 17):
            rows = touched[run]
            votes = self._votes(rows)
            self._priorities[rows] = self._score_votes(votes) + FLOOR
            before = self._outcomes.take(rows)
            after = before & ~1 | (decide(votes, self._precedence) == self._truth.take(rows))
            self._outcomes[rows] = after
            self._tally += np.bincount(after, minlength=len(self._tally))
            self._tally -= np.bincount(before, minlength=len(self._tally))

    @property
    def model(self) -> Model:
        if self._model is None:
            rows = self._labelled()
            ranks, points = self._ranks[rows], self._features.matrix[rows]
            classes, weights = self._classes[ranks].astype(np.int64), self._weights[ranks]
            self._model = Neighbours(self.recipe, points, ranks, classes, weights)
        return self._model

    @property
    def nbytes(self) -> int:
        each = 34 + 8 * self.recipe.neighbours + 4 * len(self._expected)
        return len(self._ranks) * each + 80 * len(self._rows)

    def opinion(self, row: int) -> tuple[int, Probabilities] | None:
        if not self._rows:
            return None
        votes = self._votes(slice(row, row + 1))[0]
        return int(decide(votes, self._precedence)), votes

    def score(self) -> Score | None:
        return summarise(self._tally, sampled=False)

    def _best(self, available: Mask, count: int) -> Integers:
        # Ties go to rows early in the seeded order. So take the best of the early rows, and then
        # look only at rows that score strictly higher.
        early = self._order[: 1024 + 16 * count]
        rows = self._top(early[available.take(early)], count)
        if len(early) == len(available):
            return rows
        better = self._priorities > (self._priorities[rows[-1]] if len(rows) == count else 0)
        better &= available
        better[rows] = True
        return self._top(better.nonzero()[0], count)

    def _top(self, rows: Integers, count: int) -> Integers:
        """Give the best of some rows, by score and then by rank."""
        scores = self._priorities.take(rows).view(np.int32).astype(np.int64)
        keys = self._ranks.take(rows) - (scores << 32)
        best = np.sort(np.partition(keys, count)[:count] if count < len(keys) else keys)
        top: Integers = self._order.take((best & RANK_BITS) - 1)
        return top

    def _scores(self, rows: Integers) -> Floats:
        return self._priorities[rows]

    def _labelled(self) -> Integers:
        return np.sort(np.fromiter(self._rows, np.int64, len(self._rows)))

    def _progress(self) -> tuple[int, int]:
        return len(self._rows), len(self._counts) - self._counts.count(0)
