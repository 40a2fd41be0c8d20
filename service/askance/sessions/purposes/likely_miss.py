"""Where a goal bounds a class's misses: the rows that the model most likely misses."""

from askance.sessions.purposes.base import Turn
from askance.sessions.purposes.learn import Learn
from askance.sessions.runtime.learners import Serving


class LikelyMiss(Learn):
    name = "likely_miss"
    fills_in = False

    def has_rows(self, turn: Turn) -> bool:
        return False

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        state = turn.session.state
        if not (state.settings.goal and (estimate := state.goal.estimate) and estimate.riskiest):
            return []
        fresh = state.pool.fresh(turn.annotator)
        return [row for row in estimate.riskiest if fresh[row]][: turn.count]

    def is_due(self, turn: Turn, serving: Serving) -> bool:
        """Every second query, since the strategy's rows teach the model more."""
        return len(turn.session.state.queries) % 2 == 0
