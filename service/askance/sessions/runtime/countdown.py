"""The answers that a goal still needs, as annotators are told."""

from askance.quality.goal.certificate import answers_needed
from askance.quality.goal.forecast import Forecast
from askance.quality.goal.readings import Readings
from askance.state.session import SessionState

PUT_RIGHT_EVERY = 20


class Countdown:
    """Between estimates it falls by one with each answer, so it gives no check away.

    An estimate looks at every row, which is too much for each answer.
    """

    def __init__(self, state: SessionState) -> None:
        self._state = state
        self._made_for: object = None
        self._end: int | None = None
        """How many answers the session should have when the goal is met."""

    def left(self, readings: Readings) -> int | None:
        state, book, goal = self._state, self._state.goal, self._state.settings.goal
        if goal is None or book.obstacle:
            return None
        if book.certificate:
            return 0
        stage = goal, state.shape, book.audits, book.audit is None, book.estimate is None
        moment = stage, state.answers // PUT_RIGHT_EVERY
        if moment != self._made_for:
            needed = answers_needed(state, goal, readings, Forecast(state, readings))
            self._made_for, self._end = moment, None if needed is None else state.answers + needed
        return None if self._end is None else max(self._end - state.answers, 1)
