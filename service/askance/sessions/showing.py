"""Queries as an annotator sees them: nothing here tells why a row is asked."""

from collections.abc import Sequence
from datetime import UTC, datetime

from askance.schemas.queries import Next, Query, Reason
from askance.sessions import guarding
from askance.sessions.access import Caller
from askance.sessions.runtime.live import Live
from askance.sessions.state.asked import Asked


def stopped(
    live: Live, annotator: str, caller: Caller, reason: Reason, retry_after: float | None = None
) -> Next:
    """The reply with no query, whose counts are exact."""
    reply = offer(live, annotator, [], caller)
    reply.reason, reply.retry_after = reason, retry_after
    reply.remaining = live.ledger.pool.remaining
    reply.yours_left = live.ledger.pool.left_for(annotator)
    return reply


def offer(live: Live, annotator: str, queries: Sequence[Asked], caller: Caller) -> Next:
    ledger = live.ledger
    answers, remaining = ledger.answers_by[annotator], ledger.pool.remaining
    return Next(
        queries=show(live, queries, caller),
        classes=ledger.settings.classes,
        guide_version=ledger.guide_version,
        remaining=max(remaining - ledger.displaced, min(remaining, 1)),
        yours_left=max(ledger.pool.left_for(annotator) - ledger.recent_checks[annotator], 1),
        finished=ledger.finished,
        reason=None,
        retry_after=None,
        answers=answers,
        budget_left=ledger.budget_left,
        notice=None if answers else guarding.notice(ledger.settings),
    )


def show(live: Live, queries: Sequence[Asked], caller: Caller) -> list[Query]:
    """An annotator's key gets neither an id nor an identifier that would give something away."""
    corpus, classes, is_owner = live.ledger.corpus, live.ledger.classes, caller.role == "owner"
    records = corpus.table.records([query.row for query in queries])
    if not is_owner and (hidden := live.aliases.hidden):
        records = [{name: row[name] for name in row if name not in hidden} for row in records]
    names = [live.aliases.row_name(query.row) for query in queries]
    return [
        Query(
            id=live.query_id(query.number),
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
