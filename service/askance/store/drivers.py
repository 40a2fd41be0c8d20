"""Reading a database address, and setting up connections so that a commit is synced."""

import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, exc, make_url

from askance.errors import InvalidInput

BUSY_SECONDS = 30
PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "wal_autocheckpoint = 256",  # A log that is written over syncs sooner than one that grows.
    "secure_delete = ON",
    "journal_size_limit = 67108864",
)
# Behind a pooler such as PgBouncer each transaction may get another server connection, so nothing
# is set for longer than one. The timeout frees the row locks of a replica that froze or went away.
POSTGRES_BEGIN = """
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '60s';
    SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') = 'off'
"""
# A host that vanishes closes no socket. The address may override these.
LIBPQ_DEFAULTS = {
    "application_name": "askance",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "20000",
}


def parse_url(text: str) -> URL:
    """An address that prints without its password."""
    mend = "Use sqlite:///path/to/file.db or postgresql://user:password@host/database."
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise InvalidInput(f"The database address cannot be read. {mend}") from None
    if url.host and "@" in f"{url.host}{url.database}":
        raise InvalidInput("The database address has a second @. In a password, write it as %40.")
    if password := url.normalized_query.get("password"):
        url = url.set(username=url.username or "", password=password[-1])
        url = url.difference_update_query(["password"])
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise InvalidInput(f"Askance cannot keep its data in {url}. {mend}")
    return url.set(database=str(Path(url.database or "").expanduser()))


def sqlite_engine(url: URL) -> Engine:
    path = Path(str(url.database))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise InvalidInput(
            f"Cannot create {path}: {error.strerror}. Give --database a path you can write to."
        ) from error
    engine = create_engine(
        url,
        pool_size=32,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        use_wal(connection)
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def use_wal(connection: sqlite3.Connection) -> None:
    """Where two processes switch a new file at once, SQLite fails one instead of waiting."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def postgres_engine(url: URL) -> Engine:
    defaults = {name: value for name, value in LIBPQ_DEFAULTS.items() if name not in url.query}
    return create_engine(
        url,
        pool_size=16,
        max_overflow=0,
        pool_use_lifo=True,
        pool_pre_ping=True,
        hide_parameters=True,
        # Behind a pooler, a statement that psycopg prepared would not be found again.
        connect_args={**defaults, "autocommit": True, "prepare_threshold": None},
    )
