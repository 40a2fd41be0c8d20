"""Rows that the owner chooses for an annotator: queueing them, and taking them back."""

import time

from askance.accounts.callers import Caller
from askance.errors import Conflict, listed
from askance.jobs import Wait
from askance.schemas.queries import Next
from askance.service import Service
from askance.sessions import journal
from askance.sessions.dealing import issue
from askance.sessions.purposes import Turn
from askance.sessions.runtime.loaded import LoadedSession
from askance.sessions.showing import offer
from askance.state.events import Decision, Expired, QueueCleared, Queued, Renewed
from askance.state.session import SessionState


def queue(
    service: Service, session_id: str, annotator: str, row_ids: list[str], caller: Caller
) -> Next:
    """All or nothing. The reply has a query for each row, in the order given."""
    corpus = journal.read(service, session_id, lambda session: session.state.corpus)
    rows = list(dict.fromkeys(corpus.rows_of(row_ids).tolist()))

    def work(session: LoadedSession) -> Decision[Next | Wait]:
        return deal_chosen(session, annotator, rows, caller)

    while isinstance(outcome := journal.decide(service, session_id, work), Wait):
        outcome.until_ready()
    return outcome


def deal_chosen(
    session: LoadedSession, annotator: str, rows: list[int], caller: Caller
) -> Decision[Next | Wait]:
    """A row that they hold already keeps its query, so the same call twice is one call."""
    state, now, wanted = session.state, time.time(), set(rows)
    leases = state.pool.leases
    held = {q.row: q for q in leases.values() if q.annotator == annotator and q.row in wanted}
    kept = [query.number for query in held.values()]
    lapsed = sorted({number for number, q in leases.items() if q.expires <= now} - set(kept))
    missing = [row for row in rows if row not in held]
    check_may_ask(state, annotator, rows)
    check_budget(state, len(missing), freed=len(lapsed))
    if lapsed:
        yield Expired(lapsed)
    expires = now + state.settings.lease_seconds
    if missing:
        new = yield from issue(Turn(session, annotator, len(missing), missing), expires)
        if isinstance(new, Wait):
            return new
        held |= {query.row: query for query in new}
    if kept:
        yield Renewed(kept, expires)
    if state.queues.of(annotator)[: len(rows)] != rows:
        yield Queued(annotator, rows)
    return offer(session, annotator, [held[row] for row in rows], caller)


def check_may_ask(state: SessionState, annotator: str, rows: list[int]) -> None:
    if state.settings.paused:
        raise Conflict("The session is paused, so nothing was queued. Resume it first.")
    if state.standing(annotator) == "held":
        raise Conflict(f'"{annotator}" is on hold, so nothing was queued. Release them first.')
    answered = {query.row for query in state.answered.values() if query.annotator == annotator}
    if done := [row for row in rows if row in answered or state.labels.imported(row, annotator)]:
        row_ids = listed([state.corpus.row_id(row) for row in done], 10)
        raise Conflict(
            f'"{annotator}" has already answered these rows: {row_ids}. Nothing was queued. '
            "Leave them out, or choose someone else."
        )


def check_budget(state: SessionState, queries: int, freed: int) -> None:
    if (budget := state.settings.budget) is None:
        return
    room = max(0, budget - state.answers - len(state.pool.leases) + freed)
    if queries > room:
        raise Conflict(
            f"The budget has room for {room} more, and this takes {queries}. Nothing was queued. "
            "Raise the budget, or choose fewer rows."
        )


def clear(service: Service, session_id: str, annotator: str) -> None:
    """An answer that is on its way is still kept, like any that comes after its lease."""

    def work(session: LoadedSession) -> Decision[None]:
        state = session.state
        if not (rows := set(state.queues.of(annotator))):
            return
        yield QueueCleared(annotator)
        theirs = (query for query in state.pool.leases.values() if query.annotator == annotator)
        if leased := [query.number for query in theirs if query.row in rows]:
            yield Expired(leased)
        yield from state.finish_if_done()

    journal.decide(service, session_id, work)
