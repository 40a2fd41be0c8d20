"""What every purpose of a query does: pick rows, say what is shown, and take the answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from askance.jobs import Wait
from askance.quality.guard.planner import Planner
from askance.sessions.runtime.learners import Serving
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Event, Issued
from askance.state.query_record import QueryRecord


@dataclass(frozen=True)
class Turn:
    """One annotator's request for up to `count` new queries."""

    session: LoadedSession
    annotator: str
    count: int
    chosen: list[int]
    """The rows that the owner chose for them and that need a query, in order."""


class Purpose:
    name: str
    """As the history has it."""
    shows_suggestion = True
    may_be_replaced = True
    """Whether another purpose, such as a check, may take one of these queries' place."""
    needs_opinion = True
    """Whether it is worth waiting for an out-of-fold model, for a row that has trained."""
    fills_in = True
    """Whether it may get a query that no purpose is due for."""

    def prepare(self, turn: Turn) -> Iterator[Event]:
        """Decide what must be decided before rows are picked."""
        return iter(())

    def has_rows(self, turn: Turn) -> bool:
        """Asked before any model is fitted, so that none is fitted for nothing."""
        return False

    def wait(self, turn: Turn) -> Wait | None:
        """Any slow work that `rows` needs done first."""
        return None

    def rows(self, turn: Turn, serving: Serving) -> list[int]:
        """Up to `turn.count` rows, the best first."""
        return []

    def is_due(self, turn: Turn, serving: Serving) -> bool:
        """Whether the next query should be one of these."""
        return True

    def replace(self, turn: Turn, query: Issued, planner: Planner) -> Issued | None:
        """A query of this purpose, to be asked in the place of the one that was picked."""
        return None

    def present(self, query: Issued, planner: Planner | None) -> Issued:
        """The query as it is shown. `planner` is None while the guard has no say."""
        return query

    def take(self, session: LoadedSession, query: QueryRecord) -> Iterator[Event]:
        """Decide what follows from an answer that was just recorded and judged."""
        return iter(())
