"""Pages of a list: by id in SQL, by offset in memory."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, RowMapping, Table, select

from askance.errors import InvalidInput
from askance.schemas.base import Page

Item = TypeVar("Item")
Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Paging:
    """The `limit` and `cursor` of a list call."""

    limit: int = 1000
    cursor: str | None = None

    def number(self, default: int = 0) -> int:
        """The cursor of a list whose cursors are numbers."""
        if self.cursor is None:
            return default
        if not (self.cursor.isascii() and self.cursor.isdigit() and len(self.cursor) < 10):
            raise InvalidInput("The cursor is not one of this list. Send `next_cursor` as given.")
        return int(self.cursor)

    def cut(
        self, entries: Sequence[Entry], show: Callable[[Sequence[Entry]], list[Item]]
    ) -> Page[Item]:
        """A page of a sequence; `show` sees only the entries on it."""
        start = self.number()
        end = start + self.limit
        cursor = str(end) if end < len(entries) else None
        return Page(items=show(entries[start:end]), next_cursor=cursor)

    def take(self, positions: Iterator[int], show: Callable[[list[int]], list[Item]]) -> Page[Item]:
        """A page of rising positions that start at the cursor, which is a position too."""
        some = list(islice(positions, self.limit))
        following = next(positions, None)
        return Page(items=show(some), next_cursor=None if following is None else str(following))

    def fetch(
        self,
        db: Connection,
        table: Table,
        show: Callable[[RowMapping], Item],
        *conditions: ColumnElement[Any],
    ) -> Page[Item]:
        """A page of a table with an `id` from `new_id`, oldest first."""
        statement = select(table).where(table.c.id > (self.cursor or ""), *conditions)
        rows = db.execute(statement.order_by(table.c.id).limit(self.limit + 1)).mappings().all()
        cursor = rows[self.limit - 1]["id"] if len(rows) > self.limit else None
        return Page(items=[show(row) for row in rows[: self.limit]], next_cursor=cursor)
