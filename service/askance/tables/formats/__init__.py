"""Tell a file's format from its content, and read its cells."""

import io
import re
from collections.abc import Collection
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance import limits
from askance.errors import AskanceError, InvalidInput, TooLarge
from askance.schemas.datasets import ReadOptions
from askance.tables.formats.decoding import decoded
from askance.tables.formats.delimited import read_delimited
from askance.tables.formats.jsonl import read_json
from askance.tables.formats.parquet import read_parquet
from askance.tables.formats.workbooks import read_workbook
from askance.tables.grid import Grid, check_size
from askance.tables.numbers import Numerals, is_number
from askance.tables.text import quoted, spelled, tidy

_FORMATS = "Send CSV, TSV, xlsx, JSON Lines or Parquet."
_NOT_TABLES = {
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf": "a compressed file",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image",
    rb"(?i)\s*<(!doctype|html|\?xml)": "a web page or XML",
}
_TOTAL = r"(?i)(grand )?(totals?|sum|summe|gesamt|average|mean):?"


def read_grid(
    file: BinaryIO, filename: str, options: ReadOptions, verbatim: Collection[str]
) -> Grid:
    """The cells of a file, tidied. The columns named in `verbatim` keep their spelling."""
    if file.seek(0, io.SEEK_END) > limits.UPLOAD_BYTES:
        raise TooLarge(f"The file has more than {limits.UPLOAD_BYTES:,} bytes. Send a part of it.")
    try:
        grid = _read(file, options, verbatim)
    except (AskanceError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the parsers raise all sorts, and a Rust panic is no Exception
        name = quoted(filename) if filename else "The file"
        cause = ascii(str(error)[:200])
        raise InvalidInput(f"{name} is damaged or is not a table: {cause}. {_FORMATS}") from error
    check_size(len(grid), len(grid.cells))
    _tidy_columns(grid)
    _drop_blank_rows(grid)
    _drop_repeated_headers(grid)
    _drop_totals(grid)
    if not len(grid) or not grid.cells:
        raise InvalidInput("The file has no rows. Send a table with at least one below its header.")
    return grid


def _read(file: BinaryIO, options: ReadOptions, verbatim: Collection[str]) -> Grid:
    file.seek(0)
    magic = file.read(64)
    if magic.startswith((b"PAR1\x15", b"PARE\x15")):
        return read_parquet(file)
    if magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(file, options, verbatim)
    for pattern, what in _NOT_TABLES.items():
        if re.match(pattern, magic):
            raise InvalidInput(f"The file is {what}, not a table. {_FORMATS}")
    notes: list[str] = []
    with decoded(file, options.encoding, notes) as text:
        opening = text.read(4096)
        text.seek(0)
        if len(re.findall(r"[\x01-\x08\x0e-\x19]", opening)) > 2 + len(opening) / 100:
            raise InvalidInput(f"The file is not text. {_FORMATS}")
        if json := re.match(r'(?:\s*+(?://|#|```).*+)*+\s*(\{\s*["}]|\[\s*[{\[\]])', opening):
            grid = read_json(text, array=json[1].startswith("["))
        else:
            grid = read_delimited(text, options, verbatim)
    grid.notes[:0] = notes
    return grid


def _tidy_columns(grid: Grid) -> None:
    """Tidy the text, and leave out the columns that have neither a name nor a value."""
    for position, name in enumerate(list(grid.cells), 1):
        if pa.types.is_string(grid.cells[name].type):
            grid.cells[name] = text = tidy(grid.cells[name])
            long = pc.greater(pc.utf8_length(text), limits.CELL_CHARACTERS)
            if pc.any(long).as_py():
                raise TooLarge(
                    f"{grid.first(name, long)}, which has more than {limits.CELL_CHARACTERS:,} "
                    "characters. Shorten it."
                )
        if name == f"column_{position}" and grid.cells[name].null_count == len(grid):
            del grid.cells[name]


def _drop_blank_rows(grid: Grid) -> None:
    blank = np.ones(len(grid), bool)
    for cells in grid.cells.values():
        if not blank.any():
            return
        blank &= np.asarray(cells.is_null())
    grid.drop(blank)


def _drop_repeated_headers(grid: Grid) -> None:
    """Files that were joined end to end have their header again in the middle."""
    header = np.full(len(grid), len(grid.cells) > 1)
    for name, cells in grid.cells.items():
        if not header.any() or not pa.types.is_string(cells.type):
            return
        header &= np.asarray(pc.equal(cells, name).fill_null(False))
    if header.any():
        grid.notes.append(f"Skipped {grid.place(int(header.argmax()))}, which repeats the header.")
        grid.drop(header)


def _drop_totals(grid: Grid) -> None:
    """Leave out a last row that says "Total" and has the sum or mean of a column above it."""
    if len(grid) < 3:
        return
    last = {name: spelled(cells[-1].as_py()) for name, cells in grid.cells.items()}
    words = [cell for cell in last.values() if re.search(r"^[^\W\d]", cell)]
    if len(words) != 1 or not re.fullmatch(_TOTAL, words[0]):
        return
    sums = (_ends_in_total(grid.cells[name]) for name, cell in last.items() if is_number(cell))
    # A workbook keeps no result for a formula that no spreadsheet has opened yet.
    if any(sums) or (len(last) > 2 and set(last.values()) <= {words[0], "", "0"}):
        grid.notes.append(f"Skipped {grid.place(len(grid) - 1)} as a row of totals.")
        grid.drop(np.arange(len(grid)) == len(grid) - 1)
        _drop_totals(grid)


def _ends_in_total(cells: pa.ChunkedArray) -> bool:
    if pa.types.is_string(cells.type):
        numerals = Numerals.of(cells)
        cells = numerals.read(numerals.mark or ".")
    *_, total = numbers = np.asarray(cells.drop_null()) if cells[-1].is_valid else np.zeros(1)
    with np.errstate(all="ignore"):
        above = numbers[:-1].sum()
        close = np.isclose(total, [above, above / max(len(numbers) - 1, 1)], rtol=0.01)
    return len(numbers) > 2 and len(set(numbers[:100])) > 2 and bool(close.any())
