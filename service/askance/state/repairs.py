"""The fold of doubts and repairs: which votes are suspect, and what they count for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from askance.state import events
from askance.state.labelbook import Again, LabelBook, Vote
from askance.state.query_record import QueryRecord


@dataclass
class Marked:
    """What one repair has marked."""

    queries: dict[int, QueryRecord] = field(default_factory=dict)
    """By number."""
    imported: dict[int, Vote] = field(default_factory=dict)
    """By row."""

    def votes(self) -> Iterator[tuple[int, Vote]]:
        """Each vote that stands, with its row."""
        yield from ((query.row, query.vote) for query in self.queries.values() if query.vote)
        yield from self.imported.items()


class RepairBook:
    """Marks votes, and calls `restate` for each row that it changes."""

    def __init__(
        self, queries: list[QueryRecord], labels: LabelBook, restate: Callable[[int], None]
    ) -> None:
        self.in_force: dict[int, Marked] = {}
        """By repair, until it is undone."""
        self._queries, self._labels, self._restate = queries, labels, restate
        self._marks = 0

    def doubt(self, event: events.Doubted) -> None:
        query = self._queries[event.query]
        self._suspect(query.row, query.vote, 0.0, "anyone")

    def repair(self, event: events.Repaired) -> None:
        marked = self.in_force.setdefault(event.repair, Marked())
        for number, weight in zip(event.queries, event.weights, strict=True):
            marked.queries[number] = query = self._queries[number]
            self._suspect(query.row, query.vote, weight, event.again)
        for row in event.imported:
            if vote := self._labels.imported(row, event.annotator):
                marked.imported[row] = vote
                self._suspect(row, vote, 0.0, "others")

    def _suspect(self, row: int, vote: Vote | None, weight: float, again: Again) -> None:
        if vote is not None:
            self._marks += 1
            vote.suspect, vote.weight = True, weight
            vote.again, vote.rank = again, self._marks
            self._restate(row)

    def undo(self, event: events.RepairUndone) -> None:
        superseded = {self._queries[number].vote for number in event.superseded}
        imports = set(event.superseded_imports)
        for row, vote in self.in_force.pop(event.repair).votes():
            vote.suspect, vote.weight, vote.again = False, 1.0, "never"
            vote.superseded |= vote in superseded or row in imports
            self._restate(row)
