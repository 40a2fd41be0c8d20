"""Tell a file's format from its content, and read its cells."""

import io
import re
from collections.abc import Collection
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from askance import limits
from askance.errors import AskanceError, InvalidInput, TooLarge
from askance.schemas.datasets import ReadOptions
from askance.tables.exported import is_csv_export, is_export
from askance.tables.formats import label_studio, margins
from askance.tables.formats.archives import unpacked
from askance.tables.formats.decoding import decoded
from askance.tables.formats.delimited import read_delimited
from askance.tables.formats.foreign import FORMATS, refuse_binary, refuse_text
from askance.tables.formats.jsonl import read_json
from askance.tables.formats.own_exports import recognise_export
from askance.tables.formats.parquet import read_parquet
from askance.tables.formats.workbooks import read_workbook
from askance.tables.grid import Grid, check_size, find_column
from askance.tables.originals import differences
from askance.tables.text import quoted, tidy

_JSON_START = r'(?:\s*+(?://|#|```).*+)*+\s*(\{\s*["}]|\[\s*[{\[\]])'


def read_grid(
    file: BinaryIO, filename: str, options: ReadOptions, verbatim: Collection[str]
) -> Grid:
    """The cells of a file, tidied. The columns named in `verbatim` keep their spelling."""
    if file.seek(0, io.SEEK_END) > limits.UPLOAD_BYTES:
        raise TooLarge(f"The file has more than {limits.UPLOAD_BYTES:,} bytes. Send a part of it.")
    try:
        with unpacked(file, filename) as (inner, inner_name):
            grid = _read(inner, inner_name, options, verbatim)
    except (AskanceError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the parsers raise all sorts, and a Rust panic is no Exception
        name = quoted(filename) if filename else "The file"
        cause = ascii(str(error)[:200])
        raise InvalidInput(f"{name} is damaged or is not a table: {cause}. {FORMATS}") from error
    check_size(len(grid), len(grid.cells))
    if export := is_export(grid.cells):
        recognise_export(grid)
    label_studio.hide_bookkeeping(grid)
    _tidy_columns(grid)
    margins.drop_blank_rows(grid)
    margins.drop_repeated_headers(grid)
    if not export:
        if grid.typed_by_hand:
            names = list(grid.cells)
            margins.drop_remarks(grid, {find_column(names, name) for name in verbatim})
        margins.drop_totals(grid)
    _drop_spare_columns(grid)
    if not len(grid) or not grid.cells:
        raise InvalidInput("The file has no rows. Send a table with at least one below its header.")
    return grid


def _read(file: BinaryIO, filename: str, options: ReadOptions, verbatim: Collection[str]) -> Grid:
    file.seek(0)
    magic = file.read(64)
    if magic.startswith((b"PAR1\x15", b"PARE\x15")):
        return read_parquet(file)
    if magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(file, options, verbatim)
    refuse_binary(magic)
    notes: list[str] = []
    with decoded(file, options.encoding, notes) as text:
        opening = text.read(2**16)
        text.seek(0)
        export = is_csv_export(opening)  # whatever its first column is called
        if not options.separator and not export:
            refuse_text(opening)
        if not export and (json := re.match(_JSON_START, opening)):
            grid = read_json(text, array=json[1].startswith("["))
        else:
            grid = read_delimited(text, filename, options, verbatim)
    grid.notes[:0] = notes
    return grid


def _tidy_columns(grid: Grid) -> None:
    for name, typed in list(grid.cells.items()):
        if not pa.types.is_string(typed.type):
            continue
        grid.cells[name] = text = tidy(typed)
        long = pc.greater(pc.utf8_length(typed), limits.CELL_CHARACTERS)
        if pc.any(long).as_py():
            raise TooLarge(
                f"{grid.first(name, long)}, which has more than {limits.CELL_CHARACTERS:,} "
                "characters. Shorten it."
            )
        if grid.space_after_separator:
            typed = pc.utf8_ltrim(typed, " ")
        if (original := differences(typed, text)) is not None:
            grid.originals[name] = original


def _drop_spare_columns(grid: Grid) -> None:
    """Leave out the columns that have neither a name nor a value."""
    for position, name in enumerate(list(grid.cells), 1):
        if name == f"column_{position}" and grid.cells[name].null_count == len(grid):
            del grid.cells[name]
