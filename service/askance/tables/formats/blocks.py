"""The rows below the header of a delimited file.

The file is read in blocks. Arrow parses a regular block, numbers included. A block with anything
odd in it goes to the standard library's reader, which is slower but knows its line.
"""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv as arrow_csv

from askance import limits
from askance.errors import InvalidInput, TooLarge
from askance.schemas.datasets import ReadOptions
from askance.tables.formats.decoding import read_line
from askance.tables.formats.layout import Layout
from askance.tables.grid import Block, Grid, check_size, find_column, joined
from askance.tables.names import names_an_id
from askance.tables.numbers import MISSING, shared_mark, without_missing
from askance.tables.text import tidy

_OPENING_CHARACTERS = 256 * 1024
_BLOCK_CHARACTERS = 2 * 1024**2

_Part = tuple[Block, NDArray[np.int64]]
"""A block and the line of each of its rows."""


def split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def long_cell(line: int) -> TooLarge:
    return TooLarge(
        f"A cell that starts in line {line} has more than {limits.CELL_CHARACTERS:,} characters. "
        "Shorten it, or close its quote."
    )


class BlockReader:
    """Reads the rows below the header."""

    def __init__(self, text: TextIO, separator: str, layout: Layout) -> None:
        self._text, self._separator, self._layout = text, separator, layout
        self._line = layout.start
        self._ahead = ""
        self._decimal = "."
        self._numeric: set[int] = set()

    def read(self, options: ReadOptions, verbatim: Collection[str]) -> Grid:
        names, parts = self._layout.names, [self._next(_OPENING_CHARACTERS)]
        mark = None
        if self._more():
            mark = self._find_numbers(parts[0][0], options, verbatim)
            parts[0] = self._with_numbers(parts[0][0]), parts[0][1]
        rows = len(parts[0][1])
        while self._more():
            parts.append(self._next(max(_BLOCK_CHARACTERS, 4096 * len(names))))
            check_size(rows := rows + len(parts[-1][1]), len(names))
        cells = {
            name: joined((block[column] for block, _ in parts), self._decimal)
            for column, name in enumerate(names)
        }
        places = np.concatenate([lines for _, lines in parts])
        return Grid(cells, places, "line", self._layout.notes, self._separator, mark)

    def _more(self) -> bool:
        self._ahead = self._ahead or self._text.read(1)
        return bool(self._ahead)

    def _find_numbers(
        self, block: Block, options: ReadOptions, verbatim: Collection[str]
    ) -> str | None:
        """Choose the columns that Arrow may parse as numbers, and return their decimal mark."""
        names = self._layout.names
        kept = {find_column(names, name) for name in verbatim}
        free = {
            column: tidy(pa.chunked_array([block[column]]))
            for column, name in enumerate(names)
            if name not in kept and not names_an_id(name)
        }
        given = {"point": ".", "comma": ",", None: None}[options.decimal]
        mark = given or shared_mark(text[:200] for text in free.values())
        self._decimal = mark or "."
        fraction = rf"([{mark}]\d+)?" if mark else ""
        plain = rf"^-?(0|[1-9]\d{{0,14}}){fraction}([eE][+-]?\d+)?$"
        for column, text in free.items():
            if pc.all(pc.match_substring_regex(without_missing(text), plain)).as_py():
                self._numeric.add(column)
        return mark

    def _next(self, size: int) -> _Part:
        lines = self._ahead + self._text.read(size) + read_line(self._text)
        self._ahead = ""
        return self._quickly(lines) or self._carefully(lines)

    def _quickly(self, lines: str) -> _Part | None:
        names = [str(column) for column in range(len(self._layout.names))]
        kinds = {n: pa.float64() if int(n) in self._numeric else pa.string() for n in names}
        if self._separator == " " or ('"' in lines and not self._well_quoted(lines)):
            return None
        data = lines.encode()
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(
                    column_names=names, use_threads=False, block_size=len(data) + 1
                ),
                arrow_csv.ParseOptions(delimiter=self._separator, ignore_empty_lines=False),
                arrow_csv.ConvertOptions(
                    column_types=kinds, null_values=["", *MISSING], decimal_point=self._decimal
                ),
            )
        except pa.ArrowInvalid:
            return None
        first, self._line = self._line, self._line + len(table)
        return [cells.combine_chunks() for cells in table.columns], np.arange(first, self._line)

    def _well_quoted(self, lines: str) -> bool:
        """Whether every quote wraps a whole cell on one line. Arrow would not complain."""
        end = re.escape(self._separator) + r"\n"
        cell = rf'(?:"(?:[^"\n]|"")*"|[^"{end}]*)'
        return bool(pc.match_substring_regex(lines, rf"^(?:{cell}[{end}])*{cell}$").as_py())

    def _carefully(self, lines: str) -> _Part:
        width = len(self._layout.names)
        rows, places = [], []
        for place, cells in self._records(lines):
            if "".join(cells).strip(" \t\x1a") and cells[0] != "```":
                self._check_length(place, cells)
                rows.append(cells[:width] + [""] * (width - len(cells)))
                places.append(place)
        columns = zip(*rows, strict=True) if rows else [()] * width
        block = [pa.array(cells, pa.string()) for cells in columns]
        return self._with_numbers(block), np.array(places, np.int64)

    def _records(self, lines: str) -> Iterator[tuple[int, list[str]]]:
        """Split a block into rows. The last may run on past the block, inside its quotes."""
        own = io.StringIO(lines).readlines()
        rest = iter(lambda: read_line(self._text), "")
        done = 0
        while done < len(own):
            source = chain(map(own.__getitem__, range(done, len(own))), rest)
            reader = split(source, self._separator, strict=True)
            start = done
            try:
                for cells in reader:
                    yield self._line + done, cells
                    if (done := start + reader.line_num) >= len(own):
                        break
            except csv.Error as error:
                yield self._line + done, self._mended(own[done], self._line + done, error)
                done += 1
        self._line += done

    def _mended(self, line: str, place: int, error: csv.Error) -> list[str]:
        """Split a line whose quotes are closed but misplaced, as in `"Hi" she said`."""
        if "field limit" in str(error):
            raise long_cell(place) from None
        gap = re.escape(self._separator)
        cell = rf' *"((?:[^"]|"")*)" *(?={gap}|$)|((?! *")[^{gap}]*| *"[^"{gap}]*"[^{gap}]*)'
        line = line.rstrip("\n")
        found = list(re.finditer(rf"(?:^|{gap})(?:{cell})", line))
        if "".join(match[0] for match in found) != line:
            raise InvalidInput(
                f"A quote in line {place} is not closed. Close it, and double any quote that is "
                "part of a quoted cell."
            ) from None
        return [match[2] or (match[1] or "").replace('""', '"') for match in found]

    def _check_length(self, place: int, cells: list[str]) -> None:
        width = len(self._layout.names)
        if len(cells) not in self._layout.lengths or any(map(str.strip, cells[width:])):
            raise InvalidInput(
                f"The row in line {place} has {len(cells)} cells, but the table has {width} "
                "columns. Give every row a cell for each column, and put quotes around a cell "
                "that holds the separator."
            )

    def _with_numbers(self, block: Block) -> Block:
        """Convert the numeric columns of a block of text, where all their cells allow it."""
        for column in self._numeric:
            text = without_missing(tidy(pa.chunked_array([block[column]])))
            if self._decimal == ",":
                text = pc.replace_substring(pc.replace_substring(text, ".", "_"), ",", ".")
            with suppress(pa.ArrowInvalid):
                block[column] = text.cast(pa.float64()).combine_chunks()
        return block
