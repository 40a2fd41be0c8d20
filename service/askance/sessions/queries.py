"""Finding a query, and taking back or revising its answer."""

import time
from dataclasses import replace

from askance.errors import Conflict, Forbidden, NotFound
from askance.schemas.base import Page
from askance.schemas.queries import Query, Receipt, Revision, Undo
from askance.sessions import asking, guarding, showing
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
        return showing.show(live, [query], caller)[0]

    caller.require_session(session_of(query_id))
    return service.journal.read(session_of(query_id), look)


def page(
    service: Service, session_id: str, annotator: str | None, paging: Paging, caller: Caller
) -> Page[Query]:
    caller.require_session(session_id)
    name = caller.acting_as(annotator)

    def look(live: Live) -> Page[Query]:
        theirs = [query for query in live.ledger.queries if name in (None, query.annotator)]
        return paging.cut(theirs, lambda some: showing.show(live, some, caller))

    return service.journal.read(session_id, look)


def undo(service: Service, query_id: str, request: Undo, caller: Caller) -> Receipt:
    """Take an answer or a skip back. The query is closed, so a late retry cannot reverse this."""

    def work(lives: Lives) -> Receipt:
        live, query = find(lives, query_id, caller)
        repeats = live.ledger.repeats
        if query.is_open:
            raise Conflict("This query has no answer to undo. Answer it, or skip it.")
        if query.state != "undone" or (request.ask_again and query.number not in repeats):
            check_may_change(live, query)
        if request.ask_again and query.number not in repeats:
            check_may_ask_again(live, query)
        if query.state != "undone":
            live.emit(Undone(query.number))
        reply = receipt(live, query)
        if request.ask_again:
            again = repeats.get(query.number) or ask_again(live, query)
            reply.next = (
                showing.offer(live, again.annotator, [again], caller)
                if again.is_open
                else asking.deal(live, query.issued.annotator, caller)
            )
        return reply

    return service.journal.write_many([session_of(query_id)], work)


def check_may_change(live: Live, query: Asked) -> None:
    if live.ledger.standing(query.annotator) == "held":
        raise Conflict(
            f'"{query.annotator}" is on hold, so their answers cannot be changed or taken back. '
            "The owner can release them, or settle the row."
        )


def check_may_ask_again(live: Live, query: Asked) -> None:
    """An answer's own place in the budget pays for asking again, but a skip has none."""
    # In another tool the new answer has been given already, and a person's work is kept.
    from_a_tool = query.annotator != query.issued.annotator or query.issued.shares is not None
    if query.vote is None and live.ledger.budget_left == 0 and not from_a_tool:
        raise Conflict("The budget is spent, so this row cannot be asked again. Nothing changed.")


def ask_again(live: Live, query: Asked) -> Asked:
    """Lease the row once more, as it was shown, unless they no longer get suggestions."""
    ledger = live.ledger
    expires = time.time() + ledger.settings.lease_seconds
    again = replace(query.issued, expires=expires, repeats=query.number)
    if not asking.sees_suggestions(ledger, query.issued.annotator):
        again.suggestion = again.confidence = None
    live.emit(again)
    return ledger.repeats[query.number]


def revise(service: Service, query_id: str, request: Revision, caller: Caller) -> Receipt:
    def work(lives: Lives) -> Receipt:
        live, query = find(lives, query_id, caller)
        label = live.ledger.classes.code(request.label)
        if query.vote is None:
            raise Conflict(
                f"This query is {query.state.replace('_', ' ')}, so it has no label to revise. "
                "Answer an open query; undo a skipped one with `ask_again`."
            )
        note = query.note if request.note is None else request.note or None
        relabels = label != query.vote.label
        if relabels or note != query.note:
            check_may_change(live, query)
            live.emit(Revised(query.number, label, note))
        if relabels:
            guarding.review_revision(live, query)
        return receipt(live, query)

    return service.journal.write_many([session_of(query_id)], work)
