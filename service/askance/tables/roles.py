"""Decide the type and the use of each column that is neither the id nor the label."""

from typing import cast, get_args

import pyarrow as pa

from askance.errors import InvalidInput, listed
from askance.schemas.datasets import Column, ColumnType, ColumnUse, ReadOptions
from askance.tables.conversion import Converter
from askance.tables.grid import Grid
from askance.tables.guessing import looks_like_id
from askance.tables.leaks import LeakFinder
from askance.tables.text import as_text, quoted

_SHOWN_ONLY = {"identifier": "it looks like an id", "image": "it holds image addresses"}


def given_types(options: ReadOptions) -> dict[str, ColumnType]:
    """The owner's `column:type` overrides."""
    types = {}
    for item in options.column_types:
        name, _, kind = item.rpartition(":")
        if not name or (kind := kind.strip().lower()) not in get_args(ColumnType):
            raise InvalidInput(
                f"column_types has {quoted(item)}. Write column:type, with one of these types: "
                f"{listed(get_args(ColumnType))}."
            )
        types[name] = cast(ColumnType, kind)
    return types


def describe_columns(
    grid: Grid, options: ReadOptions, taken: set[str | None], leaks: LeakFinder
) -> tuple[list[Column], pa.Table]:
    """The columns of the grid other than those `taken`, and their typed values."""
    types = {grid.column(name): kind for name, kind in given_types(options).items()}
    uses = _given_uses(grid, options)
    converter = Converter(grid, options)
    columns, values, doubts = [], {}, {}
    for name in [name for name in grid.cells if name not in taken]:
        if name in types:
            kind, cells = types[name], converter.convert(name, types[name])
        else:
            kind, cells = converter.guess(name, learned=uses.get(name, "learn") == "learn")
        column = Column(name=name, type=kind, use=uses.get(name, "learn"))
        if name not in uses and (doubt := _doubt(column, cells, leaks, typed=name in types)):
            doubts[name] = doubt
        columns.append(column)
        values[name] = cells
    grid.notes += converter.notes
    if all(c.name in doubts or c.use != "learn" for c in columns):
        doubts = _keep_something(doubts, columns, values, grid.notes)
    for position, column in enumerate(columns):
        if column.name in doubts:
            columns[position] = _set_aside(*doubts[column.name], grid.notes)
        if columns[position].type == "identifier":
            values[column.name] = as_text(grid.cells[column.name])
        if columns[position].use == "learn" and column.type in _SHOWN_ONLY:
            column.type = "categorical"
    return columns, pa.table(values)


_Doubt = tuple[Column, str]
"""A column as it would be once set aside, and the reason."""


def _given_uses(grid: Grid, options: ReadOptions) -> dict[str, ColumnUse]:
    lists: dict[ColumnUse, list[str]] = {
        "learn": options.learn_columns,
        "show": options.show_columns,
        "ignore": options.ignore_columns,
    }
    uses: dict[str, ColumnUse] = {}
    for use, wanted in lists.items():
        for name in map(grid.column, wanted):
            if uses.setdefault(name, use) != use:
                raise InvalidInput(
                    f"Column {quoted(name)} is in both {uses[name]}_columns and {use}_columns. "
                    "Name it in one."
                )
    return uses


def _doubt(
    column: Column, cells: pa.ChunkedArray, leaks: LeakFinder, *, typed: bool
) -> _Doubt | None:
    name, kind = column.name, column.type
    if cells.null_count == len(cells) and not typed:
        return Column(name=name, type=kind, use="show"), "it is empty"
    if reason := leaks.reason(column, cells):
        return Column(name=name, type=kind, use="ignore"), reason
    if not typed and looks_like_id(name, kind, cells):
        kind = "identifier"
    if kind in _SHOWN_ONLY:
        return Column(name=name, type=kind, use="show"), _SHOWN_ONLY[kind]
    return None


def _keep_something(
    doubts: dict[str, _Doubt],
    columns: list[Column],
    values: dict[str, pa.ChunkedArray],
    notes: list[str],
) -> dict[str, _Doubt]:
    """A guess never takes away the last column to learn from. A leak is the last resort."""
    usable = [
        column.name
        for column in columns
        if column.name in doubts
        and column.type not in _SHOWN_ONLY
        and values[column.name].null_count < len(values[column.name])
    ]
    if usable:
        name = min(reversed(usable), key=lambda name: doubts[name][0].use == "ignore")
        reason = doubts.pop(name)[1]
        notes.append(f"Column {quoted(name)} is learned from although {reason}: no other can be.")
    return doubts


def _set_aside(column: Column, reason: str, notes: list[str]) -> Column:
    fate = "neither shown nor" if column.use == "ignore" else "shown but not"
    notes.append(
        f"Column {quoted(column.name)} is {fate} learned from, as {reason}. "
        "To learn from it, name it in learn_columns."
    )
    return column
