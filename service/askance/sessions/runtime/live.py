"""A session in memory."""

import threading
import time
from collections.abc import Iterable
from concurrent.futures import Executor

from sqlalchemy import Connection

from askance.sessions.aliases import Aliases
from askance.sessions.runtime.folds import Folds
from askance.sessions.runtime.learners import Learners, Refitted, Stepped
from askance.sessions.state import events
from askance.sessions.state.ledger import Ledger
from askance.sessions.state.oversight import Oversight
from askance.store import sessions as stored
from askance.store.sessions import Record

ROW_BYTES = 14
QUERY_BYTES = 2_500
CHANGE_BYTES = 400
BASE_BYTES = 20_000


class Live:
    """A ledger, its learners and its guard. All of it is read and changed under `lock`."""

    def __init__(self, session_id: str, ledger: Ledger, threads: Executor) -> None:
        self.id = session_id
        self.ledger = ledger
        self.oversight = Oversight(ledger)
        self.aliases = Aliases(ledger)
        self._threads = threads
        self._forget_models()
        self.lock = threading.Lock()
        self.unsaved: list[Record] = []
        self.spoiled = False
        """Set when this copy no longer matches the store and must be loaded afresh."""

    def _forget_models(self) -> None:
        kind = Stepped if self.ledger.recipe().incremental else Refitted
        self.learners: Learners = kind(self.ledger, self._threads)
        self.folds = Folds(self.ledger)

    @property
    def nbytes(self) -> int:
        ledger = self.ledger
        history = QUERY_BYTES * len(ledger.queries) + CHANGE_BYTES * ledger.labels.version
        rows = ROW_BYTES * ledger.rows + ledger.pool.nbytes
        return BASE_BYTES + history + rows + self.learners.nbytes + self.folds.nbytes

    def emit(self, event: events.Event) -> None:
        """Apply a new event, to be stored when the journal commits."""
        position = self.ledger.position + 1
        self.unsaved.append(Record(position, event.kind, time.time(), events.encode(event)))
        self._apply(event)

    def _apply(self, event: events.Event) -> None:
        self.ledger.apply(event)
        self.oversight.apply(event)
        if self.ledger.classes.renumbered_at(self.ledger.position):
            self._forget_models()

    def replay(self, records: Iterable[Record]) -> None:
        for record in records:
            self._apply(events.decode(record.kind, record.data))

    def catch_up(self, db: Connection, position: int | None) -> None:
        """Take in what others stored, up to `position`, which is None for a deleted session."""
        self.learners.begin()
        if position is None or position < self.ledger.position:
            self.spoiled = True
        elif position > self.ledger.position and not self.spoiled:
            missed = stored.history(db, self.id, self.ledger.position)
            self.spoiled = True
            if all(record.kind != events.RowsAdded.kind for record in missed):
                self.replay(missed)
                self.spoiled = False

    def query_id(self, number: int) -> str:
        return f"{self.id}-{number}"

    def announce_finish(self) -> None:
        if self.ledger.finished and not self.ledger.finish_announced:
            self.emit(events.Finished("budget_spent" if self.ledger.budget_spent else "pool_empty"))
