"""Read a user's file: as a new table, as more rows for one, or as a few columns of text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import InvalidInput, listed
from askance.schemas.datasets import Column, ReadOptions
from askance.tables.conversion import Converter
from askance.tables.exported import unprefixed
from askance.tables.formats import read_grid
from askance.tables.formats.own_exports import without_apostrophes
from askance.tables.grid import Grid, check_size, find_column
from askance.tables.images import read_upload
from askance.tables.labels import read_labels
from askance.tables.leaks import LeakFinder
from askance.tables.names import names_a_label
from askance.tables.originals import original_of
from askance.tables.roles import describe_columns, given_types
from askance.tables.spellings import unify_categories
from askance.tables.summaries import codes
from askance.tables.table import LABELS, Table
from askance.tables.text import as_text, quoted


def read_table(file: BinaryIO, filename: str, options: ReadOptions) -> Table:
    """Read a seekable file of any supported format. `filename` only serves messages."""
    worded = [name for name, kind in given_types(options).items() if kind != "numeric"]
    advice = [*filter(None, (options.suggestion_column, options.confidence_column))]
    verbatim = [*filter(None, (options.label_column, options.id_column)), *advice, *worded]
    grid = read_upload(file, filename, options, verbatim)
    label_column = _label_column(grid, options, advice)
    id_column = _id_column(grid, options, label_column)
    ids = _ids(grid, id_column, first=1)
    if taken := [name for name in grid.image_columns if name in (id_column, label_column)]:
        raise InvalidInput(f"Column {quoted(taken[0])} holds the images, not ids or labels.")
    labels = _labels(grid, label_column, options, known=[])
    if not grid.cells.keys() - {id_column, label_column, *map(grid.column, advice)}:
        raise InvalidInput(
            f"The file has only the columns {listed(grid.cells)}, so a row has nothing to show. "
            "Add the columns that describe the rows, or check the separator."
        )
    leaks = LeakFinder(labels, label_column or "")
    converter = Converter(grid, options)
    columns, values = describe_columns(grid, options, {id_column, label_column}, leaks, converter)
    read = {name: (name, values[name]) for name in values.column_names}
    originals = _originals(grid, {LABELS: (label_column, labels), **read}, converter)
    notes, images = grid.notes, grid.images
    if not labels.null_count:
        notes.append(
            "Every row has a label. While that is so, a session will hide most of those labels "
            "and ask for them again, as practice."
        )
    del grid, converter
    pa.default_memory_pool().release_unused()
    return Table(ids, labels, values, columns, id_column, label_column, notes, originals, images)


def read_more(file: BinaryIO, filename: str, options: ReadOptions, like: Table) -> Table:
    """Read rows to append to `like`. Its label and ignored columns may be absent."""
    label_column = options.label_column or like.label_column
    worded = [column.name for column in like.columns if column.type != "numeric"]
    verbatim = [*filter(None, (label_column, like.id_column)), *worded]
    grid = read_upload(file, filename, options, verbatim, like)
    check_size(len(like) + len(grid), len(like.columns))
    if options.label_column:
        label_column = grid.column(options.label_column)
    else:
        label_column = label_column and find_column(list(grid.cells), label_column)
        label_column = label_column or grid.label_column
    id_column = like.id_column and grid.column(like.id_column)
    ids = _ids(grid, id_column, first=len(like) + 1)
    if id_column and pc.any(known := pc.is_in(ids, like.ids.combine_chunks())).as_py():
        raise InvalidInput(
            f"{grid.first(id_column, known)}, an id that the dataset has already. "
            "Send only new rows."
        )
    labels = _labels(grid, label_column, options, like.classes)
    names = _columns_like(grid, like, {id_column, label_column})
    converter = Converter(grid, options, lenient=False)
    values = {
        c.name: _cells_like(grid, names[c.name], c, like.values[c.name], converter)
        for c in like.columns
    }
    read = {key: (name, values[key]) for key, name in names.items()}
    originals = _originals(grid, {LABELS: (label_column, labels), **read}, converter)
    notes = grid.notes + converter.notes
    like = replace(like, images=grid.images)
    return replace(
        like, ids=ids, labels=labels, values=pa.table(values), notes=notes, originals=originals
    )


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
    return {name: without_apostrophes(text).to_pylist() for name, text in cells.items()}


def _label_column(grid: Grid, options: ReadOptions, advice: list[str]) -> str | None:
    if options.label_column:
        return grid.column(options.label_column)
    claimed = [*options.learn_columns, *options.show_columns, *options.ignore_columns, *advice]
    if grid.label_column and grid.label_column not in map(grid.column, claimed):
        grid.notes.append(f"Column {quoted(grid.label_column)} gives the labels.")
        return grid.label_column
    for name in filter(names_a_label, grid.cells):
        is_feature = name not in (*grid.hidden, *map(grid.column, advice))
        if is_feature and grid.cells[name].null_count < len(grid):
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
        if (name == grid.id_column or name.lower() == "id") and name not in claimed:
            if pc.count_distinct(as_text(cells)).as_py() == len(grid):
                grid.notes.append(f"Column {quoted(name)} gives the row ids.")
                return name
            grid.notes.append(f"Rows are numbered from 1, as {quoted(name)} has gaps or repeats.")
    return None


def _ids(grid: Grid, name: str | None, first: int) -> pa.ChunkedArray:
    if name is None:
        return pa.chunked_array([np.arange(first, first + len(grid))]).cast(pa.string())
    grid.check_names(name, ids := as_text(grid.cells[name]))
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
    return read_labels(grid, name, known, exact=options.exact_labels)


def _originals(
    grid: Grid, read: dict[str, tuple[str | None, pa.ChunkedArray]], converter: Converter
) -> dict[str, pa.Table]:
    """`read` gives, for each column of the table, its name in the grid and its values."""
    found = {
        key: original_of(values, grid.cells[name], grid.originals.get(name))
        for key, (name, values) in read.items()
        if name is not None and name not in converter.misleading
    }
    return {key: original for key, original in found.items() if original is not None}


def _columns_like(grid: Grid, like: Table, taken: set[str | None]) -> dict[str, str | None]:
    """The grid's name for each of the dataset's columns. An ignored one may be absent."""
    names = {
        c.name: find_column(list(grid.cells), c.name) if c.use == "ignore" else grid.column(c.name)
        for c in like.columns
    }
    taken = {*taken, *names.values(), *grid.hidden}
    if grid.id_column and unprefixed(grid.id_column) == "row_id":
        taken.add(grid.id_column)
    if extra := [name for name in grid.cells if name not in taken]:
        raise InvalidInput(
            f"The dataset has no column {listed(map(quoted, extra))}. New rows need the same "
            "columns as the old; name a column of labels with label_column."
        )
    if left_out := [
        name for name in grid.hidden if name not in (*names.values(), grid.label_column)
    ]:
        grid.notes.append(
            f"Left out of the added rows, as a labelling tool's own: {listed(left_out)}."
        )
    return names


def _cells_like(
    grid: Grid, name: str | None, column: Column, old: pa.ChunkedArray, converter: Converter
) -> pa.ChunkedArray:
    if name is None or grid.cells[name].null_count == len(grid):
        return pa.chunked_array([pa.nulls(len(grid), old.type)])
    if column.stored != (name in grid.image_columns):
        has = "names no image of the zip" if column.stored else "holds no images in the dataset"
        raise InvalidInput(f"Column {quoted(name)} {has}. New rows need the same columns.")
    cells = converter.convert(name, column.type)
    if column.dimensions and cells.type.list_size != column.dimensions:
        raise InvalidInput(
            f"Column {quoted(name)} has lists of {cells.type.list_size} numbers, and the dataset's "
            f"have {old.type.list_size}. Embed the new rows with the same model."
        )
    if column.type == "categorical" and column.use == "learn":
        return unify_categories(name, cells, grid.notes, pc.unique(old).drop_null().to_pylist())
    return cells.cast(old.type)
