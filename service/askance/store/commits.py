"""Group commit: events that arrive during one transaction share the next, and so its sync."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection

from askance.jobs import Turnstile
from askance.store import sessions
from askance.store.engine import Store


class LostRace(Exception):
    """Someone else added to the session first, so nothing of this commit was stored."""


@dataclass(eq=False)
class Tail:
    """How one in-memory copy of a session stands to the stored events."""

    last: "Commit | None" = None
    broken: bool = False
    """The copy has events that the store will never have, and must be loaded afresh."""

    @property
    def is_ahead(self) -> bool:
        """Whether some of the copy's events are still on their way to the store."""
        return self.last is not None and not self.last.done


@dataclass
class Append:
    """One session's finished events. With none, it only waits for the copy's earlier ones."""

    tail: Tail
    session_id: str
    records: Sequence[sessions.StoredEvent]
    answers: int = 0
    settings: dict[str, Any] | None = None
    points: Sequence[tuple[Any, ...]] = ()


@dataclass(eq=False)
class Commit:
    """Appends that are stored all together, or not at all."""

    appends: Sequence[Append]
    turn: threading.Lock = field(default_factory=threading.Lock)
    """Held until the commit is done, or its thread is to run the next transaction."""
    done: bool = False
    error: BaseException | None = None


class Committer:
    """It has no thread of its own: one of the waiting callers runs each transaction."""

    def __init__(self, store: Store, turnstile: Turnstile) -> None:
        self._store, self._turnstile = store, turnstile
        self._lock = threading.Lock()
        self._queue: list[Commit] = []
        self._running = False

    def submit(self, appends: Sequence[Append]) -> Commit:
        """Take a place in the queue, while the sessions are locked. `wait` must follow."""
        commit = Commit(appends)
        for append in appends:
            append.tail.last = commit if append.records else append.tail.last
        with self._lock:
            if self._running:
                commit.turn.acquire()
            self._queue.append(commit)
            self._running = True
        return commit

    def wait(self, commit: Commit) -> None:
        """Return once the commit is synced."""
        commit.turn.acquire()
        if not commit.done:
            with self._turnstile.turn():  # The decisions that are ahead of it join this commit.
                self._run_queue()
        if commit.error is not None:
            raise commit.error

    def _run_queue(self) -> None:
        with self._lock:
            commits, self._queue = self._queue, []
        try:
            self._store_all(commits)
        except BaseException as error:
            for commit in commits:
                _fail(commit, error)
        for commit in commits:
            commit.done = True
        with self._lock:
            self._running = bool(self._queue)
            if self._queue:
                self._queue[0].turn.release()
        for commit in commits:
            commit.turn.release()

    def _store_all(self, commits: list[Commit]) -> None:
        changed = {each.session_id for c in commits for each in c.appends if each.records}
        if not changed:
            _in_sequence(commits, {})
            return
        with self._store.write() as db:
            save(db, _in_sequence(commits, sessions.lock(db, list(changed))))


def _in_sequence(commits: list[Commit], positions: dict[str, int]) -> list[Append]:
    """The appends whose events follow on from the stored ones. The other commits fail."""

    def follows(append: Append) -> bool:
        stored = positions.get(append.session_id)
        fits = not append.records or stored == append.records[0].position - 1
        return fits and not append.tail.broken

    accepted = []
    for commit in commits:
        if all(map(follows, commit.appends)):
            accepted += [append for append in commit.appends if append.records]
            positions |= {a.session_id: a.records[-1].position for a in commit.appends if a.records}
        else:
            _fail(commit, LostRace())
    return accepted


def _fail(commit: Commit, error: BaseException) -> None:
    commit.error = error
    for append in commit.appends:
        append.tail.broken |= bool(append.records)


def save(db: Connection, appends: Sequence[Append]) -> None:
    """Write events, and the counts and settings that the list of sessions shows."""
    sessions.append(db, [(a.session_id, record) for a in appends for record in a.records])
    latest = {a.session_id: (a.answers, a.records[-1].position, a.session_id) for a in appends}
    sessions.advance(db, list(latest.values()))
    sessions.add_points(db, [point for append in appends for point in append.points])
    for append in appends:
        if append.settings is not None:
            sessions.amend(db, append.session_id, settings=append.settings)
