"""Reading sessions and deciding on them, each under its own lock, in step with the store.

A use case runs with its session locked and caught up, and yields events. The lock is let go
before they are committed, and no reply leaves until all the events that it rests on are synced.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from askance.errors import AskanceError, NotFound
from askance.quality import weighing
from askance.quality.goal import deciding
from askance.service import Service
from askance.sessions.runtime.loaded import LoadedSession, load
from askance.state.events import Decision
from askance.store import commits, sessions, studies
from askance.store.commits import Append, LostRace

Result = TypeVar("Result")
Sessions = Mapping[str, LoadedSession]


def read(service: Service, session_id: str, look: Callable[[LoadedSession], Result]) -> Result:
    """Look at a session as it is now. Keep `look` short: the session's answers wait for it."""
    return together(service, [session_id], lambda found: look(_only(found, session_id)), reads=True)


def decide(
    service: Service, session_id: str, use_case: Callable[[LoadedSession], Decision[Result]]
) -> Result:
    """Run a use case, and return its reply once its events are synced."""

    def run(found: Sessions) -> Result:
        session = _only(found, session_id)
        return session.run(use_case(session))

    return together(service, [session_id], run)


def _only(found: Sessions, session_id: str) -> LoadedSession:
    if session_id not in found:
        raise sessions.missing(session_id)
    return found[session_id]


def together(
    service: Service,
    session_ids: Iterable[str],
    work: Callable[[Sessions], Result],
    *,
    reads: bool = False,
    worker: str | None = None,
) -> Result:
    """Hand `work` those of the sessions that exist, and store what it runs on them in one commit.

    If another process added to one of them first, nothing is stored and `work` starts afresh.
    A `worker` is refused once it has lost their study. That is checked under the sessions' locks,
    so no call of its own can come between two of its successor's, however long it was on its way.
    """
    wanted, lost_a_race = sorted(set(session_ids)), False
    while True:
        found = _load(service, wanted)
        contested = lost_a_race or any(session.is_contested for session in found.values())
        way = _in_own_transaction if contested and not reads else _in_shared_commit
        try:
            outcome = way(service, found, work, worker)
        except LostRace:
            lost_a_race = True
        except Stale:
            pass
        else:
            if isinstance(outcome, AskanceError):
                raise outcome
            return outcome


class Stale(Exception):
    """A session, or rows that were added to it, must be loaded before any work is done on it."""


def _load(service: Service, session_ids: list[str]) -> Sessions:
    found = {}
    for session_id in session_ids:
        with suppress(NotFound):
            session = service.cache.session(session_id, partial(load, service))
            session.fetch_added_rows()
            found[session_id] = session
    return found


def _in_shared_commit(
    service: Service, found: Sessions, work: Callable[[Sessions], Result], worker: str | None
) -> Result | AskanceError:
    with _locked_in_turn(service, found):
        if in_step := [each for each in found.values() if not each.tail.is_ahead]:
            with service.store.read() as db:
                _catch_up(db, in_step, sessions.positions(db, [each.id for each in in_step]))
        if worker:
            with service.store.read() as db:
                studies.require_lease(db, list(found), worker)
        outcome = _attempt(service, found, work)
        appends = _take_unsaved(found)
        commit = service.committer.submit(appends) if appends else None
    if commit:
        service.committer.wait(commit)
    return outcome


def _in_own_transaction(
    service: Service, found: Sessions, work: Callable[[Sessions], Result], worker: str | None
) -> Result | AskanceError:
    """Where processes take turns on a session, each holds its row lock from reading to syncing.

    Losing a race costs a reload of the session, which would otherwise happen all the time.
    """
    with _locked(found):
        if appends := _take_unsaved(found):
            service.committer.wait(service.committer.submit(appends))
        try:
            with service.store.write() as db:
                _catch_up(db, found.values(), sessions.lock(db, list(found)))
                if worker:
                    studies.require_lease(db, list(found), worker)
                outcome = _attempt(service, found, work)
                commits.save(db, appends := _take_unsaved(found))
        except BaseException:
            for append in appends:
                append.tail.broken |= bool(append.records)
            raise
    return outcome


@contextmanager
def _locked_in_turn(service: Service, found: Sessions) -> Iterator[None]:
    """Whoever must wait for a slow session does so outside the turnstile."""
    with ExitStack() as held:
        held.enter_context(service.decisions.turn())
        if any(session.lock.locked() for session in found.values()):
            held.close()
        with _locked(found):
            yield


@contextmanager
def _locked(found: Sessions) -> Iterator[None]:
    """Sessions are locked in the order of their ids, so two callers cannot deadlock."""
    with ExitStack() as locks:
        for session in found.values():
            locks.enter_context(session.lock)
            session.learners.begin()
        yield


def _catch_up(db: Connection, some: Iterable[LoadedSession], positions: dict[str, int]) -> None:
    behind = [session for session in some if not session.catch_up(db, positions.get(session.id))]
    if behind:
        raise Stale


def _attempt(
    service: Service, found: Sessions, work: Callable[[Sessions], Result]
) -> Result | AskanceError:
    """A refusal is an outcome like any other: it too may rest on events that are not yet synced."""
    if any(session.stale for session in found.values()):
        raise Stale
    for session in found.values():
        service.cache.keep_session(session)
    try:
        outcome = work(found)
        for session in found.values():
            if session.unsaved:
                session.run(weighing.reweigh(session.guard))
                session.run(deciding.settle(session.guard, session.readings))
        return outcome
    except AskanceError as refusal:
        return refusal
    except BaseException:
        for session in found.values():
            session.tail.broken |= bool(session.unsaved)
        raise


def _take_unsaved(found: Sessions) -> list[Append]:
    return [append for session in found.values() if (append := session.take_unsaved())]
