"""Which rows can be asked, and of whom."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from askance.learning.out_of_fold import scattered
from askance.state.corpus import NO_LABEL, Copies, Indices, Mask, padded
from askance.state.labelbook import LabelBook
from askance.state.query_record import QueryRecord

SECOND_OPINION = 2**30
"""The rank of a row that lacks an overlapping answer: after every repair."""


class Pool:
    """Masks (rows,) that follow from the labels and the leases. `refresh` keeps them true."""

    def __init__(
        self, labels: LabelBook, copies: Copies | None, overlap: int, reserve: Indices
    ) -> None:
        """`copies` is None where each row is asked for itself."""
        self._labels = labels
        self._copies = copies
        self._overlap = overlap
        self._queries: dict[int, list[QueryRecord]] = {}
        self._seen: dict[str, Mask] = {}
        self._ranks: dict[int, int] = {}
        self._wanted: Mask = np.zeros(len(labels.trusted), bool)
        self._repairs: set[int] = set()
        self.reserve = reserve
        self._unreserved: Mask = np.ones(len(labels.trusted), bool)
        self._unreserved[reserve] = False
        self.leases: dict[int, QueryRecord] = {}
        """The live leases by query number, checks included."""
        self.covered: Mask = copies.spread(labels.trusted) if copies else labels.trusted.copy()
        """Rows with a label of their own or of a copy."""
        self._fresh: Mask = ~self.covered & copies.leads if copies else ~self.covered
        self.remaining = int(np.count_nonzero(~self.covered))
        self.unlabelled_groups = int(np.count_nonzero(self._fresh))
        """Counting each set of copies once."""
        self._unread: Mask = labels.under_review.copy()
        """In a review: the file's labels that have no answer and no lease."""
        self._lacking: dict[int, int] = {}
        """How many more answers each row needs, of those that have one."""
        self._deferred: set[int] | None = None

    def grow(self, copies: Copies | None) -> None:
        """Follow the label book, which has grown by rows with no label."""
        first, rows = len(self.covered), len(self._labels.trusted)
        self._copies = copies
        self._seen = {name: padded(seen, rows) for name, seen in self._seen.items()}
        self._wanted, self._unread = padded(self._wanted, rows), padded(self._unread, rows)
        self._unreserved = padded(self._unreserved, rows, True)
        self.covered, self._fresh = padded(self.covered, rows), padded(self._fresh, rows, True)
        if copies:
            self.covered[first:] = self.covered[copies.leaders[first:]]
            self._fresh[first:] = copies.leads[first:]
        self.remaining += int(np.count_nonzero(~self.covered[first:]))
        self.unlabelled_groups += int(np.count_nonzero(self._fresh[first:]))

    @property
    def nbytes(self) -> int:
        return len(self.covered) * (5 + len(self._seen))

    @property
    def is_drained(self) -> bool:
        """Whether every row has all the answers it needs."""
        return not (self.remaining or self._ranks or self._leased() or self._unread.any())

    @property
    def owed(self) -> int:
        """How many more answers it takes to drain the pool."""
        leased = {query.row for query in self.leases.values()}
        unread = np.count_nonzero(self._unread) + sum(map(self._lacks_review, leased))
        return int(self.unlabelled_groups + unread) * self._overlap + sum(self._lacking.values())

    def needed(self, row: int) -> int:
        """How many more answers this row needs."""
        has_none = self._lacks_review(row) or not self.covered[row]
        return self._overlap if has_none else self._lacking.get(row, 0)

    def _lacks_review(self, row: int) -> bool:
        votes = self._labels.votes.get(row, ())
        return self._is_under_review(row) and all(vote.source != "answer" for vote in votes)

    def _is_under_review(self, row: int) -> bool:
        return bool(self._labels.under_review[row]) and not self._labels.is_final(row)

    def set_overlap(self, overlap: int) -> None:
        self._overlap = overlap
        for row in {*self._labels.votes, *self._queries}:
            self.refresh(row)

    def surplus(self) -> Iterator[QueryRecord]:
        """The leases beyond the answers that their rows need. The oldest are the ones needed."""
        leased: Counter[int] = Counter()
        for query in self.leases.values():
            leased[query.row] += not query.is_check
            if not query.is_check and leased[query.row] > self.needed(query.row):
                yield query

    def _leased(self) -> bool:
        return any(not query.is_check for query in self.leases.values())

    def lease(self, query: QueryRecord) -> None:
        self.leases[query.number] = query
        self._queries.setdefault(query.row, []).append(query)
        self.refresh(query.row)

    def release(self, query: QueryRecord) -> None:
        self.leases.pop(query.number, None)
        self.refresh(query.row)

    @contextmanager
    def deferring(self) -> Iterator[None]:
        """Refresh each changed row once, at the end. Until then the masks are out of date."""
        rows: set[int] = set()
        self._deferred = rows
        yield
        self._deferred = None
        for row in rows:
            self.refresh(row)

    def refresh(self, row: int) -> None:
        """Bring the masks up to date after a change to the row's votes or queries."""
        if self._deferred is not None:
            self._deferred.add(row)
            return
        queries = self._queries.get(row, ())
        votes = self._labels.votes.get(row, ())
        live = [query for query in queries if query.number in self.leases]
        self._cover(row, bool(live))
        answers = len({vote.annotator for vote in votes if vote.again == "never"})
        under_review = self._is_under_review(row)
        if under_review:  # An imported label is no look at the row.
            votes = [vote for vote in votes if vote.source == "answer"]
        self._unread[row] = under_review and not (live or votes)
        lacking = self._overlap - answers if under_review or not self._labels.trusted[row] else 0
        self._want(row, bool(live or votes) and len(live) < lacking)
        if votes and lacking > 0:
            self._lacking[row] = lacking
        else:
            self._lacking.pop(row, None)
        busy = {vote.annotator for vote in votes if vote.again != "anyone"}
        for query in queries:
            if query.state == "skipped" or query in live:
                busy |= {query.annotator, query.issued.annotator}
        for name in busy.union(*({query.annotator, query.issued.annotator} for query in queries)):
            self.seen(name)[row] = name in busy

    def _cover(self, row: int, leased: bool) -> None:
        if self._copies is None:
            group: Indices | int = row
            leader, size = row, 1
            covered = self._labels.standing.label[row] != NO_LABEL
        else:
            group = self._copies.of(row)
            leader, size = int(group[0]), len(group)
            covered = (self._labels.standing.label[group] != NO_LABEL).any()
            if row != leader:
                leased = any(q.number in self.leases for q in self._queries.get(leader, ()))
        uncovered = int(self.covered[row]) - int(covered)
        self.remaining += size * uncovered
        self.unlabelled_groups += uncovered
        self.covered[group] = covered
        self._fresh[leader] = not (covered or leased)

    def _want(self, row: int, wanted: bool) -> None:
        self._wanted[row] = wanted
        self._repairs.discard(row)
        if not wanted:
            self._ranks.pop(row, None)
            return
        ranks = [vote.rank for vote in self._labels.votes.get(row, ()) if vote.again != "never"]
        self._ranks[row] = min(ranks, default=SECOND_OPINION)
        if ranks:
            self._repairs.add(row)

    def is_wanted(self, row: int) -> bool:
        """Whether the row waits for another answer."""
        return bool(self._wanted[row])

    def seen(self, annotator: str) -> Mask:
        """The rows that this annotator holds, has answered or has skipped."""
        if annotator not in self._seen:
            self._seen[annotator] = np.zeros(len(self.covered), bool)
        return self._seen[annotator]

    def fresh(self, annotator: str) -> Mask:
        """The rows that a strategy may choose from."""
        available = self._fresh & self._unreserved
        return available > self._seen[annotator] if annotator in self._seen else available

    def unread(self, annotator: str) -> Mask:
        """The rows that a review may choose from."""
        return self._unread > self.seen(annotator)

    def blind(self, annotator: str) -> Indices:
        """What is left of the reserve, in order."""
        if not len(self.reserve):
            return self.reserve
        return self.reserve[self._fresh[self.reserve] > self.seen(annotator)[self.reserve]]

    def extend_reserve(self, rows: list[int], places: list[int]) -> None:
        if rows:
            self.reserve = np.insert(self.reserve, places, rows)
            self._unreserved[rows] = False

    def unreserve(self, rows: list[int]) -> None:
        """Take rows, and their copies, out of those kept for blind queries."""
        self._unreserved[self._copies.leaders[rows] if self._copies else rows] = True
        self.reserve = self.reserve[~self._unreserved[self.reserve]]

    def unasked(self, first: int) -> Indices:
        """The rows from `first` on with no label and no lease, one of each set of copies."""
        return first + np.flatnonzero(self._fresh[first:])

    @property
    def blind_left(self) -> int:
        return int(np.count_nonzero(self._fresh[self.reserve]))

    def wanted(self, annotator: str, count: int) -> list[int]:
        """The rows that most need another answer, of those that this annotator can give.

        Second opinions do not go in the order of the file, which may be sorted by class.
        """
        if not self._ranks:
            return []
        seen = self.seen(annotator)
        repairs = [row for row in self._repairs if not seen[row]]
        rows = np.flatnonzero(self._wanted > seen)
        keys = scattered(rows)
        if len(rows) > count:
            least = np.argpartition(keys, count)[:count]
            rows, keys = rows[least], keys[least]
        others = [row for row in rows[np.argsort(keys)].tolist() if row not in self._repairs]
        return [*sorted(repairs, key=lambda row: (self._ranks[row], row)), *others][:count]

    def left_for(self, annotator: str) -> int:
        """How many rows this annotator holds or could still be given."""
        needed = self._fresh | self._wanted if self._ranks else self._fresh
        needed = needed | self._unread if self._labels.review else needed
        theirs = sum(q.annotator == annotator and not q.is_check for q in self.leases.values())
        unseen = needed > self._seen[annotator] if annotator in self._seen else needed
        return theirs + int(np.count_nonzero(unseen))

    def gain(self, row: int) -> int:
        """By how much an answer for the row would lower `remaining`."""
        if self.covered[row]:
            return 0
        return 1 if self._copies is None else len(self._copies.of(row))

    def may_return(self, annotator: str) -> list[QueryRecord]:
        """Other people's leases on rows that this annotator could be given if they ran out."""
        seen = self.seen(annotator)
        needed = (q for q in self.leases.values() if not q.is_check or self.needed(q.row))
        return [query for query in needed if not seen[query.row]]
