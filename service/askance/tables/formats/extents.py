"""Refuse a sheet of a few cells far apart: calamine would hold the whole rectangle between."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np

from askance.errors import TooLarge

_PIECE = 1024**2
_FREE_CELLS = 4_000_000
_GAPS_PER_CELL = 20
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)((?:\s[^>]*)?)>")


class Extent(NamedTuple):
    """How far the cells of a sheet reach, and how many there are."""

    rows: int = 0
    columns: int = 0
    cells: int = 0

    def grown(self, rows: int, columns: int, cells: int) -> "Extent":
        return Extent(max(self.rows, rows), max(self.columns, columns), self.cells + cells)


def check_extents(archive: zipfile.ZipFile) -> None:
    extents = []
    for name in archive.namelist():
        with archive.open(name) as part:
            if name == "content.xml":
                extents += _ods_extents(part)
            elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                extents.append(_xlsx_extent(part))
    gaps = {one: one.rows * one.columns - _GAPS_PER_CELL * one.cells for one in extents}
    if sum(max(gaps[one], 0) for one in extents) > _FREE_CELLS:
        rows, columns, _ = max(gaps, key=gaps.__getitem__)
        raise TooLarge(
            f"A sheet is nearly empty but reaches row {rows:,} and column {_letters(columns)}. "
            "Delete the stray cells outside the table."
        )


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)


def _pieces(xml: IO[bytes], before: bytes) -> Iterator[bytes]:
    """Pieces of XML that are cut before a tag."""
    rest = b""
    while piece := xml.read(_PIECE):
        whole, tag, rest = (rest[-_PIECE:] + piece).rpartition(before)
        rest = tag + rest
        yield whole
    yield rest


def _xlsx_extent(sheet: IO[bytes]) -> Extent:
    """Cells such as `<c r="B7" s="1"/>` only have a format, and do not count."""
    extent = Extent()
    for piece in _pieces(sheet, b"<"):
        xml = np.frombuffer(piece + bytes(8), np.uint8)
        signs = np.flatnonzero(xml == ord("="))
        starts = signs[(xml[signs - 1] == ord("r")) & (xml[signs - 2] <= ord(" "))] + 2
        starts = starts[xml[starts] >= ord("A")]
        if b"/>" in piece:
            ends = np.append(np.flatnonzero(xml == ord(">")), len(piece))
            starts = starts[xml[ends[np.searchsorted(ends, starts)] - 1] != ord("/")]
        if len(starts):
            columns, within = np.zeros(len(starts), np.int32), np.ones(len(starts), bool)
            for letters in (xml[starts + place] for place in range(3)):
                within &= letters >= ord("A")
                columns = np.where(within, 26 * columns + letters - 64, columns)
            last_row = re.compile(rb"[A-Z]*(\d*)").match(piece, starts[-1])  # rows come in order
            rows = int((last_row and last_row[1]) or 0)
            extent = extent.grown(rows, int(columns.max()), len(starts))
    return extent


def _ods_extents(content: IO[bytes]) -> list[Extent]:
    extents, row, column, height = [Extent()], 0, 0, 1
    for piece in _pieces(content, b"<"):
        for tag, attributes in _ODS_TAG.findall(piece):
            repeated = re.search(rb'-repeated="(\d+)"', attributes)
            times = int(repeated[1]) if repeated else 1
            if tag == b"table":
                extents.append(Extent())
                row = 0
            elif tag == b"table-row":
                row, column, height = row + times, 0, times
            else:
                column += times
                if b"value-type" in attributes:
                    extents[-1] = extents[-1].grown(row, column, max(times, height))
    return extents
