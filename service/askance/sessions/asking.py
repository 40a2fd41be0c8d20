"""The next queries for an annotator."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime

from askance.errors import InvalidInput
from askance.schemas.queries import Ask, Next, Query, Reason
from askance.sessions import blind, guarding
from askance.sessions.access import Caller
from askance.sessions.runtime.learners import Serving
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.asked import Asked
from askance.sessions.state.events import Expired, Fit, Issued, Purpose, Renewed
from askance.sessions.state.ledger import Ledger

LONGEST_RETRY = 10.0


def ask(service: Service, session_id: str, request: Ask, caller: Caller) -> Next:
    caller.require_session(session_id)
    annotator = caller.acting_as(request.annotator)
    if annotator is None:
        raise InvalidInput('Say who will answer: send {"annotator": "a name"}.')
    return service.journal.write(session_id, lambda live: deal(live, annotator, request.count))


def deal(live: Live, annotator: str, count: int = 1) -> Next:
    """Renew the annotator's open queries, and lease new ones up to `count`."""
    ledger, now = live.ledger, time.time()
    if ledger.settings.paused:
        return stopped(live, annotator, "paused", LONGEST_RETRY)
    if ledger.standing(annotator) == "held":
        return stopped(live, annotator, "annotator_held", LONGEST_RETRY)
    held = [query for query in ledger.pool.leases.values() if query.annotator == annotator]
    held = sorted(held, key=lambda query: query.issued.repeats is None)[:count]
    overdue = [n for n, query in ledger.pool.leases.items() if query.expires <= now]
    if lapsed := sorted(set(overdue) - {query.number for query in held}):
        live.emit(Expired(lapsed))
    room = count - len(held)
    if ledger.budget_left is not None:
        room = min(room, ledger.budget_left)
    expires = now + ledger.settings.lease_seconds
    queries = held + (Dealer(live, annotator, expires).deal(room) if room else [])
    if held:
        live.emit(Renewed([query.number for query in held], expires))
    return offer(live, annotator, queries) if queries else nothing_left(live, annotator, now)


class Dealer:
    """Issues new queries to one annotator."""

    def __init__(self, live: Live, annotator: str, expires: float) -> None:
        self.live = live
        self.ledger = live.ledger
        self.annotator = annotator
        self.expires = expires
        self.chosen: list[int] = []
        """What is left of the strategy's batch, best last."""

    def deal(self, count: int) -> list[Asked]:
        blind.sample_added_rows(self.live)
        pool, first = self.ledger.pool, len(self.ledger.queries)
        available = pool.fresh(self.annotator)
        if not (available.any() or len(pool.blind(self.annotator)) or self._wanted() is not None):
            return []
        if self.live.learners.fit_is_due():
            self.live.emit(Fit())
        serving = self.live.learners.serving()
        leased = [query.row for query in pool.leases.values() if not query.is_check]
        news = [change.row for change in self.ledger.labels.changes[serving.mark.version :]]
        self.chosen = serving.learner.choose(available, count, leased + news)[::-1]
        while len(self.ledger.queries) < first + count and (pick := self._pick(serving)):
            self._issue(*pick, serving)
        return self.ledger.queries[first:]

    def _wanted(self) -> int | None:
        return self.ledger.pool.wanted(self.annotator)

    def _pick(self, serving: Serving) -> tuple[int, Purpose] | None:
        blind_is_due = bool(serving.mark.labels) and blind.is_due(self.ledger)
        if blind_is_due and len(kept := self.ledger.pool.blind(self.annotator)):
            return int(kept[0]), "blind"
        if (row := self._wanted()) is not None:
            return row, "again"
        if self.chosen:
            return self.chosen[-1], "learn"
        kept = self.ledger.pool.blind(self.annotator)
        return (int(kept[0]), "blind") if len(kept) else None

    def _issue(self, row: int, purpose: Purpose, serving: Serving) -> None:
        query = Issued(self.annotator, row, purpose, self.expires, model=serving.mark.position)
        probabilities = None
        if (opinion := serving.learner.opinion(row)) is not None:
            query.predicted, probabilities = opinion
            if purpose != "blind" and sees_suggestions(self.ledger, self.annotator):
                query.suggestion = query.predicted
                query.confidence = round(float(probabilities[query.predicted]), 4)
        query = guarding.inspect(self.live, query, probabilities, serving.learner)
        if query.purpose == "learn":
            self.chosen.pop()
            if not self.chosen:
                self.live.learners.expect(serving.learner, row)
        elif query.purpose == "check":
            query.displaces = self.ledger.pool.gain(row)
        self.live.emit(query)


def sees_suggestions(ledger: Ledger, annotator: str) -> bool:
    return ledger.settings.suggestions == "always" and ledger.standing(annotator) == "active"


def nothing_left(live: Live, annotator: str, now: float) -> Next:
    ledger = live.ledger
    if ledger.budget_spent:
        return stopped(live, annotator, "budget_spent")
    reason: Reason = "budget_spent" if ledger.budget_left == 0 else "all_leased"
    leases = (
        ledger.pool.leases.values()
        if ledger.budget_left == 0
        else ledger.pool.may_return(annotator)
    )
    if not leases:
        return stopped(live, annotator, "pool_empty")
    soonest = min(query.expires for query in leases) - now
    return stopped(live, annotator, reason, round(min(max(soonest, 0.1), LONGEST_RETRY), 1))


def stopped(live: Live, annotator: str, reason: Reason, retry_after: float | None = None) -> Next:
    reply = offer(live, annotator, [])
    reply.reason, reply.retry_after = reason, retry_after
    reply.remaining = live.ledger.pool.remaining
    return reply


def offer(live: Live, annotator: str, queries: Sequence[Asked]) -> Next:
    ledger = live.ledger
    answers, remaining = ledger.answers_by[annotator], ledger.pool.remaining
    return Next(
        queries=show(live, queries),
        classes=ledger.settings.classes,
        remaining=max(remaining - ledger.displaced, min(remaining, 1)),
        reason=None,
        retry_after=None,
        answers=answers,
        budget_left=ledger.budget_left,
        notice=None if answers else guarding.notice(ledger.settings),
    )


def show(live: Live, queries: Sequence[Asked]) -> list[Query]:
    """Queries as an annotator sees them: nothing here tells a check apart."""
    corpus, classes = live.ledger.corpus, live.ledger.classes
    records = corpus.table.records([query.row for query in queries])
    return [
        Query(
            id=live.query_id(query.number),
            row_id=corpus.row_id(query.row),
            values=values,
            suggestion=classes.name(query.issued.suggestion),
            confidence=query.issued.confidence,
            state=query.state,
            expires_at=datetime.fromtimestamp(query.expires, UTC),
            label=classes.names[query.vote.label] if query.vote else None,
            note=query.vote.note if query.vote else None,
        )
        for query, values in zip(queries, records, strict=True)
    ]
