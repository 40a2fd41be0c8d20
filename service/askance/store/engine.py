"""Connections and transactions, the same on SQLite and Postgres."""

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, Table, exc
from sqlalchemy.dialects import postgresql, sqlite

from askance.errors import Unavailable
from askance.store.drivers import (
    BUSY_SECONDS,
    POSTGRES_BEGIN,
    parse_url,
    postgres_engine,
    sqlite_engine,
)
from askance.store.write_lock import WriteLock

log = logging.getLogger(__name__)

READ_ONLY = "25006"
"""Postgres's code for a write to a standby, as during a failover."""
SCRUB_MILLISECONDS = 100
SCRUB_RETRY_SECONDS = 5.0
RESERVED_BYTES = 64 * 1024**2


class Store:
    """One database. Each statement of `read` stands alone; `write` is one synced transaction."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = sqlite_engine(self.url) if self.is_sqlite else postgres_engine(self.url)
        self._writer = WriteLock(Path(str(self.url.database))) if self.is_sqlite else nullcontext()
        self._begin = "BEGIN IMMEDIATE" if self.is_sqlite else POSTGRES_BEGIN
        self._scrub_at: float | None = None

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with outages_as_unavailable(), self.engine.connect() as db:
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        with outages_as_unavailable(), self._writer, self.engine.connect() as db:
            db.exec_driver_sql(self._begin)
            yield db
            db.commit()
        if self._scrub_at is not None and self._scrub_at < time.monotonic():
            self.scrub()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Statements that all see the same moment, and keep no writer waiting."""
        with self.read() as db:
            isolation = "" if self.is_sqlite else " ISOLATION LEVEL REPEATABLE READ READ ONLY"
            db.exec_driver_sql(f"BEGIN{isolation}")
            yield db

    @contextmanager
    def explained(self) -> Iterator[None]:
        """For commands: say what the database said, which a caller of the API is not told."""
        try:
            self.engine.connect().close()
            yield
        except (exc.DBAPIError, Unavailable) as error:
            cause = reason(error.__cause__ or error)
            raise Unavailable(f"Cannot use the database {self.url}: {cause}") from error

    def ping(self) -> None:
        with self.read() as db:
            db.exec_driver_sql("SELECT 1 FROM alembic_version")

    def require_room(self, size: int) -> None:
        """Refuse bulk data that would fill SQLite's disk, where even deleting needs room."""
        folder = Path(str(self.url.database)).parent
        if not self.is_sqlite or (free := shutil.disk_usage(folder).free) > size + RESERVED_BYTES:
            return
        with self.read() as db:
            pages = db.exec_driver_sql("PRAGMA freelist_count").scalar_one()
            reusable = pages * db.exec_driver_sql("PRAGMA page_size").scalar_one()
        if free < max(0, size - reusable) + RESERVED_BYTES:
            raise Unavailable(
                "The server's disk is too full for these rows; what is left is kept for answers. "
                "Free some space, then send them again."
            )

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds the pages of deleted rows.

        Writers wait meanwhile, so behind a long reader (a backup) it is left to a later write.
        """
        if not self.is_sqlite:
            return
        with suppress(Unavailable), outages_as_unavailable(), self._writer, self.read() as db:
            self._scrub_at = time.monotonic() + SCRUB_RETRY_SECONDS
            db.exec_driver_sql(f"PRAGMA busy_timeout = {SCRUB_MILLISECONDS}")
            try:
                if not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
                    self._scrub_at = None
            finally:
                db.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    def close(self) -> None:
        self.engine.dispose()
        if isinstance(self._writer, WriteLock):
            self._writer.close()


@contextmanager
def outages_as_unavailable() -> Iterator[None]:
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError) as error:
        if not is_outage(error):
            raise
        log.warning("The store failed: %s", reason(error))
        raise Unavailable(
            "The database is unreachable, busy or full. Send the same request again shortly."
        ) from error


def is_outage(error: exc.DBAPIError | exc.TimeoutError) -> bool:
    """Whether the same statement may work later."""
    if isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError):
        return True
    return error.connection_invalidated or getattr(error.orig, "sqlstate", None) == READ_ONLY


def reason(error: BaseException) -> str:
    """The driver's own words on one line, without the statement."""
    return " ".join(str(getattr(error, "orig", error)).partition("\nLINE ")[0].split())


def insert_new(db: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that passes over rows whose key is already there."""
    return _insert_new(db.dialect.name, table)


@cache
def _insert_new(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    return insert.on_conflict_do_nothing()
