"""Finding a query, and taking back or revising its answer."""

import time
from dataclasses import replace

from askance.errors import Conflict, Forbidden, NotFound
from askance.schemas.base import Page
from askance.schemas.queries import Query, Receipt, Revision, Undo
from askance.sessions import asking
from askance.sessions.access import Caller
from askance.sessions.runtime.journal import Lives
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.asked import Asked
from askance.sessions.state.events import Revised, Undone
from askance.store.paging import Paging


def session_of(query_id: str) -> str:
    """A query's id is its session's id and its number there."""
    return query_id.rpartition("-")[0]


def find(lives: Lives, query_id: str, caller: Caller) -> tuple[Live, Asked]:
    session_id, _, number = query_id.rpartition("-")
    caller.require_session(session_id)
    live = lives.get(session_id)
    is_number = number.isascii() and number.isdigit() and len(number) < 12
    if live is None or not is_number or int(number) >= len(live.ledger.queries):
        raise NotFound(f'There is no query "{query_id}". Use an `id` from the reply of /next.')
    query = live.ledger.queries[int(number)]
    if caller.annotator not in (None, query.annotator):
        raise Forbidden("That query is another annotator's. Use an `id` from your own /next.")
    return live, query


def receipt(live: Live, query: Asked) -> Receipt:
    label = live.ledger.classes.names[query.vote.label] if query.vote else None
    return Receipt(query_id=live.query_id(query.number), state=query.state, label=label)


def get(service: Service, query_id: str, caller: Caller) -> Query:
    def look(live: Live) -> Query:
        _, query = find({live.id: live}, query_id, caller)
        return asking.show(live, [query])[0]

    caller.require_session(session_of(query_id))
    return service.journal.read(session_of(query_id), look)


def page(
    service: Service, session_id: str, annotator: str | None, paging: Paging, caller: Caller
) -> Page[Query]:
    caller.require_session(session_id)
    name = caller.acting_as(annotator)
    live, queries = service.journal.read(session_id, lambda live: (live, live.ledger.queries[:]))
    theirs = [query for query in queries if name in (None, query.annotator)]
    return paging.cut(theirs, lambda some: asking.show(live, some))


def undo(service: Service, query_id: str, request: Undo, caller: Caller) -> Receipt:
    """Take an answer or a skip back. The query is closed, so a late retry cannot reverse this."""

    def work(lives: Lives) -> Receipt:
        live, query = find(lives, query_id, caller)
        if query.is_open:
            raise Conflict("This query has no answer to undo. Answer it, or skip it.")
        if query.state != "undone":
            live.emit(Undone(query.number))
        reply = receipt(live, query)
        if request.ask_again:
            again = ask_again(live, query)
            reply.next = (
                asking.offer(live, again.annotator, [again])
                if again is not None and again.is_open
                else asking.deal(live, query.issued.annotator)
            )
        return reply

    return service.journal.write_many([session_of(query_id)], work)


def ask_again(live: Live, query: Asked) -> Asked | None:
    """Lease the row once more, as it was shown, unless someone has taken its place meanwhile."""
    ledger = live.ledger
    may_ask = ledger.standing(query.annotator) != "held" and ledger.budget_left != 0
    has_room = may_ask and ledger.pool.has_room(query.row)
    # In another tool the new answer has been given already, and a person's work is kept.
    from_a_tool = query.annotator != query.issued.annotator or query.issued.shares is not None
    if query.number not in ledger.repeats and (has_room or from_a_tool):
        expires = time.time() + ledger.settings.lease_seconds
        live.emit(replace(query.issued, expires=expires, repeats=query.number))
    return ledger.repeats.get(query.number)


def revise(service: Service, query_id: str, request: Revision, caller: Caller) -> Receipt:
    def work(lives: Lives) -> Receipt:
        live, query = find(lives, query_id, caller)
        label = live.ledger.classes.code(request.label)
        if query.vote is None:
            raise Conflict(
                f"This query is {query.state.replace('_', ' ')}, so it has no label to revise. "
                "Answer an open query; undo a skipped one with `ask_again`."
            )
        note = query.vote.note if request.note is None else request.note
        if (label, note) != (query.vote.label, query.vote.note):
            live.emit(Revised(query.number, label, note))
        return receipt(live, query)

    return service.journal.write_many([session_of(query_id)], work)
