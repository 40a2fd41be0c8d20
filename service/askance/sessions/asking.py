"""The next queries for an annotator."""

import time
from collections.abc import Iterable
from functools import partial

from askance.accounts.callers import Caller
from askance.errors import AskanceError, InvalidInput
from askance.jobs import Wait
from askance.quality import weighing
from askance.quality.goal import deciding
from askance.schemas.queries import Ask, Next, Reason
from askance.service import Service
from askance.sessions import journal, queueing
from askance.sessions.dealing import issue
from askance.sessions.purposes import Turn
from askance.sessions.runtime.loaded import LoadedSession
from askance.sessions.showing import offer, stopped
from askance.state.events import Decision, Expired, Renewed
from askance.state.query_record import QueryRecord
from askance.state.session import SessionState
from askance.store import sessions

LONGEST_RETRY = 10.0

Seat = tuple[str, str]
"""A session's id and an annotator."""
Dealt = dict[Seat, Next | AskanceError | Wait]


def ask(service: Service, session_id: str, request: Ask, caller: Caller) -> Next:
    caller.require_session(session_id)
    annotator = caller.acting_as(request.annotator)
    if annotator is None:
        raise InvalidInput('Say who will answer: send {"annotator": "a name"}.')
    if request.row_ids is not None:
        caller.require_owner("`row_ids`")
        return queueing.queue(service, session_id, annotator, request.row_ids, caller)
    return next_for(service, session_id, annotator, caller, request.count)


def next_for(
    service: Service, session_id: str, annotator: str, caller: Caller, count: int = 1
) -> Next:
    seat = session_id, annotator
    work = partial(deal_each, seats=[seat], caller=caller, count=count)
    dealt = journal.together(service, [session_id], work, worker=caller.worker)
    outcome = finish(service, dealt, caller, count)[seat]
    if isinstance(outcome, AskanceError):
        raise outcome
    return outcome


def deal_each(
    found: journal.Sessions, seats: Iterable[Seat], caller: Caller, count: int = 1
) -> Dealt:
    """Once one seat must wait, so do its session's later ones, or the clock would order them."""
    dealt: Dealt = {}
    waits: dict[str, Wait] = {}
    for session_id, annotator in seats:
        try:
            if (session := found.get(session_id)) is None:
                raise sessions.missing(session_id)
            outcome = waits.get(session_id) or session.run(deal(session, annotator, caller, count))
        except AskanceError as error:
            dealt[session_id, annotator] = error
        else:
            dealt[session_id, annotator] = outcome
            if isinstance(outcome, Wait):
                waits[session_id] = outcome
    return dealt


def finish(
    service: Service, dealt: Dealt, caller: Caller, count: int = 1
) -> dict[Seat, Next | AskanceError]:
    """Wait for the models that were not ready, with no lock held, and deal to those seats."""
    while True:
        waiting = []
        for seat, outcome in dealt.items():
            if isinstance(outcome, Wait):
                try:
                    outcome.until_ready()
                    waiting.append(seat)
                except AskanceError as error:
                    dealt[seat] = error
        if not waiting:
            return {seat: each for seat, each in dealt.items() if not isinstance(each, Wait)}
        work = partial(deal_each, seats=waiting, caller=caller, count=count)
        named = (session_id for session_id, _ in waiting)
        dealt |= journal.together(service, named, work, worker=caller.worker)


def deal(
    session: LoadedSession, annotator: str, caller: Caller, count: int
) -> Decision[Next | Wait]:
    """Renew the annotator's open queries, and lease new ones up to `count`."""
    state, now = session.state, time.time()
    if state.settings.paused:
        return stopped(session, annotator, caller, "paused", LONGEST_RETRY)
    if state.standing(annotator) == "held":
        return stopped(session, annotator, caller, "annotator_held", LONGEST_RETRY)
    if state.goal.audit:  # The answer that came with this call may have been the last one needed.
        yield from weighing.reweigh(session.guard)
        yield from deciding.settle(session.guard, session.readings)
    kept = open_queries(state, annotator)[:count]
    overdue = [n for n, query in state.pool.leases.items() if query.expires <= now]
    if lapsed := sorted(set(overdue) - {query.number for query in kept}):
        yield Expired(lapsed)
    room = count - len(kept)
    if state.budget_left is not None:
        room = min(room, state.budget_left)
    if state.goal.certificate:
        room = min(room, len(state.queues.waiting(annotator)))
    expires = now + state.settings.lease_seconds
    new: list[QueryRecord] | Wait = []
    if room:
        turn = Turn(session, annotator, room, state.queues.waiting(annotator))
        new = yield from issue(turn, expires)
    if isinstance(new, Wait):
        return new
    if kept:
        yield Renewed([query.number for query in kept], expires)
    if not kept and not new:
        return nothing_left(session, annotator, caller, now)
    return offer(session, annotator, kept + new, caller)


def open_queries(state: SessionState, annotator: str) -> list[QueryRecord]:
    """One that was just undone comes first, then the rows that the owner chose, then the rest."""
    theirs = [query for query in state.pool.leases.values() if query.annotator == annotator]
    places = {row: place for place, row in enumerate(state.queues.of(annotator))}
    return sorted(theirs, key=lambda q: (q.issued.repeats is None, places.get(q.row, len(places))))


def nothing_left(session: LoadedSession, annotator: str, caller: Caller, now: float) -> Next:
    state = session.state
    if state.goal.certificate:
        return stopped(session, annotator, caller, "goal_met")
    if state.budget_spent:
        return stopped(session, annotator, caller, "budget_spent")
    out_of_budget = state.budget_left == 0
    reason: Reason = "budget_spent" if out_of_budget else "all_leased"
    any_will_do = out_of_budget or state.settings.goal
    leases = state.pool.leases.values() if any_will_do else state.pool.may_return(annotator)
    if not leases and deciding.awaits_others(session.state, session.readings, annotator):
        return stopped(session, annotator, caller, "all_leased", LONGEST_RETRY)
    if not leases:
        return stopped(session, annotator, caller, "pool_empty")
    soonest = min(query.expires for query in leases) - now
    retry_after = round(min(max(soonest, 0.1), LONGEST_RETRY), 1)
    return stopped(session, annotator, caller, reason, retry_after)
