"""Rows that the owner chose for an annotator, labelled or not. They come before all others."""

from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.runtime.learners import Serving


class Chosen(Purpose):
    name = "chosen"
    may_be_replaced = False

    def has_rows(self, turn: Turn) -> bool:
        return bool(turn.chosen)

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        return turn.chosen[: turn.count]
