"""Backups. One is a plain SQLite file, whichever database it came from or goes to.

Tables are read from the databases themselves, so a backup needs no migration of its source.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import (
    Connection,
    LargeBinary,
    MetaData,
    NullPool,
    Table,
    create_engine,
    exc,
    func,
    select,
)

from askance.errors import Conflict, InvalidInput
from askance.store import schema
from askance.store.engine import Store, insert_new, reason
from askance.store.migrate import migrate, revision_of, revisions, upgrade

ROWS_AT_ONCE = 500
NOT_DATA = {"keys", "claims"}
"""A server that was only started has made keys. A restore adds to them."""


class Contents(NamedTuple):
    """What a backup holds."""

    datasets: int
    sessions: int
    answers: int


def back_up(store: Store, path: Path) -> Contents:
    """Copy one moment of a database in use. The file appears only once it is whole and synced."""
    if path.exists():
        raise Conflict(f"{path} exists, and a backup overwrites nothing. Give another name.")
    with store.explained(), store.snapshot() as source:
        if (revision := revision_of(source)) is None:
            raise InvalidInput(f"{store.url} holds no Askance data. Check --database.")
        try:
            with drafted(path) as draft, opened(draft, "rw") as target:
                upgrade(target, revision)
                copy(source, target, tables_of(target))
                target.commit()
                return contents(target)
        except OSError as error:
            raise InvalidInput(f"Cannot write {path}: {error.strerror}.") from error
        except exc.OperationalError as error:
            raise InvalidInput(f"{path} was not written: {reason(error)}.") from error


def restore(store: Store, path: Path) -> Contents:
    """Fill a database that has no data, in one transaction."""
    with up_to_date(path) as current, opened(current, "ro") as source:
        migrate(store)
        with store.explained(), store.write() as target:
            names = tables_of(source)
            refuse_data(store, target, names)
            copy(source, target, names)
            return contents(target)


def refuse_data(store: Store, db: Connection, names: list[str]) -> None:
    for name in names:
        if name not in NOT_DATA and db.scalar(select(1).select_from(reflect(db, name)).limit(1)):
            raise Conflict(f"{store.url} already has {name}. Restore into a new database.")


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A private file beside `path`, which takes its name if the block ends well."""
    with tempfile.TemporaryDirectory(prefix=f".{path.name}-", dir=path.parent) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        yield draft
        draft.rename(path)
    if os.name == "posix":
        descriptor = os.open(path.parent, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)


@contextmanager
def opened(path: Path, mode: str) -> Iterator[Connection]:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(address, uri=True),
        poolclass=NullPool,
        hide_parameters=True,
    )
    with engine.connect() as db:
        db.exec_driver_sql("BEGIN")
        yield db


@contextmanager
def up_to_date(path: Path) -> Iterator[Path]:
    """The backup itself, or a migrated copy if it is from an earlier version."""
    if checked_revision(path) == revisions()[-1]:
        yield path
        return
    with tempfile.TemporaryDirectory(prefix="askance-") as folder:
        current = shutil.copyfile(path, Path(folder) / "askance.db")
        with closing(Store(f"sqlite:///{current}")) as store:
            migrate(store)
        yield current


def checked_revision(path: Path) -> str:
    try:
        with opened(path, "ro") as db:
            revision = revision_of(db, str(path))
            verdict = db.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
    except exc.DBAPIError as error:
        revision, verdict = None, reason(error)
    if revision is None or verdict != "ok":
        cause = "it has no Askance tables" if verdict == "ok" else " ".join(verdict.split())
        raise InvalidInput(f"Cannot restore {path}: {cause}. Give a file from `askance backup`.")
    return revision


def tables_of(backup: Connection) -> list[str]:
    """Each table after those that it refers to."""
    found = MetaData()
    found.reflect(backup)
    return [table.name for table in found.sorted_tables if table.name != "alembic_version"]


def reflect(db: Connection, name: str) -> Table:
    return Table(name, MetaData(), autoload_with=db, resolve_fks=False)


def copy(source: Connection, target: Connection, names: list[str]) -> None:
    for db in (source, target):
        if db.dialect.name == "postgresql":
            # SQLite keeps moments in UTC, with no zone written.
            db.exec_driver_sql("SET LOCAL TIME ZONE 'UTC'")
    for name in names:
        table, insert = reflect(source, name), insert_new(target, reflect(target, name))
        has_blobs = any(isinstance(column.type, LargeBinary) for column in table.columns)
        statement = select(table).execution_options(yield_per=1 if has_blobs else ROWS_AT_ONCE)
        with source.execute(statement) as result:
            for rows in result.mappings().partitions():
                target.execute(insert, [dict(row) for row in rows])


def contents(db: Connection) -> Contents:
    datasets = db.execute(select(func.count()).select_from(schema.datasets)).scalar_one()
    sessions, answers = db.execute(select(func.count(), func.sum(schema.sessions.c.answers))).one()
    return Contents(datasets, sessions, answers or 0)
