"""People's blind answers in audits: each row's reference, and how often two answers differ."""

from collections import Counter, defaultdict
from typing import NamedTuple

from askance.quality.guard.state import GuardState
from askance.state import events
from askance.state.query_record import QueryRecord

AUDIT, UNAIDED, AGREEMENT = "audit", "unaided", "agreement"
"""The purposes of the queries in question. Answers to the first two are readings."""
SPLIT = -2
"""The reference of a row whose three readings all differ. No label matches it."""
PRESENT = 100
"""A reader counts as present if they asked or answered within so many of the session's answers."""

CHANGE_ONE_ROW = events.Answered, events.Undone, events.Revised, events.Doubted
CHANGE_ANY_ROW = (
    events.AuditClosed,
    events.AuditOpened,
    events.Changed,
    events.Flagged,
    events.LabelsImported,
    events.Repaired,
    events.RepairUndone,
    events.StandingSet,
)


class Pair(NamedTuple):
    """A row's first answer, and a later blind one."""

    query: int
    """The number of the later one."""
    labels: tuple[int, int]
    annotators: tuple[str, str]

    @property
    def differs(self) -> bool:
        return self.labels[0] != self.labels[1]


class Readings:
    """A cache of the session's state, brought up to date when it is read."""

    def __init__(self, guard: GuardState) -> None:
        self._guard, self._state = guard, guard.state
        self._queries: defaultdict[int, list[QueryRecord]] = defaultdict(list)
        self._folded = 0
        self._stale: set[int] = set()
        self._asked: dict[str, set[int]] = {AUDIT: set(), UNAIDED: set(), AGREEMENT: set()}
        self._references: dict[int, int] = {}
        self._pairs: dict[int, Pair] = {}

    def apply(self, event: events.Event) -> None:
        """Take in an event that the state and the guard have just folded."""
        if isinstance(event, events.Issued) and event.purpose in self._asked:
            self._asked[event.purpose].add(event.row)
        elif isinstance(event, CHANGE_ONE_ROW):
            row = self._state.queries[event.query].row
            if any(row in rows for rows in self._asked.values()):
                self._stale.add(row)
        elif isinstance(event, CHANGE_ANY_ROW):
            self._stale.update(*self._asked.values())

    @property
    def references(self) -> dict[int, int]:
        """By row, the label that the present audit's readers give it, once that is decided."""
        self._refresh()
        return self._references

    @property
    def audited(self) -> dict[int, int]:
        """The references of those rows that an audit has asked."""
        return {row: label for row, label in self.references.items() if row in self._asked[AUDIT]}

    @property
    def unaided(self) -> int:
        """How many rows were asked blind in the first place, to spare the audit."""
        return len(self._asked[UNAIDED])

    @property
    def pairs(self) -> list[Pair]:
        """Those given under today's guide, the oldest first."""
        self._refresh()
        return sorted(self._pairs.values())

    def is_paired(self, row: int) -> bool:
        self._refresh()
        return row in self._pairs

    def queries(self, row: int) -> list[QueryRecord]:
        """Every query that the row has had."""
        for query in self._state.queries[self._folded :]:
            self._queries[query.row].append(query)
        self._folded = len(self._state.queries)
        return self._queries.get(row, [])

    def of(self, row: int) -> list[QueryRecord]:
        """The answers that count towards the row's reference, in the order asked."""
        first = self._state.goal.first_query
        blind = (query for query in self._sound(row) if query.issued.purpose in (AUDIT, UNAIDED))
        return [query for query in blind if query.number >= first]

    def lacking(self, row: int) -> int:
        """How many more readings the row's reference needs at least."""
        audit = self._state.goal.audit
        if audit is None or row in self.references:
            return 0
        return max(1, (audit.readings + 1) // 2 - len(self.of(row)))

    def may_read(self, annotator: str) -> bool:
        return annotator not in self._guard.flagged and self._state.standing(annotator) != "held"

    def present(self) -> list[str]:
        """Those who have answered, are at work, and whose readings count."""
        lately = self._state.answers - PRESENT
        people = self._guard.people.values()
        at_work = (each for each in people if each.has_answered and each.last_present >= lately)
        return [each.name for each in at_work if self.may_read(each.name)]

    def is_expected(self, annotator: str, now: float) -> bool:
        """Whether the lease of their latest query would still be running."""
        theirs = (query for query in reversed(self._state.queries) if query.annotator == annotator)
        return next((query.expires > now for query in theirs), False)

    def _sound(self, row: int) -> list[QueryRecord]:
        flagged = self._guard.flagged
        answered = (query for query in self.queries(row) if query.vote and not query.vote.suspect)
        return [query for query in answered if query.annotator not in flagged]

    def _refresh(self) -> None:
        audit = self._state.goal.audit
        while self._stale:
            row = self._stale.pop()
            self._references.pop(row, None)
            self._pairs.pop(row, None)
            sound = [q for q in self._sound(row) if q.number >= self._state.goal.guide_changed_at]
            if blind := [q for q in sound[1:] if q.issued.purpose in (AUDIT, AGREEMENT)]:
                first, later = sound[0], blind[0]
                labels, names = (_label(first), _label(later)), (first.annotator, later.annotator)
                self._pairs[row] = Pair(later.number, labels, names)
            if (
                audit
                and (found := majority([*map(_label, self.of(row))], audit.readings)) is not None
            ):
                self._references[row] = found


def _label(query: QueryRecord) -> int:
    assert query.vote is not None
    return query.vote.label


def majority(labels: list[int], readings: int) -> int | None:
    """The label that most of the first `readings` give; None until that is decided."""
    for label, count in Counter(labels[:readings]).items():
        if 2 * count > readings:
            return label
    return SPLIT if len(labels) >= readings else None
