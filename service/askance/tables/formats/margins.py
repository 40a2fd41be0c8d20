"""Rows of a file that are no part of its table: blanks, repeated headers, totals and remarks."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance.tables.grid import Grid, is_unnamed
from askance.tables.numbers import Numerals, is_number, without_missing
from askance.tables.text import as_text, quoted, spelled

_TOTAL = r"(?i)(grand )?(totals?|sum|summe|gesamt|average|mean):?"
_MOST_FOOTNOTES = 10


def drop_blank_rows(grid: Grid) -> None:
    blank = np.ones(len(grid), bool)
    for cells in grid.cells.values():
        if not blank.any():
            return
        blank &= np.asarray(cells.is_null())
    grid.drop(blank)


def drop_repeated_headers(grid: Grid) -> None:
    """Files that were joined end to end have their header again in the middle."""
    header = np.full(len(grid), len(grid.cells) > 1)
    for name, cells in grid.cells.items():
        if not header.any() or not pa.types.is_string(cells.type):
            return
        header &= np.asarray(pc.equal(cells, name).fill_null(False))
    if header.any():
        grid.notes.append(f"Skipped {grid.place(int(header.argmax()))}, which repeats the header.")
        grid.drop(header)


def drop_totals(grid: Grid) -> None:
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
        drop_totals(grid)


def _ends_in_total(cells: pa.ChunkedArray) -> bool:
    if pa.types.is_string(cells.type):
        numerals = Numerals.of(cells)
        cells = numerals.read(numerals.mark or ".")
    *_, total = numbers = np.asarray(cells.drop_null()) if cells[-1].is_valid else np.zeros(1)
    with np.errstate(all="ignore"):
        above = numbers[:-1].sum()
        close = np.isclose(total, [above, above / max(len(numbers) - 1, 1)], rtol=0.01)
    return len(numbers) > 2 and len(set(numbers[:100])) > 2 and bool(close.any())


def drop_remarks(grid: Grid, named: set[str | None]) -> None:
    """Leave out what was typed beside or below the table. The columns in `named` are in it."""
    remarks = _in_spare_columns(grid, named)
    remarks[len(grid) - _footnotes(grid, remarks) :] = True
    if remarks.any():
        row = int(remarks.argmax())
        said = next(cells[row].as_py() for cells in grid.cells.values() if cells[row].is_valid)
        more = f", and {remarks.sum() - 1:,} more" if remarks.sum() > 1 else ""
        grid.notes.append(f"Skipped {grid.place(row)} as a remark{more}: {quoted(spelled(said))}.")
        grid.drop(remarks)


def _in_spare_columns(grid: Grid, named: set[str | None]) -> NDArray[np.bool_]:
    """The rows that only fill columns which have no name, or which the other rows leave empty."""
    outside = np.ones(len(grid), bool)
    for name, cells in grid.cells.items():
        if outside.any() and (name in named or 2 * cells.null_count < len(grid)):
            outside &= np.asarray(cells.is_null())
    if 2 * outside.sum() >= len(grid):
        return np.zeros(len(grid), bool)
    remarks = outside.copy()
    for name, cells in grid.cells.items() if outside.any() else ():
        filled = np.asarray(cells.is_valid())
        if filled[~outside].any() and not is_unnamed(name):
            remarks &= ~filled
    return remarks


def _footnotes(grid: Grid, remarks: NDArray[np.bool_]) -> int:
    """How many of the last rows are one phrase each, where the table cannot mean it as a cell."""
    columns, phrases = list(grid.cells.values()), list[int]()
    end = len(grid)
    while len(grid) - end < min(_MOST_FOOTNOTES, len(grid) // 2) and len(columns) > 1:
        filled = [c for c, cells in enumerate(columns) if cells[end - 1].is_valid]
        if not remarks[end - 1]:
            cell = columns[filled[0]][end - 1].as_py()
            if len(filled) > 1 or not isinstance(cell, str) or not re.search(r"\w \S|: ", cell):
                break
            phrases.append(filled[0])
        end -= 1
    if not phrases:
        return 0
    always = {c for c, cells in enumerate(columns) if not cells[:end].null_count}
    apart = grid.places[end] > grid.places[end - 1] + 1 and len(always - {*phrases}) > 1
    if apart or all(_unlike_the_rest(columns[c], end) for c in phrases):
        return len(grid) - end
    return 0


def _unlike_the_rest(cells: pa.ChunkedArray, end: int) -> bool:
    """Whether the cells from `end` on are words below numbers, or phrases below single words."""
    above = without_missing(as_text(cells[max(end - 100, 0) : end])).drop_null().to_pylist()
    below = cells[end:].drop_null().to_pylist()
    if len(above) > 1 and all(map(is_number, above)):
        return not any(map(is_number, below))
    single = len(above) >= 20 and not any(" " in cell for cell in above)
    return single and all(len(cell.split()) > 2 for cell in below)
