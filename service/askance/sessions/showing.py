"""Queries as an annotator sees them: nothing here tells why a row is asked."""

from collections.abc import Sequence
from datetime import UTC, datetime

from askance.accounts.callers import Caller
from askance.schemas.queries import Next, Query, Reason
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.query_record import QueryRecord


def stopped(
    session: LoadedSession,
    annotator: str,
    caller: Caller,
    reason: Reason,
    retry_after: float | None = None,
) -> Next:
    """The reply with no query, whose counts are exact."""
    reply = offer(session, annotator, [], caller)
    reply.reason, reply.retry_after = reason, retry_after
    reply.remaining = session.state.remaining
    reply.yours_left = session.state.left_for(annotator)
    return reply


def offer(
    session: LoadedSession, annotator: str, queries: Sequence[QueryRecord], caller: Caller
) -> Next:
    state = session.state
    answers, remaining = state.answers_by[annotator], state.remaining
    return Next(
        queries=show(session, queries, caller),
        classes=state.settings.classes,
        guide_version=state.guide_version,
        remaining=max(remaining - state.displaced, min(remaining, 1)),
        yours_left=max(state.left_for(annotator) - state.recent_checks[annotator], 1),
        has_goal=state.settings.goal is not None,
        answers_needed=session.countdown.left(session.readings),
        finished=state.finished,
        reason=None,
        retry_after=None,
        answers=answers,
        budget_left=state.budget_left,
        notice=None if answers and annotator not in state.untold else state.settings.notice,
    )


def show(session: LoadedSession, queries: Sequence[QueryRecord], caller: Caller) -> list[Query]:
    """An annotator's key gets neither an id nor an identifier that would give something away."""
    corpus, classes, is_owner = session.state.corpus, session.state.classes, caller.role == "owner"
    records = corpus.table.records([query.row for query in queries])
    if not is_owner and (hidden := session.aliases.hidden):
        records = [{name: row[name] for name in row if name not in hidden} for row in records]
    names = [session.aliases.row_name(query.row) for query in queries]
    return [
        Query(
            id=session.query_id(query.number),
            row_id=corpus.row_id(query.row) if is_owner else name,
            row_name=name,
            values=values,
            suggestion=classes.name(query.issued.suggestion),
            confidence=query.issued.confidence,
            state=query.state,
            expires_at=datetime.fromtimestamp(query.expires, UTC),
            label=classes.names[query.vote.label] if query.vote else None,
            note=None if query.state == "undone" else query.note,
        )
        for query, name, values in zip(queries, names, records, strict=True)
    ]
