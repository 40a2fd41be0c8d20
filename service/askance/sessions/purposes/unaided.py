"""Ordinary queries asked blind, where people must label most of a table to reach its goal.

Such an answer is a reading, so the audit need not ask its row again.
"""

from askance.quality.goal.forecast import Forecast
from askance.quality.goal.readings import UNAIDED
from askance.quality.guard.planner import Planner
from askance.sessions.purposes.base import Turn
from askance.sessions.purposes.learn import Learn
from askance.sessions.runtime.learners import Serving
from askance.state.events import Issued


class Unaided(Learn):
    name = UNAIDED
    shows_suggestion = fills_in = False

    def has_rows(self, turn: Turn) -> bool:
        return False

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        state, readings = turn.session.state, turn.session.readings
        if not (goal := state.settings.goal) or state.goal.audit:
            return []
        pays = readings.may_read(turn.annotator) and Forecast(state, readings).blind_pays(goal)
        return super().rows(turn, serving) if pays else []

    def present(self, query: Issued, planner: Planner | None) -> Issued:
        return query
