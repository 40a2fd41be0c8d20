"""Read a user's file: as a new table, as more rows for one, or as a few columns of text."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed
from askance.schemas.datasets import Column, ReadOptions
from askance.tables.conversion import Converter
from askance.tables.formats import read_grid
from askance.tables.grid import Grid, check_size, find_column
from askance.tables.leaks import LeakFinder
from askance.tables.names import names_a_label
from askance.tables.roles import describe_columns, given_types
from askance.tables.spellings import unify_categories, unify_labels
from askance.tables.summaries import codes
from askance.tables.table import Table
from askance.tables.text import as_text, quoted


def read_table(file: BinaryIO, filename: str, options: ReadOptions) -> Table:
    """Read a seekable file of any supported format. `filename` only serves messages."""
    worded = [name for name, kind in given_types(options).items() if kind != "numeric"]
    verbatim = [*filter(None, (options.label_column, options.id_column)), *worded]
    grid = read_grid(file, filename, options, verbatim)
    label_column = _label_column(grid, options.label_column)
    id_column = _id_column(grid, options, label_column)
    ids = _ids(grid, id_column, first=1)
    labels = _labels(grid, label_column, options, known=[])
    if not grid.cells.keys() - {id_column, label_column}:
        raise InvalidInput(
            f"The file has only the columns {listed(grid.cells)}, so a row has nothing to show. "
            "Add the columns that describe the rows, or check the separator."
        )
    leaks = LeakFinder(labels, label_column or "")
    columns, values = describe_columns(grid, options, {id_column, label_column}, leaks)
    notes = grid.notes
    del grid
    pa.default_memory_pool().release_unused()
    return Table(ids, labels, values, columns, id_column, label_column, notes)


def read_more(file: BinaryIO, filename: str, options: ReadOptions, like: Table) -> Table:
    """Read rows to append to `like`. Its label and ignored columns may be absent."""
    label_column = options.label_column or like.label_column
    worded = [column.name for column in like.columns if column.type != "numeric"]
    verbatim = [*filter(None, (label_column, like.id_column)), *worded]
    grid = read_grid(file, filename, options, verbatim)
    check_size(len(like) + len(grid), len(like.columns))
    if options.label_column:
        label_column = grid.column(options.label_column)
    else:
        label_column = label_column and find_column(list(grid.cells), label_column)
    id_column = like.id_column and grid.column(like.id_column)
    ids = _ids(grid, id_column, first=len(like) + 1)
    if id_column and pc.any(known := pc.is_in(ids, like.ids.combine_chunks())).as_py():
        raise InvalidInput(
            f"{grid.first(id_column, known)}, an id that the dataset has already. "
            "Send only new rows."
        )
    labels = _labels(grid, label_column, options, like.classes)
    values = _values_like(grid, options, like, {id_column, label_column})
    return Table(ids, labels, values, like.columns, like.id_column, like.label_column, grid.notes)


def read_text_columns(
    file: BinaryIO, filename: str, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, list[str | None]]:
    """Some columns as trimmed text, None where blank. An absent optional one is left out."""
    grid = read_grid(file, filename, ReadOptions(), [*required, *optional])
    found = {name: find_column(list(grid.cells), name) for name in (*required, *optional)}
    if missing := [name for name in required if not found[name]]:
        raise InvalidInput(
            f"The file has no column {listed(map(quoted, missing))}. It needs "
            f"{listed(required)}, and has {listed(grid.cells)}."
        )
    cells = {name: as_text(grid.cells[column]) for name, column in found.items() if column}
    # Our own CSV exports put an apostrophe before what would be a formula.
    return {
        name: pc.replace_substring_regex(text, r"^'([=+@-])", r"\1").to_pylist()
        for name, text in cells.items()
    }


def _label_column(grid: Grid, wanted: str | None) -> str | None:
    if wanted:
        return grid.column(wanted)
    for name in filter(names_a_label, grid.cells):
        if grid.cells[name].null_count < len(grid):
            grid.notes.append(
                f"Column {quoted(name)} is read as a feature, and no row has a label. "
                f"If it holds the labels, send label_column={name}."
            )
    return None


def _id_column(grid: Grid, options: ReadOptions, label_column: str | None) -> str | None:
    if options.id_column:
        if (name := grid.column(options.id_column)) == label_column:
            raise InvalidInput(f"Column {quoted(name)} cannot be both the id and the label.")
        return name
    claimed = {label_column, *map(grid.column, [*options.learn_columns, *given_types(options)])}
    for name, cells in grid.cells.items():
        if name.lower() == "id" and name not in claimed:
            if pc.count_distinct(as_text(cells)).as_py() == len(grid):
                grid.notes.append(f"Column {quoted(name)} gives the row ids.")
                return name
            grid.notes.append(f"Rows are numbered from 1, as {quoted(name)} has gaps or repeats.")
    return None


def _ids(grid: Grid, name: str | None, first: int) -> pa.ChunkedArray:
    if name is None:
        return pa.chunked_array([np.arange(first, first + len(grid))]).cast(pa.string())
    ids = _names(grid, name)
    if ids.null_count:
        raise InvalidInput(
            f"The id column {quoted(name)} is empty in "
            f"{grid.place(pc.index(ids.is_null(), True).as_py())}. Give every row an id."
        )
    seen = codes(ids)
    if (repeats := seen != np.arange(len(ids))).any():
        earlier = grid.place(seen[repeats.argmax()])
        raise InvalidInput(
            f"{grid.first(name, pa.array(repeats))}, a duplicate of the id in {earlier}. "
            "Give each row its own id, or leave out id_column to number the rows."
        )
    return ids


def _labels(
    grid: Grid, name: str | None, options: ReadOptions, known: list[str]
) -> pa.ChunkedArray:
    if name is None:
        return pa.chunked_array([pa.nulls(len(grid), pa.string())])
    cells = grid.cells[name]
    if pa.types.is_floating(cells.type):  # NaN is how pandas leaves a number blank
        grid.cells[name] = pc.if_else(pc.is_nan(cells), None, cells)
    labels = _names(grid, name)
    if not options.exact_labels and pc.count_distinct(labels).as_py() <= 10 * limits.CLASSES:
        labels = unify_labels(labels, known, grid.notes)
    classes = pc.count_distinct(pa.chunked_array([*labels.chunks, known], pa.string())).as_py()
    if classes > limits.CLASSES:
        raise TooLarge(
            f"Column {quoted(name)} makes {classes:,} classes, and the limit is "
            f"{limits.CLASSES:,}. Check that it is the label column, or merge classes."
        )
    return labels


def _names(grid: Grid, name: str) -> pa.ChunkedArray:
    """A column of ids or labels, as typed."""
    text = as_text(grid.cells[name])
    if pc.any(long := pc.greater(pc.utf8_length(text), limits.NAME_CHARACTERS)).as_py():
        raise TooLarge(
            f"{grid.first(name, long)}, and an id or a label may have "
            f"{limits.NAME_CHARACTERS} characters. Check that this is the right column."
        )
    return text


def _values_like(grid: Grid, options: ReadOptions, like: Table, taken: set[str | None]) -> pa.Table:
    converter = Converter(grid, options, lenient=False)
    values = {}
    for column in like.columns:
        old = like.values[column.name]
        if column.use == "ignore" and not find_column(list(grid.cells), column.name):
            values[column.name] = pa.nulls(len(grid), old.type)
        else:
            taken.add(name := grid.column(column.name))
            values[column.name] = _cells_like(grid, name, column, old, converter)
    if extra := [name for name in grid.cells if name not in taken]:
        raise InvalidInput(
            f"The dataset has no column {listed(map(quoted, extra))}. New rows need the same "
            "columns as the old; name a column of labels with label_column."
        )
    grid.notes += converter.notes
    return pa.table(values)


def _cells_like(
    grid: Grid, name: str, column: Column, old: pa.ChunkedArray, converter: Converter
) -> pa.ChunkedArray:
    if grid.cells[name].null_count == len(grid):
        return pa.chunked_array([pa.nulls(len(grid), old.type)])
    cells = converter.convert(name, column.type)
    if cells.type != old.type:
        raise InvalidInput(
            f"Column {quoted(name)} has lists of {cells.type.list_size} numbers, and the dataset's "
            f"have {old.type.list_size}. Embed the new rows with the same model."
        )
    if column.type == "categorical" and column.use == "learn":
        return unify_categories(name, cells, grid.notes, pc.unique(old).drop_null().to_pylist())
    return cells
