"""Connections and transactions, the same on SQLite and Postgres."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from askance.errors import InvalidInput, Unavailable

log = logging.getLogger(__name__)

PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
    "journal_size_limit = 67108864",
)
OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)


class Store:
    """One database. `write` commits and syncs on leaving, or rolls back on an error."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = sqlite_engine(self.url) if self.is_sqlite else postgres_engine(self.url)
        # SQLite makes a second writer poll; a lock hands over at once.
        self._writer = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as db:
                yield db
        except OUTAGES as error:
            log.warning("The store failed: %s", getattr(error, "orig", error))
            raise Unavailable(
                "The database is unreachable, busy or full. Send the same request again shortly."
            ) from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        if self.is_sqlite:
            with self._writer, self.read() as db:
                db.exec_driver_sql("BEGIN IMMEDIATE")
                yield db
                db.commit()
        else:
            with self.read() as db:
                yield db
                db.commit()

    def ping(self) -> None:
        with self.read() as db:
            db.exec_driver_sql("SELECT 1 FROM alembic_version")

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds the pages of deleted rows."""
        if self.is_sqlite:
            with self._writer, self.read() as db:
                db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


def parse_url(text: str) -> URL:
    mend = "Use sqlite:///path/to/file.db or postgresql://user:password@host/database."
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError) as error:
        raise InvalidInput(f"The database address cannot be read. {mend}") from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise InvalidInput(f"Askance cannot keep its data in {url}. {mend}")
    return url


def sqlite_engine(url: URL) -> Engine:
    path = Path(str(url.database))
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    engine = create_engine(
        url,
        pool_size=8,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
        connect_args={"timeout": 30, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def postgres_engine(url: URL) -> Engine:
    return create_engine(
        url,
        pool_size=8,
        max_overflow=8,
        pool_use_lifo=True,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={"connect_timeout": 5},
    )


def insert_new(db: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that passes over rows whose key is already there."""
    return _insert_new(db.dialect.name, table)


@cache
def _insert_new(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    return insert.on_conflict_do_nothing()
