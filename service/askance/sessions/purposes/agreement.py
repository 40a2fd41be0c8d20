"""Answered rows asked again blind, so that a goal knows early how often people differ."""

from random import Random

from askance.quality.goal.forecast import ALL_PAIRS
from askance.quality.goal.readings import AGREEMENT
from askance.sessions.purposes.audit import FORGETTING
from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.runtime.learners import Serving
from askance.state.query_record import QueryRecord

FIRST_ANSWERS = 24
FEW, SOME, MANY, WITHOUT_END = (10, 10), (20, 5), (ALL_PAIRS, 4), (10**9, 12)
"""How many rows are asked again, and one in how many queries: for someone alone, for a team, once
any two answers differ, and while disagreement stands in the goal's way."""
LATEST = 200
SAMPLED = 12


class Agreement(Purpose):
    name = AGREEMENT
    shows_suggestion = may_be_replaced = needs_opinion = fills_in = False

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        state, readings, name = turn.session.state, turn.session.readings, turn.annotator
        if not state.settings.goal or state.goal.audit or state.answers < FIRST_ANSWERS:
            return []
        leases = state.pool.leases.values()
        wanted = _pace(turn)[0] - len(readings.pairs)
        wanted -= sum(query.issued.purpose == AGREEMENT for query in leases)
        if wanted <= 0 or not readings.may_read(name):
            return []
        random = Random(f"{state.settings.seed} agreement {len(state.queries)}")
        latest = state.queries[max(state.goal.guide_changed_at, len(state.queries) - LATEST) :]
        rows = [
            query.row
            for query in random.sample(latest, min(len(latest), SAMPLED + turn.count))
            if query.vote and not query.vote.suspect and readings.may_read(query.annotator)
            if not readings.is_paired(query.row) and all(each.row != query.row for each in leases)
            if not state.pool.seen(name)[query.row] or _only_they_can(turn, query)
        ]
        return list(dict.fromkeys(rows))[: min(wanted, turn.count)]

    def is_due(self, turn: Turn, serving: Serving) -> bool:
        state = turn.session.state
        lot = Random(f"{state.settings.seed} agreement due {len(state.queries)}").random()
        return lot < 1 / _pace(turn)[1]


def _only_they_can(turn: Turn, query: QueryRecord) -> bool:
    """Whether it is their own answer of a while ago, to a row that no colleague is new to."""
    state, name = turn.session.state, turn.annotator
    if query.annotator != name or state.turns[name] - query.turn <= FORGETTING:
        return False
    return all(state.pool.seen(other)[query.row] for other in turn.session.readings.present())


def _pace(turn: Turn) -> tuple[int, int]:
    pairs = turn.session.readings.pairs
    if turn.session.state.goal.obstacle == "disagreement" and len(pairs) >= MANY[0]:
        return WITHOUT_END
    if any(pair.differs for pair in pairs):
        return MANY
    return SOME if len(turn.session.readings.present()) > 1 else FEW
