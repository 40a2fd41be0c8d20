"""Checks: trusted rows, made to look like the query that they replace. They change no label."""

from askance.quality.guard.planner import Planner
from askance.sessions.purposes.base import Purpose, Turn
from askance.state.events import Issued


class Check(Purpose):
    name = "check"

    def replace(self, turn: Turn, query: Issued, planner: Planner) -> Issued | None:
        if (check := planner.check()) is not None:
            check.displaces = turn.session.state.pool.gain(query.row)
        return check
