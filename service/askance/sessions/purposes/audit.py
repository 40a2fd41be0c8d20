"""Audits: rows drawn by lot from the whole table and read blind, to bound its errors."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from askance.quality.goal import bounds
from askance.quality.goal.deciding import assess
from askance.quality.goal.mending import worth_mending
from askance.quality.goal.readings import AUDIT, Readings
from askance.quality.guard.observing import DOUBTFUL
from askance.quality.guard.planner import Planner
from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.runtime.learners import Serving
from askance.state.events import Drawn, Event, Issued

DRAWN_AT_ONCE, MENDED_AHEAD = 32, 8
FORGETTING = 10
"""While there is other work, a row comes back to someone only after so many of their answers."""


class Audit(Purpose):
    name = AUDIT
    shows_suggestion = may_be_replaced = needs_opinion = False

    def prepare(self, turn: Turn) -> Iterator[Event]:
        state, audit = turn.session.state, turn.session.state.goal.audit
        if audit is None or not _may_read(turn):
            return
        while len(audit.drawn) < audit.groups and len(_offered(turn)) < turn.count:
            rates = audit.rates.copy()
            rates[audit.drawn] = 0
            random = state.recipe().random(f"audit {audit.number}", len(audit.drawn))
            count, after = max(DRAWN_AT_ONCE, turn.count), audit.times.max(initial=0)
            yield Drawn(*bounds.draw(rates, float(after), count, random))

    def has_rows(self, turn: Turn) -> bool:
        return bool(self._rows(turn))

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        return self._rows(turn)

    def _rows(self, turn: Turn) -> list[int]:
        if turn.session.state.goal.audit is None or not _may_read(turn):
            return []
        return _offered(turn) or _offered(turn, as_a_last_resort=True)

    def is_due(self, turn: Turn, serving: Serving) -> bool:
        return not turn.session.state.blind_round

    def present(self, query: Issued, planner: Planner | None) -> Issued:
        """To differ on a row that has split two people is no fault."""
        if planner and planner.state.labels.standing.disputed[query.row]:
            query.guard = (query.guard or {}) | DOUBTFUL
        return query


def _may_read(turn: Turn) -> bool:
    return not turn.session.state.goal.certificate and turn.session.readings.may_read(
        turn.annotator
    )


def _offered(turn: Turn, *, as_a_last_resort: bool = False) -> list[int]:
    """First the rows of which the audit says nothing, then any worth mending, then those drawn."""
    state, readings = turn.session.state, turn.session.readings
    assessment = assess(state, readings)
    audit = state.goal.audit
    assert assessment is not None and audit is not None
    is_needed = assessment.has_added_rows or assessment.may_be_met
    uncovered = state.leaders[assessment.uncovered].tolist() if is_needed else []
    colleagues = set(readings.present()) - {turn.annotator}
    if as_a_last_resort:  # With no other work, answers no longer count up to show who has left.
        colleagues = {name for name in colleagues if readings.is_expected(name, time.time())}
    pause = 0 if as_a_last_resort else FORGETTING
    mended = worth_mending(audit, assessment, turn.count + len(state.pool.leases) + MENDED_AHEAD)
    rows = dict.fromkeys(uncovered + mended + assessment.waiting)
    theirs = (row for row in rows if _is_theirs(turn, readings, row, colleagues, pause))
    return list(islice(theirs, turn.count))


def _is_theirs(turn: Turn, readings: Readings, row: int, colleagues: set[str], pause: int) -> bool:
    """A reading goes to whoever has given the row the fewest, and then has seen it least."""
    state, name, queries = turn.session.state, turn.annotator, readings.queries(row)
    leased = [query for query in queries if query.number in state.pool.leases]
    skippers = {query.annotator for query in queries if query.state == "skipped"}
    if name in skippers or any(query.annotator == name for query in leased):
        return False
    if sum(query.issued.purpose == AUDIT for query in leased) >= readings.lacking(row):
        return False
    answered = [query for query in queries if query.vote]
    if any(q.annotator == name and state.turns[name] - q.turn <= pause for q in answered):
        return False
    looks = Counter(query.annotator for query in answered + leased)
    read = Counter(query.annotator for query in readings.of(row) + leased)
    return all((read[name], looks[name]) <= (read[x], looks[x]) for x in colleagues - skippers)
