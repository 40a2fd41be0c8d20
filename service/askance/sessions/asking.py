"""The next queries for an annotator."""

import time

from askance.errors import InvalidInput
from askance.learning import Probabilities
from askance.schemas.queries import Ask, Next, Reason
from askance.sessions import blind, guarding
from askance.sessions.access import Caller
from askance.sessions.runtime.learners import Serving
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.showing import offer, stopped
from askance.sessions.state.asked import Asked
from askance.sessions.state.events import Expired, Fit, Issued, Purpose, Renewed
from askance.sessions.state.ledger import Ledger

LONGEST_RETRY = 10.0


def ask(service: Service, session_id: str, request: Ask, caller: Caller) -> Next:
    caller.require_session(session_id)
    annotator = caller.acting_as(request.annotator)
    if annotator is None:
        raise InvalidInput('Say who will answer: send {"annotator": "a name"}.')
    count = request.count
    return service.journal.write(session_id, lambda live: deal(live, annotator, caller, count))


def deal(live: Live, annotator: str, caller: Caller, count: int = 1) -> Next:
    """Renew the annotator's open queries, and lease new ones up to `count`."""
    ledger, now = live.ledger, time.time()
    if ledger.settings.paused:
        return stopped(live, annotator, caller, "paused", LONGEST_RETRY)
    if ledger.standing(annotator) == "held":
        return stopped(live, annotator, caller, "annotator_held", LONGEST_RETRY)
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
    if not queries:
        return nothing_left(live, annotator, caller, now)
    return offer(live, annotator, queries, caller)


class Dealer:
    """Issues new queries to one annotator."""

    def __init__(self, live: Live, annotator: str, expires: float) -> None:
        self.live = live
        self.ledger = live.ledger
        self.annotator = annotator
        self.expires = expires
        self.rows: dict[Purpose, list[int]] = {}
        """The rows that may be asked for each purpose, best last."""
        self.trained: list[int] = []
        """Those of them that the serving model has trained on."""

    def deal(self, count: int) -> list[Asked]:
        """Whatever must be waited for is asked for before the first query is issued."""
        blind.sample_added_rows(self.live)
        pool, first = self.ledger.pool, len(self.ledger.queries)
        available = pool.fresh(self.annotator)
        self.rows["blind"] = pool.blind(self.annotator)[:count].tolist()[::-1]
        self.rows["again"] = pool.wanted(self.annotator, count)[::-1]
        if not (any(self.rows.values()) or available.any()):
            return []
        if self.live.learners.fit_is_due():
            self.live.emit(Fit())
        serving = self.live.learners.serving()
        leased = [query.row for query in pool.leases.values() if not query.is_check]
        news = [change.row for change in self.ledger.labels.changes[serving.mark.version :]]
        self.rows["learn"] = serving.learner.choose(available, count, leased + news)[::-1]
        candidates = [row for rows in self.rows.values() for row in rows]
        self.trained = self.ledger.trained_among(candidates, serving.mark.version)
        if self.trained:
            self.live.folds.ready_for(self.trained)
        while len(self.ledger.queries) < first + count and (purpose := self._purpose(serving)):
            self._issue(purpose, serving)
        return self.ledger.queries[first:]

    def _purpose(self, serving: Serving) -> Purpose | None:
        if self.rows["blind"] and serving.mark.labels and blind.is_due(self.ledger):
            return "blind"
        in_turn: tuple[Purpose, ...] = ("again", "learn", "blind")
        return next((purpose for purpose in in_turn if self.rows[purpose]), None)

    def _issue(self, purpose: Purpose, serving: Serving) -> None:
        row = self.rows[purpose][-1]
        model = None if row in self.trained else serving.mark.position
        query, probabilities = Issued(self.annotator, row, purpose, self.expires, model=model), None
        if (opinion := self._opinion(row, serving)) is not None:
            query.predicted, probabilities = opinion
            if purpose != "blind" and sees_suggestions(self.ledger, self.annotator):
                query.suggestion = query.predicted
                query.confidence = round(float(probabilities[query.predicted]), 4)
        query = guarding.inspect(self.live, query, probabilities)
        if query.purpose == "check":
            query.displaces = self.ledger.pool.gain(row)
        else:
            self.rows[purpose].pop()
        if query.purpose == "learn" and not self.rows["learn"]:
            self.live.learners.expect(serving.learner, row)
        self.live.emit(query)

    def _opinion(self, row: int, serving: Serving) -> tuple[int, Probabilities] | None:
        """A model that has trained on a row would only repeat somebody's answer."""
        if not self.ledger.corpus.can_be_learned_from:
            return None
        model = self.live.folds.ready_for([row]) if row in self.trained else serving.learner
        return model.opinion(row)


def sees_suggestions(ledger: Ledger, annotator: str) -> bool:
    return ledger.settings.suggestions == "always" and ledger.standing(annotator) == "active"


def nothing_left(live: Live, annotator: str, caller: Caller, now: float) -> Next:
    ledger = live.ledger
    if ledger.budget_spent:
        return stopped(live, annotator, caller, "budget_spent")
    reason: Reason = "budget_spent" if ledger.budget_left == 0 else "all_leased"
    leases = (
        ledger.pool.leases.values()
        if ledger.budget_left == 0
        else ledger.pool.may_return(annotator)
    )
    if not leases:
        return stopped(live, annotator, caller, "pool_empty")
    soonest = min(query.expires for query in leases) - now
    return stopped(live, annotator, caller, reason, round(min(max(soonest, 0.1), LONGEST_RETRY), 1))
