"""What a session already has from Label Studio, read back from its history.

The bridge stores nothing. It ends the note of each answer with a stamp that names the annotation,
so an answer and the record of having sent it are one write.
"""

import re
from collections import defaultdict
from typing import NamedTuple, Self

from askance import limits
from askance.schemas.sessions import Event

STAMP = re.compile(
    r"\[Label Studio task (\d+) for (\S+): annotation (\d+) by user (\d+) at (\S+)\]\Z"
)
STATES = {
    "query": "open",
    "renewed": "open",
    "expired": "expired",
    "answer": "answered",
    "revision": "answered",
    "skip": "skipped",
    "undo": "undone",
}


class Stamp(NamedTuple):
    """One saved version of an annotation."""

    task: int
    origin: str
    """The query that the task was made for."""
    annotation: int
    user: int
    saved: str

    def below(self, note: str) -> str:
        """The annotator's note with this stamp as its last line."""
        stamp = "[Label Studio task {} for {}: annotation {} by user {} at {}]".format(*self)
        kept = note.replace("\0", "")[: limits.CELL_CHARACTERS - len(stamp) - 1]
        return f"{kept}\n{stamp}".lstrip()

    @classmethod
    def of(cls, note: str | None) -> Self | None:
        if not (found := STAMP.search(note or "")):
            return None
        return cls(int(found[1]), found[2], int(found[3]), int(found[4]), found[5])


class Sent(NamedTuple):
    """The version that was sent last, and the query that holds it."""

    stamp: Stamp
    query_id: str


class Issue(NamedTuple):
    """How a query began."""

    row_id: str
    renames: int
    """How many renamings of classes came before it."""


class Ledger:
    """A fold over one session's history."""

    def __init__(self) -> None:
        self.position: int | None = None
        self.issues: dict[str, Issue] = {}
        self.states: dict[str, str] = {}
        self._sent: defaultdict[str, dict[int, dict[int, Sent]]] = defaultdict(dict)
        self._renames: list[dict[str, str]] = []

    def add(self, event: Event) -> None:
        details = event.details
        if event.type in STATES:
            queries = [event.query_id] if event.query_id else details["queries"]
            self.states |= dict.fromkeys(queries, STATES[event.type])
        if event.type == "query" and event.query_id and event.row_id:
            self.issues[event.query_id] = Issue(event.row_id, len(self._renames))
        if event.query_id and (stamp := Stamp.of(details.get("note"))):
            by_user = self._sent[stamp.origin].setdefault(stamp.task, {})
            by_user[stamp.user] = Sent(stamp, event.query_id)
        if details.get("rename"):
            self._renames.append(details["rename"])
        self.position = event.position

    def sent(self, task: int, origin: str) -> dict[int, Sent]:
        """What was sent of one task, by user."""
        return self._sent[origin].get(task, {})

    def answered_elsewhere(self, task: int, origin: str) -> bool:
        """Whether the query's answers all came from another task."""
        return bool(self._sent[origin]) and task not in self._sent[origin]

    def current_name(self, label: str, origin: str) -> str:
        """A task keeps the names that the classes had when its query was issued."""
        for rename in self._renames[self.issues[origin].renames :]:
            label = rename.get(label, label)
        return label
