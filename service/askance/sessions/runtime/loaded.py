"""A session in memory."""

import gc
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from sqlalchemy import Connection

from askance.datasets import embedding_jobs, loading
from askance.jobs import Job
from askance.learning.types import Floats
from askance.quality.goal.readings import Readings
from askance.quality.guard.state import GuardState
from askance.service import Service
from askance.sessions.runtime.countdown import Countdown
from askance.sessions.runtime.folds import Folds
from askance.sessions.runtime.learners import Learners, Refitted, Stepped
from askance.sessions.runtime.rankings import Rankings
from askance.sessions.runtime.risks import Pending
from askance.state import codec, events, fold
from askance.state.aliases import Aliases
from askance.state.corpus import Corpus
from askance.state.session import SessionState
from askance.store import sessions
from askance.store.commits import Append, Tail
from askance.store.sessions import StoredEvent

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
        self.readings = Readings(self.guard)
        self.countdown = Countdown(state)
        self.aliases = Aliases(state)
        self.of_study = of_study
        self.lock = threading.Lock()
        self.tail = Tail()
        self.unsaved: list[StoredEvent] = []
        self.probabilities: tuple[int, Job[Floats]] | None = None
        """The chance of each row's label, and the position that it is for."""
        self._service = service
        self._background = service.study_background if of_study else service.background
        self._contested_until = 0
        self._fetched, self._rows_needed = state.final_corpus, len(state.final_corpus)
        self._forget_models()

    def _forget_models(self) -> None:
        kind = Stepped if self.state.is_incremental else Refitted
        self.learners: Learners = kind(self.state, self._background)
        self._forget_folds()

    def _forget_folds(self) -> None:
        self.folds = Folds(self.state)
        self.estimating, self.opening = Pending(), Pending()
        self.rankings = Rankings(self.state, self.folds, self._background)

    @property
    def nbytes(self) -> int:
        state = self.state
        history = QUERY_BYTES * len(state.queries) + CHANGE_BYTES * state.labels.version
        rows = (
            ROW_BYTES * state.rows + state.pool.nbytes + self.rankings.nbytes + state.priors.nbytes
        )
        rows += state.goal.audit.nbytes if state.goal.audit else 0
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
            self.unsaved.append(StoredEvent(position, event.kind, time.time(), codec.encode(event)))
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
        was_interim = self.state.is_interim
        fold.apply(self.state, event)
        self.guard.apply(event)
        self.readings.apply(event)
        is_other_kind = isinstance(self.learners, Stepped) != self.state.is_incremental
        is_renumbered = self.state.classes.renumbered_at(self.state.position)
        if is_other_kind or is_renumbered or self.state.is_interim != was_interim:
            self._forget_models()

    def replay(self, records: Iterable[StoredEvent]) -> None:
        for record in records:
            self._apply(codec.decode(record.kind, record.data))

    def catch_up(self, db: Connection, position: int | None) -> bool:
        """Take in what others stored, up to `position`, which is None for a deleted session.

        False if that cannot be done now: the copy is stale, or it must `fetch_added_rows` first.
        """
        if position is None or position < self.state.position:
            self.tail.broken = True
        if self.stale or position == self.state.position:
            return not self.stale
        missed = sessions.history(db, self.id, self.state.position)
        self._rows_needed = _size_after(missed, self.state.rows)
        corpus = self.state.final_corpus if self._rows_needed == self.state.rows else self._fetched
        if self._rows_needed != len(corpus):
            return False
        try:
            self._grow(corpus)
            self.replay(missed)
        except BaseException:
            self.tail.broken = True
            raise
        if any(record.kind in (events.Issued.kind, events.Answered.kind) for record in missed):
            self._contested_until = self.state.position + CONTESTED_FOR
        return True

    def fetch_added_rows(self) -> None:
        """Load the rows that `catch_up` found to be missing. Hold no lock and no connection."""
        if (rows := self._rows_needed) > len(self._fetched):
            self._fetched = loading.corpus(self._service, self._fetched.dataset_id, rows)

    def _grow(self, corpus: Corpus) -> None:
        if corpus is not self.state.final_corpus:
            self.state.grow(corpus)
            self.aliases = Aliases(self.state)
            self._forget_folds()

    def query_id(self, number: int) -> str:
        return f"{self.id}-{number}"


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Loading makes many objects that all live on, and looking them over would double its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_no_garbage_collection()
def load(service: Service, session_id: str) -> LoadedSession:
    """Fold a session's stored events."""
    with service.store.read() as db:
        stored = sessions.get(db, session_id)
        records = sessions.history(db, session_id, after=-1)
    if not records:
        raise sessions.missing(session_id)
    started = codec.decode(records[0].kind, records[0].data)
    assert isinstance(started, events.Started)
    corpus = loading.corpus(service, stored.dataset_id, _size_after(records, started.rows))
    state = SessionState(corpus, started)
    session = LoadedSession(service, session_id, state, of_study=stored.study_id is not None)
    # The fold reads the pool only once the session has finished.
    finished = (n for n, record in enumerate(records) if record.kind == events.Finished.kind)
    split = next(finished, len(records))
    with state.pool.deferring():
        session.replay(records[1:split])
    session.replay(records[split:])
    if state.is_interim:
        embedding_jobs.attend(service, stored.dataset_id)
    return session


def _size_after(records: list[StoredEvent], rows_before: int) -> int:
    for record in reversed(records):
        if record.kind == events.RowsAdded.kind:
            return cast(events.RowsAdded, codec.decode(record.kind, record.data)).rows
    return rows_before
