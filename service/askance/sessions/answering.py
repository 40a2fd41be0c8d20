"""Recording answers: any number, across sessions, with one commit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from askance.accounts.callers import Caller
from askance.errors import AskanceError, Conflict, InvalidInput
from askance.quality.guard import reviewing
from askance.schemas.queries import Answer, Receipt
from askance.service import Service
from askance.sessions import asking, journal
from askance.sessions.purposes import PURPOSES
from askance.sessions.queries import find, receipt, session_of
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Answered, Decision, Disagreed, Skipped
from askance.state.query_record import QueryRecord

FORMS = (
    'Send {"agree": true}, {"agree": false, "label": "..."}, {"agree": false}, {"label": "..."} '
    'or {"skip": true}.'
)


@dataclass
class AnswerOutcome:
    """What became of one answer. It has both if it was stored, but its `next` failed."""

    receipt: Receipt | None = None
    error: AskanceError | None = None
    next_for: asking.Seat | None = None


def answer(service: Service, query_id: str, given: Answer, caller: Caller) -> Receipt:
    (outcome,) = record(service, [(query_id, given)], caller)
    if outcome.error is not None:
        raise outcome.error
    assert outcome.receipt is not None
    return outcome.receipt


def record(
    service: Service, answers: Sequence[tuple[str, Answer]], caller: Caller
) -> list[AnswerOutcome]:
    """Store the answers in order, then work out `next` for those that ask for it."""

    def attempt(found: journal.Sessions, query_id: str, given: Answer) -> AnswerOutcome:
        try:
            session, query = find(found, query_id, caller)
            stored = receipt(session, session.run(take(session, query, given, caller)))
        except AskanceError as error:
            return AnswerOutcome(error=error)
        return AnswerOutcome(
            stored, None, (session.id, query.issued.annotator) if given.next else None
        )

    def work(found: journal.Sessions) -> tuple[list[AnswerOutcome], asking.Dealt]:
        outcomes = [attempt(found, query_id, given) for query_id, given in answers]
        seats = dict.fromkeys(each.next_for for each in outcomes if each.next_for)
        return outcomes, asking.deal_each(found, seats, caller)

    named = [caller.session_id] if caller.session_id else [session_of(q) for q, _ in answers]
    outcomes, dealt = journal.together(service, named, work, worker=caller.worker)
    upcoming = asking.finish(service, dealt, caller)
    for outcome in outcomes:
        if outcome.receipt and outcome.next_for:
            if isinstance(offer := upcoming[outcome.next_for], AskanceError):
                outcome.error = type(offer)(f"The answer was stored, but `next` failed. {offer}")
            else:
                outcome.receipt.next = offer
    return outcomes


def take(
    session: LoadedSession, query: QueryRecord, given: Answer, caller: Caller
) -> Decision[QueryRecord]:
    """Record one answer, and return the query that holds it."""
    if given.suggestion_hidden:
        caller.require_owner("`suggestion_hidden`")
    annotator = caller.acting_as(given.annotator) or query.annotator
    label, note = label_of(session, query, given), given.note or None
    if not query.is_open and annotator != query.annotator:
        query = yield from sibling(session, query, annotator)
    if not query.is_open:
        check_repeat(session, query, given, label)
    elif given.skip:
        yield Skipped(query.number, annotator, given.seconds, note)
        yield from session.state.finish_if_done()
    elif label is not None:
        disagreed = given.agree is False or (query.state == "awaiting_label" and not given.agree)
        details = disagreed, given.suggestion_hidden, given.seconds, note
        session.learners.before_answer()
        yield reviewing.staked(session.guard, Answered(query.number, annotator, label, *details))
        yield from reviewing.review(session.guard, query)
        yield from PURPOSES[query.issued.purpose].take(session, query)
        yield from session.state.finish_if_done()
    elif query.state == "open":
        yield Disagreed(query.number)
    return query


def label_of(session: LoadedSession, query: QueryRecord, given: Answer) -> int | None:
    """The class that an answer gives; None for a skip, or for the first of two steps."""
    if given.skip == (given.agree is not None or given.label is not None):
        problem = "A skip takes no `agree` or `label`." if given.skip else "The answer is empty."
        raise InvalidInput(f"{problem} {FORMS}")
    suggestion = query.issued.suggestion
    if given.agree is not None and (suggestion is None or given.suggestion_hidden):
        raise InvalidInput('No suggestion was shown to agree with. Send {"label": "..."} alone.')
    label = None if given.label is None else session.state.classes.code(given.label)
    if given.agree and label not in (None, suggestion):
        raise InvalidInput(
            f'`agree` is true, but "{given.label}" is not the suggestion. Send one or the other.'
        )
    return suggestion if given.agree else label


def sibling(session: LoadedSession, query: QueryRecord, annotator: str) -> Decision[QueryRecord]:
    """A query of their own for a second person who was shown the same one by another tool."""
    if (query.number, annotator) not in session.state.siblings:
        yield replace(query.issued, annotator=annotator, shares=query.number, repeats=None)
    return session.state.siblings[query.number, annotator]


def check_repeat(
    session: LoadedSession, query: QueryRecord, given: Answer, label: int | None
) -> None:
    """A closed query takes only the answer that it already has."""
    path = f"/v1/queries/{session.query_id(query.number)}"
    if query.state == "undone":
        raise Conflict("This query was undone and is closed. Ask for the next one.")
    if query.vote is None:
        if not given.skip:
            raise Conflict(f"This query was skipped. POST {path}/undo with `ask_again` reopens it.")
        return
    repeats_first_step = label is None and not given.skip and query.disagreed
    if label != query.vote.label and not repeats_first_step:
        stored = session.state.classes.names[query.vote.label]
        raise Conflict(f'This query was answered "{stored}". POST {path}/revise changes that.')
