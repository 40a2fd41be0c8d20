"""Finding a query, and taking back or revising its answer."""

import time
from dataclasses import replace

from askance.accounts.callers import Caller
from askance.errors import Conflict, Forbidden, NotFound
from askance.quality.guard import reviewing
from askance.schemas.base import Page
from askance.schemas.queries import Query, Receipt, Revision, Undo
from askance.service import Service
from askance.sessions import asking, journal, showing
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Decision, Issued, Revised, Undone
from askance.state.query_record import QueryRecord
from askance.store.paging import Paging


def session_of(query_id: str) -> str:
    """A query's id is its session's id and its number there."""
    return query_id.rpartition("-")[0]


def find(
    found: journal.Sessions, query_id: str, caller: Caller
) -> tuple[LoadedSession, QueryRecord]:
    session_id, _, number = query_id.rpartition("-")
    caller.require_session(session_id)
    session = found.get(session_id)
    is_number = number.isascii() and number.isdigit() and len(number) < 12
    if session is None or not is_number or int(number) >= len(session.state.queries):
        raise NotFound(f'There is no query "{query_id}". Use an `id` from the reply of /next.')
    query = session.state.queries[int(number)]
    if caller.annotator not in (None, query.annotator):
        raise Forbidden("That query is another annotator's. Use an `id` from your own /next.")
    return session, query


def receipt(session: LoadedSession, query: QueryRecord) -> Receipt:
    label = session.state.classes.names[query.vote.label] if query.vote else None
    return Receipt(query_id=session.query_id(query.number), state=query.state, label=label)


def get(service: Service, query_id: str, caller: Caller) -> Query:
    def look(session: LoadedSession) -> Query:
        _, query = find({session.id: session}, query_id, caller)
        return showing.show(session, [query], caller)[0]

    caller.require_session(session_of(query_id))
    return journal.read(service, session_of(query_id), look)


def page(
    service: Service, session_id: str, annotator: str | None, paging: Paging, caller: Caller
) -> Page[Query]:
    caller.require_session(session_id)
    name = caller.acting_as(annotator)

    def look(session: LoadedSession) -> Page[Query]:
        theirs = [query for query in session.state.queries if name in (None, query.annotator)]
        return paging.cut(theirs, lambda some: showing.show(session, some, caller))

    return journal.read(service, session_id, look)


def undo(service: Service, query_id: str, request: Undo, caller: Caller) -> Receipt:
    """Take an answer or a skip back. The query is closed, so a late retry cannot reverse this."""

    def work(found: journal.Sessions) -> tuple[Receipt, str]:
        session, query = find(found, query_id, caller)
        return session.run(take_back(session, query, request, caller)), query.issued.annotator

    reply, holder = journal.together(service, [session_of(query_id)], work)
    if request.ask_again and reply.next is None:  # A retry, whose row has been answered since.
        reply.next = asking.next_for(service, session_of(query_id), holder, caller)
    return reply


def take_back(
    session: LoadedSession, query: QueryRecord, request: Undo, caller: Caller
) -> Decision[Receipt]:
    if query.is_open:
        raise Conflict("This query has no answer to undo. Answer it, or skip it.")
    asks_again = request.ask_again and query.number not in session.state.repeats
    if query.state != "undone" or asks_again:
        check_may_change(session, query)
    if asks_again:
        check_may_ask_again(session, query)
    if query.state != "undone":
        yield Undone(query.number)
    if asks_again:
        yield asked_again(session, query)
    reply = receipt(session, query)
    if request.ask_again and (again := session.state.repeats[query.number]).is_open:
        reply.next = showing.offer(session, again.annotator, [again], caller)
    return reply


def check_may_change(session: LoadedSession, query: QueryRecord) -> None:
    if session.state.standing(query.annotator) == "held":
        raise Conflict(
            f'"{query.annotator}" is on hold, so their answers cannot be changed or taken back. '
            "The owner can release them, or settle the row."
        )


def check_may_ask_again(session: LoadedSession, query: QueryRecord) -> None:
    """An answer's own place in the budget pays for asking again, but a skip has none."""
    # In another tool the new answer has been given already, and a person's work is kept.
    from_a_tool = query.annotator != query.issued.annotator or query.issued.shares is not None
    if query.vote is None and session.state.budget_left == 0 and not from_a_tool:
        raise Conflict("The budget is spent, so this row cannot be asked again. Nothing changed.")


def asked_again(session: LoadedSession, query: QueryRecord) -> Issued:
    """The row once more, as it was shown, unless they no longer get suggestions."""
    expires = time.time() + session.state.settings.lease_seconds
    again = replace(query.issued, expires=expires, repeats=query.number)
    if session.state.standing(query.issued.annotator) != "active":
        again.suggestion = again.confidence = None
    return again


def revise(service: Service, query_id: str, request: Revision, caller: Caller) -> Receipt:
    def work(found: journal.Sessions) -> Receipt:
        session, query = find(found, query_id, caller)
        return session.run(relabel(session, query, request))

    return journal.together(service, [session_of(query_id)], work)


def relabel(session: LoadedSession, query: QueryRecord, request: Revision) -> Decision[Receipt]:
    label = session.state.classes.code(request.label)
    if query.vote is None:
        raise Conflict(
            f"This query is {query.state.replace('_', ' ')}, so it has no label to revise. "
            "Answer an open query; undo a skipped one with `ask_again`."
        )
    note = query.note if request.note is None else request.note or None
    relabels = label != query.vote.label
    if relabels or note != query.note:
        check_may_change(session, query)
        yield Revised(query.number, label, note)
    if relabels:
        yield from reviewing.review_revision(session.guard, query)
    return receipt(session, query)
