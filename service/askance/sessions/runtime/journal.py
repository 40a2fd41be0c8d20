"""Reading and writing sessions in step with the store."""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection

from askance.errors import AskanceError, NotFound
from askance.sessions.runtime.cache import Cache
from askance.sessions.runtime.learners import NotReady
from askance.sessions.runtime.live import Live
from askance.sessions.state.events import Changed
from askance.store import Store, sessions

Result = TypeVar("Result")
Lives = Mapping[str, Live]


@dataclass(eq=False)
class Job(Generic[Result]):
    """One request's work, waiting for a transaction."""

    lives: Lives
    work: Callable[[Lives], Result]
    turn: threading.Lock = field(default_factory=threading.Lock)
    """Held until the job is done, or its thread is to lead the next transaction."""
    done: bool = False
    error: BaseException | None = None
    result: Result = field(init=False)

    def run(self, lives: Lives) -> None:
        if any(lives[session_id].spoiled for session_id in self.lives):
            self.error = NotReady()
            return
        try:
            self.result = self.work(lives)
        except (AskanceError, NotReady) as error:
            self.error = error


class Journal:
    """Writes that arrive while one commits share the next transaction, and so its sync.

    Work runs under the sessions' locks, in memory and in the store, after it has caught up with
    other replicas. It must check its input before it emits: what it emitted is stored even if it
    then raises `NotReady`, after which it is run again.
    """

    def __init__(self, store: Store, cache: Cache) -> None:
        self._store = store
        self._cache = cache
        self._lock = threading.Lock()
        self._queue: list[Job[Any]] = []
        self._led = False

    def read(self, session_id: str, look: Callable[[Live], Result]) -> Result:
        """Look at a session as it is now. Keep `look` short: writers wait for it."""
        while True:
            live = self._cache.session(session_id)
            try:
                with live.lock:
                    with self._store.read() as db:
                        live.catch_up(db, sessions.position(db, session_id))
                    if not live.spoiled:
                        self._cache.keep(live)
                        return look(live)
            except NotReady as pending:
                pending.wait()

    def write(self, session_id: str, work: Callable[[Live], Result]) -> Result:
        def on_one(lives: Lives) -> Result:
            if session_id not in lives:
                raise sessions.missing(session_id)
            return work(lives[session_id])

        return self.write_many([session_id], on_one)

    def write_many(self, session_ids: Iterable[str], work: Callable[[Lives], Result]) -> Result:
        """Run `work` on those of the sessions that exist, and return once it is synced."""
        wanted = set(session_ids)
        while True:
            job = Job(self._load(wanted), work)
            self._submit(job)
            if job.error is None:
                return job.result
            if not isinstance(job.error, NotReady):
                raise job.error
            job.error.wait()

    def _load(self, session_ids: set[str]) -> Lives:
        lives = {}
        for session_id in session_ids:
            with suppress(NotFound):
                lives[session_id] = self._cache.session(session_id)
        return lives

    def _submit(self, job: Job[Any]) -> None:
        job.turn.acquire()
        with self._lock:
            self._queue.append(job)
            waits, self._led = self._led, True
        if waits:
            job.turn.acquire()
        if not job.done:
            self._lead()

    def _lead(self) -> None:
        with self._lock:
            jobs, self._queue = self._queue, []
        try:
            self._commit(jobs)
        except BaseException as error:
            for job in jobs:
                job.error = error
        with self._lock:
            self._led = bool(self._queue)
            if self._queue:
                self._queue[0].turn.release()
        for job in jobs:
            job.done = True
            if job.turn.locked():
                job.turn.release()

    def _commit(self, jobs: list[Job[Any]]) -> None:
        lives = {session_id: live for job in jobs for session_id, live in job.lives.items()}
        with ExitStack() as locks:
            for live in lives.values():
                locks.enter_context(live.lock)
            try:
                with self._store.write() as db:
                    positions = sessions.lock(db, list(lives))
                    for live in lives.values():
                        live.catch_up(db, positions.get(live.id))
                    for job in jobs:
                        job.run(lives)
                    save(db, [live for live in lives.values() if not live.spoiled])
            except BaseException:
                for live in lives.values():
                    live.spoiled |= bool(live.unsaved)
                raise
            for live in lives.values():
                live.unsaved.clear()
                if not live.spoiled:
                    self._cache.keep(live)


def save(db: Connection, lives: list[Live]) -> None:
    changed = [live for live in lives if live.unsaved]
    sessions.append(db, [(live.id, record) for live in changed for record in live.unsaved])
    sessions.advance(db, [(live.ledger.answers, live.ledger.position, live.id) for live in changed])
    for live in changed:
        if any(record.kind == Changed.kind for record in live.unsaved):
            sessions.amend(db, live.id, settings=live.ledger.settings.model_dump(mode="json"))
    points = []
    for live in lives:
        while live.learners.scores:
            position, score = live.learners.scores.popleft()
            points.append((live.id, position, *vars(score).values()))
    sessions.add_points(db, points)
