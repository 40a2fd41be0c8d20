"""The rows that the owner chose for each annotator. They outlast the leases on them."""

from collections import Counter

from askance.state.pool import Pool
from askance.state.query_record import QueryRecord


class Queues:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self.rows: dict[str, list[int]] = {}
        """By annotator, in the order to be asked. No list is empty."""

    def add(self, annotator: str, rows: list[int]) -> None:
        self.rows[annotator] = list(dict.fromkeys([*rows, *self.of(annotator)]))
        self._pool.unreserve(rows)

    def close(self, query: QueryRecord) -> None:
        """An answer or a skip takes the row off the queue."""
        for name in self.rows.keys() & {query.annotator, query.issued.annotator}:
            if query.row in self.rows[name]:
                self.rows[name].remove(query.row)
            if not self.rows[name]:
                del self.rows[name]

    def of(self, annotator: str) -> list[int]:
        return self.rows.get(annotator, [])

    def waiting(self, annotator: str) -> list[int]:
        """Their rows that they hold no lease on."""
        if annotator not in self.rows:
            return []
        held = {query.row for query in self._pool.leases.values() if query.annotator == annotator}
        return [row for row in self.rows[annotator] if row not in held]

    def extra_for(self, annotator: str) -> int:
        """How many of their waiting rows the pool would not ask by itself."""
        return sum(not self._pool.needed(row) for row in self.waiting(annotator))

    @property
    def extra(self) -> int:
        """How many answers are queued beyond those that the pool needs."""
        asked = Counter(row for rows in self.rows.values() for row in rows)
        return sum(max(0, count - self._pool.needed(row)) for row, count in asked.items())
