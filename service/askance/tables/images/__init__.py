"""A zip of images as a grid: alone, in folders named for their classes, or with a table.

An image's cell is the address that serves it. The path that it had is the cell's original, which
only the owner sees, since a path such as cat/001.jpg gives the class away.
"""

import io
from collections.abc import Collection
from typing import BinaryIO

import numpy as np
import pyarrow as pa

from askance.errors import InvalidInput, listed
from askance.schemas.datasets import ReadOptions
from askance.tables.formats import read_grid
from askance.tables.grid import Grid, find_column
from askance.tables.images.archive import ImageArchive
from askance.tables.images.folders import folder_classes
from askance.tables.images.naming import PathIndex, naming_columns
from askance.tables.names import names_a_label
from askance.tables.originals import as_typed
from askance.tables.table import Table
from askance.tables.text import as_text, quoted, tidy

Paths = list[str | None]
_FROM_FOLDERS = "it holds the names of the images' folders"


def read_upload(
    file: BinaryIO,
    filename: str,
    options: ReadOptions,
    verbatim: Collection[str],
    like: Table | None = None,
) -> Grid:
    """The grid of a table, or of a zip of images. `like` is the table that it is added to."""
    stored = [column.name for column in like.columns if column.stored] if like else []
    archive = ImageArchive.of(file, options.encoding)
    if like and bool(stored) != bool(archive):
        has, send = ("stored", "a zip of images") if stored else ("no stored", "a table")
        raise InvalidInput(f"The dataset has {has} images. To add rows to it, send {send}.")
    if archive is None:
        return read_grid(file, filename, options, verbatim)
    if archive.table is None:
        grid = _of_folders(archive, options, like, stored[0] if stored else "image")
    else:
        table = io.BytesIO(archive.read(archive.table))
        grid = read_grid(table, archive.table, options, verbatim)
        _join(grid, archive, options, like)
    grid.notes[:0] = archive.notes
    grid.images = archive.files()
    return grid


def _of_folders(archive: ImageArchive, options: ReadOptions, like: Table | None, name: str) -> Grid:
    archive.check()
    paths = list(archive.addresses)
    grid = Grid({}, np.arange(1, len(paths) + 1), "image")
    _store(grid, name, list(paths), _text(paths), archive)
    if like:
        blanks = [column.name for column in like.columns if column.name != name]
        grid.cells |= dict.fromkeys(blanks, _text([None] * len(paths)))
        grid.cells |= {like.id_column: _text(paths)} if like.id_column else {}
    elif options.id_column == "id":
        grid.cells["id"] = _text(paths)
    label_column = options.label_column or (like and like.label_column) or "label"
    classes = folder_classes(paths, like.classes if like else [], bool(options.label_column))
    if any(classes) or options.label_column:
        grid.cells[label_column] = tidy(_text(classes))
        grid.hidden[label_column] = _FROM_FOLDERS
        # A dataset that has this among its columns was told that its folders are no classes.
        if not like or label_column not in like.values.column_names:
            grid.label_column = label_column
        if not like and not options.label_column and not options.ignore_columns:
            grid.notes.append(
                "Each image's folder is read as its class. If the folders mean something else, "
                "send ignore_columns=label."
            )
    elif like and like.classes and "/" in paths[0]:
        grid.notes.append(
            "Added images have no labels, as their one folder is not a class. "
            f"To make a new class of such a folder, send label_column={label_column}."
        )
    return grid


def _join(grid: Grid, archive: ImageArchive, options: ReadOptions, like: Table | None) -> None:
    """Give the table's rows the images that they name, and the other images rows of their own."""
    assert archive.table
    columns = naming_columns(grid, PathIndex(archive.images, archive.table))
    if not columns:
        raise InvalidInput(
            f"No column of {quoted(archive.table)} names the images. Add one with paths such as "
            f"{quoted(archive.images[0])}, or leave the table out of the zip."
        )
    archive.check()
    named = {path for paths in columns.values() for path in paths}
    others: Paths = [path for path in archive.addresses if path not in named]
    rows = len(grid)
    _add_blank_rows(grid, len(others))
    wanted = like.id_column if like else options.id_column or grid.id_column or "id"
    id_column = wanted and find_column(list(grid.cells), wanted)
    for number, (name, paths) in enumerate(columns.items()):
        typed = as_typed(grid.cells[name], grid.originals.get(name)).to_pylist()[:rows]
        _note_missing(grid, typed, paths)
        extra = [None] * len(others) if number else others
        if name == id_column:
            name, typed = "image_file" if "image" in grid.cells else "image", paths
        _store(grid, name, paths + extra, _text(typed + extra), archive)
    if others:
        grid.notes.append(
            f"Images that {quoted(archive.table)} does not name ({len(others):,}) are rows with "
            f"no label: {listed(map(str, others), 3)}."
        )
        if id_column:
            grid.cells[id_column] = _text(
                as_text(grid.cells[id_column]).to_pylist()[:rows] + others
            )
            grid.originals.pop(id_column, None)
    grid.label_column = grid.label_column or next(filter(names_a_label, grid.cells), None)


def _note_missing(grid: Grid, typed: Paths, paths: Paths) -> None:
    if missing := [cell for cell, path in zip(typed, paths, strict=True) if cell and not path]:
        grid.notes.append(
            f"The zip lacks images that its table names ({len(missing):,}), so those rows have "
            f"none: {listed(missing, 10)}."
        )


def _add_blank_rows(grid: Grid, count: int) -> None:
    if count:
        rows = pa.array([*range(len(grid)), *[None] * count], pa.int64())
        grid.cells = {name: cells.take(rows) for name, cells in grid.cells.items()}
        grid.originals = {name: cells.take(rows) for name, cells in grid.originals.items()}
        grid.places = np.append(grid.places, grid.places[-1] + 1 + np.arange(count))


def _store(
    grid: Grid, name: str, paths: Paths, typed: pa.ChunkedArray, archive: ImageArchive
) -> None:
    grid.cells[name] = _text([path and archive.addresses.get(path) for path in paths])
    grid.originals[name] = pa.table({"text": typed})
    grid.image_columns.append(name)


def _text(cells: Collection[str | None]) -> pa.ChunkedArray:
    return pa.chunked_array([pa.array(cells, pa.string())])
