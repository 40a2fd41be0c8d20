"""A session in memory."""

import threading
import time
from collections.abc import Iterable
from typing import TypeVar

from sqlalchemy import Connection

from askance.datasets import loading
from askance.quality.guard.state import GuardState
from askance.service import Service
from askance.sessions.runtime.folds import Folds
from askance.sessions.runtime.learners import Learners, Refitted, Stepped
from askance.state import events
from askance.state.aliases import Aliases
from askance.state.session import SessionState
from askance.store import sessions
from askance.store.commits import Append, Tail
from askance.store.sessions import Record

ROW_BYTES = 14
QUERY_BYTES = 2_500
CHANGE_BYTES = 400
BASE_BYTES = 20_000
CONTESTED_FOR = 200
"""After another process has asked or answered, so many events pass before it counts as gone."""

Reply = TypeVar("Reply")


class LoadedSession:
    """A session's state, its guard and its models. All of it is read and changed under `lock`."""

    def __init__(self, service: Service, session_id: str, state: SessionState, *, of_study: bool):
        self.id = session_id
        self.state = state
        self.guard = GuardState(state)
        self.aliases = Aliases(state)
        self.of_study = of_study
        self.lock = threading.Lock()
        self.tail = Tail()
        self.unsaved: list[Record] = []
        self._service = service
        self._contested_until = 0
        self._forget_models()

    def _forget_models(self) -> None:
        kind = Stepped if self.state.recipe().incremental else Refitted
        background = self._service.study_background if self.of_study else self._service.background
        self.learners: Learners = kind(self.state, background)
        self.folds = Folds(self.state)

    @property
    def nbytes(self) -> int:
        state = self.state
        history = QUERY_BYTES * len(state.queries) + CHANGE_BYTES * state.labels.version
        rows = ROW_BYTES * state.rows + state.pool.nbytes
        return BASE_BYTES + history + rows + self.learners.nbytes + self.folds.nbytes

    @property
    def stale(self) -> bool:
        """Whether this copy no longer matches the store, and must be loaded afresh."""
        return self.tail.broken

    @property
    def is_contested(self) -> bool:
        """Whether another process has lately been working on the session too."""
        return self.state.position < self._contested_until

    def run(self, decision: events.Decision[Reply]) -> Reply:
        """Apply each event as it is yielded, so that the rest of the decision sees its effect."""
        while True:
            try:
                event = next(decision)
            except StopIteration as end:
                reply: Reply = end.value
                return reply
            position = self.state.position + 1
            self.unsaved.append(Record(position, event.kind, time.time(), events.encode(event)))
            self._apply(event)

    def take_unsaved(self) -> Append | None:
        """What a reply must wait for: new events, or earlier ones that are not yet synced."""
        records, self.unsaved = self.unsaved, []
        if not records:
            unsure = self.tail.is_ahead or self.tail.broken
            return Append(self.tail, self.id, []) if unsure else None
        changed = any(record.kind == events.Changed.kind for record in records)
        settings = self.state.settings.model_dump(mode="json") if changed else None
        scores = [self.learners.scores.popleft() for _ in range(len(self.learners.scores))]
        points = [(self.id, position, *vars(score).values()) for position, score in scores]
        return Append(self.tail, self.id, records, self.state.answers, settings, points)

    def _apply(self, event: events.Event) -> None:
        self.state.apply(event)
        self.guard.apply(event)
        if self.state.classes.renumbered_at(self.state.position):
            self._forget_models()

    def replay(self, records: Iterable[Record]) -> None:
        for record in records:
            self._apply(events.decode(record.kind, record.data))

    def catch_up(self, db: Connection, position: int | None) -> None:
        """Take in what others stored, up to `position`, which is None for a deleted session."""
        if position is None or position < self.state.position:
            self.tail.broken = True
        elif position > self.state.position and not self.stale:
            missed = sessions.history(db, self.id, self.state.position)
            kinds = {record.kind for record in missed}
            if events.RowsAdded.kind in kinds:
                self.tail.broken = True
                return
            try:
                self.replay(missed)
            except BaseException:
                self.tail.broken = True
                raise
            if kinds & {events.Issued.kind, events.Answered.kind}:
                self._contested_until = self.state.position + CONTESTED_FOR

    def query_id(self, number: int) -> str:
        return f"{self.id}-{number}"


def load(service: Service, session_id: str) -> LoadedSession:
    """Fold a session's stored events."""
    with service.store.read() as db:
        stored = sessions.get(db, session_id)
        records = sessions.history(db, session_id, after=-1)
    if not records:
        raise sessions.missing(session_id)
    sized = (events.Started.kind, events.RowsAdded.kind)
    sizes = [events.decode(r.kind, r.data) for r in records if r.kind in sized]
    started, last = sizes[0], sizes[-1]
    assert isinstance(started, events.Started)
    assert isinstance(last, events.Started | events.RowsAdded)
    state = SessionState(loading.corpus(service, stored.dataset_id, last.rows), started)
    session = LoadedSession(service, session_id, state, of_study=stored.study_id is not None)
    session.replay(records[1:])
    return session
