"""Statements that every answer runs: compiled once, and given tuples."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection, CursorResult
from sqlalchemy.dialects import postgresql, sqlite


class Prepared:
    """Skips SQLAlchemy's work on parameters, which takes longer than SQLite takes to run these.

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

    def one(self, db: Connection, *values: Any) -> CursorResult[Any]:
        return db.exec_driver_sql(self._sql[db.dialect.name], values)

    def each(self, db: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:
            db.exec_driver_sql(self._sql[db.dialect.name], list(rows))
