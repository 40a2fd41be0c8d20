"""Rows that need another answer: to replace a suspect one, or to make up the overlap."""

from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.runtime.learners import Serving


class SecondLook(Purpose):
    name = "again"

    def has_rows(self, turn: Turn) -> bool:
        return bool(turn.session.state.pool.wanted(turn.annotator, 1))

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        return turn.session.state.pool.wanted(turn.annotator, turn.count)
