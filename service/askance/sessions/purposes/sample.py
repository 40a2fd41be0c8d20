"""A review's random sample of the unread labels, read blind, to measure the mistakes left."""

from collections.abc import Iterator

import numpy as np

from askance.quality import findings
from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.runtime.learners import Serving
from askance.state.events import Event, Sampled
from askance.state.session import SessionState

USUAL_SIZE = 100


class Sample(Purpose):
    name = "sample"
    shows_suggestion = False

    def prepare(self, turn: Turn) -> Iterator[Event]:
        state = turn.session.state
        is_first = state.settings.review and state.review.sample is None
        if is_first and findings.has_fallen(findings.latest(state)):
            yield draw(state, USUAL_SIZE)

    def has_rows(self, turn: Turn) -> bool:
        return bool(_waiting(turn))

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        return _waiting(turn)[: turn.count]


def draw(state: SessionState, count: int) -> Sampled:
    unread = np.flatnonzero(state.review.unread())
    random = state.recipe().random("sample", len(state.queries))
    return Sampled(random.choice(unread, min(count, len(unread)), replace=False).tolist())


def _waiting(turn: Turn) -> list[int]:
    state = turn.session.state
    if (sample := state.review.sample) is None:
        return []
    return list(sample.rows[state.pool.unread(turn.annotator)[sample.rows]].tolist())
