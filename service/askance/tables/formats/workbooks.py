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
from askance.tables.formats.extents import check_extents
from askance.tables.formats.layout import SAMPLE_ROWS, find_layout
from askance.tables.grid import ColumnBuilder, Grid, check_size, find_column
from askance.tables.text import folded, quoted, spelled

_BLOCK_CELLS = 200_000
_XML_1904 = rb"""date1904=["'](1|true)|<table:null-date [^>]*"1904-"""
_XLS_1904 = b"\x22\x00\x02\x00\x01\x00\x0e\x00\x02\x00"
"""The record that sets the date system, and the start of the one that follows it."""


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
    columns, places = [ColumnBuilder() for _ in layout.names], list[int]()
    while part := list(islice(body, _BLOCK_CELLS // sheet.width + 1)):
        places += [place for place, _ in part]
        cells = zip(*(row for _, row in part), strict=True)
        for column, values in zip(columns, cells, strict=False):
            column.add(values)
    grid = Grid({}, np.array(places, np.int64), "row", layout.notes)
    grid.typed_by_hand, grid.from_1904 = True, _counts_from_1904(file)
    for name, column in zip(layout.names, columns, strict=True):
        column.finish(grid, name)
    return grid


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
        check_extents(archive)


def _counts_from_1904(file: BinaryIO) -> bool:
    """calamine allows for that in cells that are formatted as dates, and does not tell."""
    if not zipfile.is_zipfile(file):
        file.seek(0)
        return _XLS_1904 in file.read(2**20)
    with zipfile.ZipFile(file) as archive:
        for name in {"xl/workbook.xml", "content.xml"}.intersection(archive.namelist()):
            with archive.open(name) as part:
                return re.search(_XML_1904, part.read(2**20)) is not None
    return False
