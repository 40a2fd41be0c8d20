"""Statements that every answer runs: compiled once, and given tuples."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPICursor


class Prepared:
    """Runs on the driver's cursor: SQLAlchemy takes longer to send these than SQLite to run them.

    `build` gets the dialect's `insert`. A tuple has one plain value for each parameter, in the
    order that the SQL names them.
    """

    def __init__(self, build: Callable[[Any], ClauseElement]) -> None:
        dialects = {
            sqlite: sqlite.dialect(paramstyle="qmark"),
            postgresql: postgresql.dialect(paramstyle="format"),  # type: ignore[no-untyped-call]
        }
        self._sql = {
            dialect.name: str(build(module.insert).compile(dialect=dialect))
            for module, dialect in dialects.items()
        }

    def first(self, db: Connection, *values: Any) -> Sequence[Any] | None:
        return next(iter(self._run(db, "execute", values).fetchall()), None)

    def each(self, db: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
        if len(rows) == 1:
            self._run(db, "execute", rows[0])
        elif rows:
            self._run(db, "executemany", rows)

    def _run(self, db: Connection, method: str, parameters: Sequence[Any]) -> DBAPICursor:
        sql, driver_error = self._sql[db.dialect.name], db.dialect.loaded_dbapi.Error
        try:
            cursor = db.connection.cursor()
            getattr(cursor, method)(sql, parameters)
        except driver_error as error:
            db.invalidate()
            raise exc.DBAPIError.instance(sql, None, error, driver_error) from error
        return cursor
