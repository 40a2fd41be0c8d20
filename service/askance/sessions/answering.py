"""Recording answers: any number, across sessions, with one commit."""

from collections.abc import Sequence
from dataclasses import replace

from askance.errors import AskanceError, Conflict, InvalidInput
from askance.schemas.queries import Answer, Next, Receipt
from askance.sessions import asking, guarding
from askance.sessions.access import Caller
from askance.sessions.queries import find, receipt, session_of
from askance.sessions.runtime.journal import Lives
from askance.sessions.runtime.learners import NotReady
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.asked import Asked
from askance.sessions.state.events import Answered, Disagreed, Skipped

Outcome = Receipt | AskanceError

FORMS = (
    'Send {"agree": true}, {"agree": false, "label": "..."}, {"agree": false}, {"label": "..."} '
    'or {"skip": true}.'
)


def answer(service: Service, query_id: str, given: Answer, caller: Caller) -> Receipt:
    (outcome,) = record(service, [(query_id, given)], caller)
    if isinstance(outcome, AskanceError):
        raise outcome
    return outcome


def record(
    service: Service, answers: Sequence[tuple[str, Answer]], caller: Caller
) -> list[Outcome]:
    """Store the answers in order, then work out `next` for those that ask for it."""
    outcomes: list[Outcome] = []
    wanting: dict[tuple[str, str], list[Receipt]] = {}

    def work(lives: Lives) -> None:
        # The journal runs this again if a `next` has to wait for a fit.
        if not outcomes:
            outcomes.extend(attempt(lives, query_id, given) for query_id, given in answers)
        waits = {}
        for session_id, holder in list(wanting):
            # Once one holder waits, so do the session's later ones, or the clock would order them.
            if session_id in lives and session_id not in waits:
                try:
                    upcoming = asking.deal(lives[session_id], holder, caller)
                    share(upcoming, wanting.pop((session_id, holder)))
                except NotReady as pending:
                    waits[session_id] = pending.wait
        if waits:
            raise NotReady(lambda: [wait() for wait in waits.values()])

    def attempt(lives: Lives, query_id: str, given: Answer) -> Outcome:
        try:
            live, query = find(lives, query_id, caller)
            reply = receipt(live, take(live, query, given, caller))
        except AskanceError as error:
            return error
        if given.next:
            wanting.setdefault((live.id, query.issued.annotator), []).append(reply)
        return reply

    named = {session_of(query_id) for query_id, _ in answers}
    service.journal.write_many(named if caller.session_id is None else [caller.session_id], work)
    return outcomes


def share(upcoming: Next, receipts: list[Receipt]) -> None:
    for reply in receipts:
        reply.next = upcoming


def take(live: Live, query: Asked, given: Answer, caller: Caller) -> Asked:
    """Record one answer, and return the query that holds it."""
    if given.suggestion_hidden:
        caller.require_owner("`suggestion_hidden`")
    annotator = caller.acting_as(given.annotator) or query.annotator
    label = label_of(live, query, given)
    if not query.is_open and annotator != query.annotator:
        query = sibling(live, query, annotator)
    if not query.is_open:
        check_repeat(live, query, given, label)
    elif given.skip:
        live.emit(Skipped(query.number, annotator, given.seconds, given.note or None))
    elif label is not None:
        disagreed = given.agree is False or (query.state == "awaiting_label" and not given.agree)
        details = given.suggestion_hidden, given.seconds, given.note or None
        live.learners.before_answer()
        live.emit(Answered(query.number, annotator, label, disagreed, *details))
        guarding.review(live, query)
        live.announce_finish()
    elif query.state == "open":
        live.emit(Disagreed(query.number))
    return query


def label_of(live: Live, query: Asked, given: Answer) -> int | None:
    """The class that an answer gives; None for a skip, or for the first of two steps."""
    if given.skip == (given.agree is not None or given.label is not None):
        problem = "A skip takes no `agree` or `label`." if given.skip else "The answer is empty."
        raise InvalidInput(f"{problem} {FORMS}")
    suggestion = query.issued.suggestion
    if given.agree is not None and (suggestion is None or given.suggestion_hidden):
        raise InvalidInput('No suggestion was shown to agree with. Send {"label": "..."} alone.')
    label = None if given.label is None else live.ledger.classes.code(given.label)
    if given.agree and label not in (None, suggestion):
        raise InvalidInput(
            f'`agree` is true, but "{given.label}" is not the suggestion. Send one or the other.'
        )
    return suggestion if given.agree else label


def sibling(live: Live, query: Asked, annotator: str) -> Asked:
    """A query of their own for a second person who was shown the same one by another tool."""
    if (query.number, annotator) not in live.ledger.siblings:
        live.emit(replace(query.issued, annotator=annotator, shares=query.number, repeats=None))
    return live.ledger.siblings[query.number, annotator]


def check_repeat(live: Live, query: Asked, given: Answer, label: int | None) -> None:
    """A closed query takes only the answer that it already has."""
    path = f"/v1/queries/{live.query_id(query.number)}"
    if query.state == "undone":
        raise Conflict("This query was undone and is closed. Ask for the next one.")
    if query.vote is None:
        if not given.skip:
            raise Conflict(f"This query was skipped. POST {path}/undo with `ask_again` reopens it.")
        return
    repeats_first_step = label is None and not given.skip and query.disagreed
    if label != query.vote.label and not repeats_first_step:
        stored = live.ledger.classes.names[query.vote.label]
        raise Conflict(f'This query was answered "{stored}". POST {path}/revise changes that.')
