"""Ordinary queries: the unlabelled rows that the strategy expects to teach the model most."""

from collections.abc import Iterator

from askance.quality.guard import reviewing
from askance.quality.guard.planner import Planner
from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.runtime.learners import Serving
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Event, Issued
from askance.state.query_record import QueryRecord


class Learn(Purpose):
    name = "learn"

    def has_rows(self, turn: Turn) -> bool:
        return bool(turn.session.state.pool.fresh(turn.annotator).any())

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        state = turn.session.state
        leased = [query.row for query in state.pool.leases.values() if not query.is_check]
        news = [change.row for change in state.labels.changes[serving.checkpoint.version :]]
        pending = [row for row in leased + news if row < serving.rows]
        available = state.pool.fresh(turn.annotator)[: serving.rows]
        rows = serving.learner.choose(available, turn.count, pending)
        if rows:
            turn.session.learners.expect(rows[-1])
        return rows

    def present(self, query: Issued, planner: Planner | None) -> Issued:
        """The guard may draw the suggestion by lot."""
        return query if planner is None else planner.drawn()

    def take(self, session: LoadedSession, query: QueryRecord) -> Iterator[Event]:
        return reviewing.doubt_echo(session.guard, query)
