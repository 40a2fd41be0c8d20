"""Spreadsheet workbooks: xlsx, and the xls and ods that calamine reads as well."""

import re
import zipfile
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

import numpy as np
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed
from askance.schemas.datasets import ReadOptions
from askance.tables.formats.layout import SAMPLE_ROWS, find_layout
from askance.tables.grid import Grid, array_of, check_size, find_column, joined
from askance.tables.text import folded, quoted, spelled

_BLOCK_CELLS = 200_000
_SMALL_SHEET_BYTES = 8 * 1024**2
_SPARSE_CELLS = 10_000_000


def read_workbook(file: BinaryIO, options: ReadOptions, verbatim: Collection[str]) -> Grid:
    if zipfile.is_zipfile(file):
        _check_archive(file)
    file.seek(0)
    with CalamineWorkbook.from_filelike(file) as book:
        sheet = _choose(book, options.sheet, verbatim)
        others = [name for name in book.sheet_names if name != sheet.name]
    check_size(sheet.height, sheet.width)
    rows = _rows(sheet)
    opening = list(islice(rows, SAMPLE_ROWS + (options.header_row or 0)))
    text = [(place, [spelled(value) for value in row]) for place, row in opening]
    layout = find_layout(text, options.header_row, verbatim, "row")
    if others and not options.sheet:
        note = (
            f"Read the sheet {quoted(sheet.name)}. To read another, send sheet: {listed(others)}."
        )
        layout.notes.insert(0, note)
    body = ((place, row) for place, row in chain(opening, rows) if place >= layout.start)
    blocks, places = [], list[int]()
    while part := list(islice(body, _BLOCK_CELLS // sheet.width + 1)):
        places += [place for place, _ in part]
        blocks.append([array_of(cells) for cells in zip(*(row for _, row in part), strict=True)])
    cells = {name: joined(block[c] for block in blocks) for c, name in enumerate(layout.names)}
    return Grid(cells, np.array(places, np.int64), "row", layout.notes)


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[Any]]]:
    """The rows that have a value. A cell that is merged downwards counts in each of its rows."""
    if sheet.start is None:
        return
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        if 0 <= left - sheet.start[1] < sheet.width:
            merged.setdefault(top, []).append((left - sheet.start[1], bottom))
    running: list[tuple[int, int, Any]] = []
    for index, row in enumerate(sheet.iter_rows(empty_as_none=True)):
        running += [(column, bottom, row[column]) for column, bottom in merged.get(index, [])]
        running = [merge for merge in running if merge[1] >= index]
        if row.count(None) < len(row):
            for column, _, value in running:
                row[column] = value
            yield index + 1, row


def _choose(book: CalamineWorkbook, wanted: str | None, names: Collection[str]) -> CalamineSheet:
    """The sheet asked for; or the first with the columns named; or the first sizeable one."""
    if wanted:
        if name := find_column(book.sheet_names, wanted):
            return _load(book, name)
        known = listed(book.sheet_names)
        raise InvalidInput(f"There is no sheet {quoted(wanted)}. Use one of: {known}.")
    sheets, expected = [], set(map(folded, names))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheets.append(sheet := _load(book, about.name))
            opening = ({folded(spelled(v)) for v in row} for _, row in islice(_rows(sheet), 20))
            if expected and any(expected <= row and len(row) > 2 for row in opening):
                return sheet
    if not sheets:
        raise InvalidInput("The workbook has no visible sheet of cells. Name one with sheet.")
    largest = max(sheet.height * sheet.width for sheet in sheets)
    return next(sheet for sheet in sheets if sheet.height * sheet.width * 2 >= largest)


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _check_archive(file: BinaryIO) -> None:
    with zipfile.ZipFile(file) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            raise TooLarge(
                f"The workbook unpacks to more than {limits.UNPACKED_BYTES:,} bytes. "
                "Save the sheet as CSV."
            )
        if not any(part.filename.startswith(("xl/", "content.xml")) for part in parts):
            raise InvalidInput("The file is a zip archive, not a workbook. Unpack the table first.")
        for part in parts:
            if part.filename.startswith("xl/worksheets/") and part.file_size < _SMALL_SHEET_BYTES:
                _check_extent(archive.read(part))


def _check_extent(sheet: bytes) -> None:
    """Refuse a few cells far apart: calamine would hold the whole empty rectangle between."""
    cells = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', sheet)
    letters = max({column for column, _ in cells}, key=lambda c: (len(c), c), default=b"")
    columns = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    rows = max((int(row) for _, row in cells), default=0)
    if rows * columns > _SPARSE_CELLS:
        raise TooLarge(
            f"A sheet is nearly empty but reaches row {rows:,} and column {letters.decode()}. "
            "Delete the stray cells outside the table."
        )
