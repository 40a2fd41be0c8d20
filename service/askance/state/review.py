"""What a review of the file's labels keeps: when to rank them afresh, and its random sample."""

from typing import NamedTuple

import numpy as np

from askance.state.corpus import Indices, Mask, padded
from askance.state.labelbook import LabelBook
from askance.state.pool import Pool
from askance.state.standing import SOURCES

SHORTEST_ROUND = 40
LABELS_PER_STEP, ROUND_GROWTH = 25, 6
"""A round lasts a step for each so many labels, or this part of the steps so far, if longer."""
DELAY = 4
"""A ranking takes over after this part of its round, which gives it time to finish."""


class Round(NamedTuple):
    """A moment at which the labels are ranked. A step is a query, or a change of a label."""

    step: int
    length: int
    version: int
    read: Indices
    """The rows that had a sound answer or a final label."""


class Sample(NamedTuple):
    """Rows drawn by lot, and the unread labels that they were drawn from."""

    rows: Indices
    population: Mask


class ReviewBook:
    def __init__(self, labels: LabelBook, pool: Pool) -> None:
        self._labels, self._pool = labels, pool
        self._step = 0
        self.rounds = [self._new_round()]
        """The last two."""
        self.sample: Sample | None = None
        self.first_query = 0
        """Earlier queries say nothing of the yield, since labels were added after them."""
        self._sampled: frozenset[int] = frozenset()

    def _new_round(self) -> Round:
        book, step = self._labels, self._step
        length = max(
            SHORTEST_ROUND, int(book.under_review.sum()) // LABELS_PER_STEP, step // ROUND_GROWTH
        )
        return Round(step, length, book.version, np.flatnonzero(self.read()))

    def note_queries(self, queries: int) -> None:
        """Called after each event."""
        self._step, last = queries + self._labels.version, self.rounds[-1]
        if self._step >= last.step + last.length:
            self.rounds = [last, self._new_round()]

    @property
    def serving(self) -> Round:
        last = self.rounds[-1]
        return self.rounds[0] if self._step < last.step + last.length // DELAY else last

    def read(self) -> Mask:
        """The labels under review that have a sound answer, or have given way to a final one."""
        book = self._labels
        read: Mask = book.standing.source != SOURCES.index("initial")
        read[list(book.votes)] = [
            book.is_final(r) or any(book.sound_answers(r)) for r in book.votes
        ]
        return read & book.under_review

    def unread(self) -> Mask:
        """The file's labels that nobody has read or is reading.

        It uses none of the pool's masks, which are out of date while a session is loaded.
        """
        unread = self._labels.under_review > self.read()
        unread[[query.row for query in self._pool.leases.values()]] = False
        return unread

    def draw(self, rows: list[int]) -> None:
        self.sample = Sample(np.array(rows, np.int64), self.unread())
        self._sampled = frozenset(rows)

    def is_sampled(self, row: int) -> bool:
        return row in self._sampled

    def is_taken(self, row: int) -> bool:
        """Whether a label is being read, or is kept for the sample, and so can be no check."""
        is_leased = any(query.row == row for query in self._pool.leases.values())
        return self.is_sampled(row) or (is_leased and bool(self._labels.under_review[row]))

    def grow(self, rows: int) -> None:
        if self.sample is not None:
            self.sample = self.sample._replace(population=padded(self.sample.population, rows))

    def start_over(self, first_query: int) -> None:
        """Labels were added, of which neither the yield nor the sample says anything."""
        self.first_query, self.sample, self._sampled = first_query, None, frozenset()
