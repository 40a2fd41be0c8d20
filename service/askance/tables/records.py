"""Rows that a client sends as JSON, typed like a dataset's own."""

import sys
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import pyarrow as pa

from askance.errors import InvalidInput, listed
from askance.schemas.base import Cell, Values
from askance.schemas.datasets import Column, ColumnType
from askance.tables.dates import read_date
from askance.tables.table import MOMENT
from askance.tables.text import quoted, spelled, tidy_cell

_FLOAT32_MAX = 3.4e38


def from_records(rows: list[Values], columns: list[Column]) -> pa.Table:
    """The learned columns of these rows. A missing key or a null is an empty cell."""
    learned = [column for column in columns if column.use == "learn"]
    names = [column.name for column in learned]
    if not names:
        raise InvalidInput(
            "The dataset has no column to learn from, so there is nothing to predict with. "
            "Upload it again with columns that describe the rows, such as an embedding."
        )
    for index, row in enumerate(rows):
        if row.keys().isdisjoint(names):
            raise InvalidInput(
                f"rows[{index}] has none of the columns that the model learns from. "
                f"Send some of: {listed(names)}."
            )
    return pa.table([_array(column, rows) for column in learned], names=names)


def _array(column: Column, rows: list[Values]) -> pa.Array:
    read, kind, expected = _KINDS.get(column.type, _KINDS["categorical"])
    if size := column.dimensions:
        read, kind = partial(_vector, size), pa.list_(pa.float64(), size)
        expected = f"a list of {size} numbers"
    values = []
    for index, row in enumerate(rows):
        cell = row.get(column.name)
        try:
            values.append(None if cell is None or cell == "" else read(cell))
        except ValueError:
            raise InvalidInput(
                f"Column {quoted(column.name)} of rows[{index}] has {ascii(cell)[:60]}. "
                f"Send {expected}, or null."
            ) from None
    return pa.array(values, kind)


def _number(cell: Cell) -> float:
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        raise ValueError
    if not abs(cell) <= sys.float_info.max:
        raise ValueError
    return float(cell)


def _text(cell: Cell) -> str | None:
    if not isinstance(cell, str):
        raise ValueError
    cell.encode()  # half of a surrogate pair is a ValueError too
    return tidy_cell(cell) or None


def _category(cell: Cell) -> str | None:
    """A code may come as a number, and a flag as true or false, as in a JSON Lines file."""
    return _text(spelled(cell) if isinstance(cell, int | float) else cell)


def _date(cell: Cell) -> datetime:
    if not isinstance(cell, str) or not (moment := read_date(cell.strip(), order="")):
        raise ValueError
    return moment


def _vector(size: int, cell: Cell) -> list[float]:
    if (
        not isinstance(cell, list)
        or len(cell) != size
        or not all(abs(x) < _FLOAT32_MAX for x in cell)
    ):
        raise ValueError
    return cell


_KINDS: dict[ColumnType, tuple[Callable[[Cell], Any], pa.DataType, str]] = {
    "numeric": (_number, pa.float64(), "a number"),
    "categorical": (_category, pa.string(), "a string"),
    "text": (_text, pa.string(), "a string"),
    "date": (_date, MOMENT, "a date such as 2024-01-31"),
}
