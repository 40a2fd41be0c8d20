"""Reviews: the file's unread labels, the likeliest mistake first."""

from collections.abc import Iterator

from askance.jobs import Wait
from askance.quality import findings
from askance.quality.guard import reviewing
from askance.quality.guard.planner import Planner
from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.runtime.learners import Serving
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.corpus import Mask
from askance.state.events import Event, Issued
from askance.state.query_record import QueryRecord


class Review(Purpose):
    name = "review"

    def has_rows(self, turn: Turn) -> bool:
        return turn.session.state.settings.review and bool(_available(turn).any())

    def wait(self, turn: Turn) -> Wait | None:
        return turn.session.rankings.wait() if self.has_rows(turn) else None

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        if not self.has_rows(turn):
            return []
        available, ranked = _available(turn), turn.session.rankings.ranked()
        available[serving.rows :] = False
        return list(ranked[available[ranked]][: turn.count].tolist())

    def is_due(self, turn: Turn, serving: Serving) -> bool:
        """Once few mistakes turn up, rows with no label at all go first."""
        state = turn.session.state
        return state.review.sample is None or not findings.has_fallen(findings.latest(state))

    def present(self, query: Issued, planner: Planner | None) -> Issued:
        """The guard may draw the suggestion by lot."""
        return query if planner is None else planner.drawn()

    def take(self, session: LoadedSession, query: QueryRecord) -> Iterator[Event]:
        return reviewing.doubt_echo(session.guard, query)


def _available(turn: Turn) -> Mask:
    state = turn.session.state
    available = state.pool.unread(turn.annotator)
    if state.review.sample is not None:
        available[state.review.sample.rows] = False
    return available
