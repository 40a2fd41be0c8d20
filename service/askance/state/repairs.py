"""The fold of doubts and repairs: which answers are suspect, and what they count for."""

from collections.abc import Callable

from askance.state import events
from askance.state.labelbook import Again
from askance.state.query_record import QueryRecord


class RepairBook:
    """Marks the votes of `queries`, and calls `restate` for each query that it changes."""

    def __init__(self, queries: list[QueryRecord], restate: Callable[[QueryRecord], None]) -> None:
        self.in_force: dict[int, dict[int, QueryRecord]] = {}
        """The answers that each repair has marked, by query number, until it is undone."""
        self._queries = queries
        self._restate = restate
        self._marks = 0

    def doubt(self, event: events.Doubted) -> None:
        self._suspect(self._queries[event.query], 0.0, "anyone")

    def repair(self, event: events.Repaired) -> None:
        marked = self.in_force.setdefault(event.repair, {})
        for number, weight in zip(event.queries, event.weights, strict=True):
            marked[number] = self._queries[number]
            self._suspect(marked[number], weight, event.again)

    def _suspect(self, query: QueryRecord, weight: float, again: Again) -> None:
        if (vote := query.vote) is not None:
            self._marks += 1
            vote.suspect, vote.weight = True, weight
            vote.again, vote.rank = again, self._marks
            self._restate(query)

    def undo(self, event: events.RepairUndone) -> None:
        superseded = set(event.superseded)
        for query in self.in_force.pop(event.repair).values():
            if (vote := query.vote) is not None:
                vote.suspect, vote.weight, vote.again = False, 1.0, "never"
                vote.superseded |= query.number in superseded
                self._restate(query)
