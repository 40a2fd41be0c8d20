"""The rows below the header of a delimited file.

They are read in blocks. Arrow parses a regular block, numbers included, on another thread. A block
with anything odd in it goes to the standard library's reader, which is slower but knows its line.
"""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv as arrow_csv

from askance import limits
from askance.errors import InvalidInput, TooLarge
from askance.schemas.datasets import ReadOptions
from askance.tables.formats.layout import Layout
from askance.tables.grid import Block, Grid, check_size, find_column, joined
from askance.tables.names import names_an_id
from askance.tables.numbers import MARKS, MISSING, shared_mark, without_missing

_OPENING_BYTES = 64 * 1024
_BLOCK_BYTES = 1024**2
_THREADS = 2

_Part = tuple[Block, NDArray[np.int64]]
"""A block and the line of each of its rows."""


def split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def long_cell(line: int) -> TooLarge:
    return TooLarge(
        f"A cell that starts in line {line} has more than {limits.CELL_CHARACTERS:,} characters. "
        "Shorten it, or close its quote."
    )


def _decoded(lines: bytes) -> list[str]:
    return io.StringIO(lines.decode(), newline=None).readlines()


class BlockReader:
    """Reads the rows that `take` gives as UTF-8, in whole lines of about the size asked for."""

    def __init__(self, take: Callable[[int], bytes], separator: str, layout: Layout) -> None:
        self._take, self._separator, self._layout = take, separator, layout
        self._width, self._line = len(layout.names), layout.start
        self._mark: str | None = None
        self._numeric: set[int] = set()
        self._ahead: deque[tuple[bytes, Future[Block | None]]] = deque()

    def read(self, options: ReadOptions, verbatim: Collection[str]) -> Grid:
        opening = self._take(_OPENING_BYTES)
        block, lines = self._placed(opening, self._quickly(opening))
        if len(opening) >= _OPENING_BYTES:
            self._find_numbers(block, options, verbatim)
        blocks, places, rows = [self._with_numbers(block)], [lines], len(lines)
        with ThreadPoolExecutor(_THREADS) as pool:
            for block, lines in self._parts(pool):
                blocks.append(block)
                places.append(lines)
                check_size(rows := rows + len(lines), self._width)
        cells = {
            name: joined((block[column] for block in blocks), self._mark or ".")
            for column, name in enumerate(self._layout.names)
        }
        notes = self._layout.notes
        return Grid(cells, np.concatenate(places), "line", notes, self._separator, self._mark)

    def _find_numbers(self, block: Block, options: ReadOptions, verbatim: Collection[str]) -> None:
        """Choose from the opening block the columns that Arrow may parse as numbers."""
        names = self._layout.names
        kept = {find_column(names, name) for name in verbatim}
        free = {
            column: without_missing(pc.utf8_trim_whitespace(block[column]))
            for column, name in enumerate(names)
            if name not in kept and not names_an_id(name)
        }
        usual = "." if self._separator == "," else None
        self._mark = MARKS[options.decimal] or shared_mark(free.values()) or usual
        fraction = rf"([{self._mark}]\d+)?" if self._mark else ""
        plain = rf"^-?(0|[1-9]\d{{0,14}}){fraction}([eE][+-]?\d+)?$"
        self._numeric = {
            column
            for column, text in free.items()
            if pc.all(pc.match_substring_regex(text, plain)).as_py()
        }

    def _parts(self, pool: Executor) -> Iterator[_Part]:
        size = max(_BLOCK_BYTES, 2048 * self._width)
        while True:
            while len(self._ahead) <= _THREADS and (lines := self._take(size)):
                self._ahead.append((lines, pool.submit(self._quickly, lines)))
            if not self._ahead:
                return
            lines, parsing = self._ahead.popleft()
            yield self._placed(lines, parsing.result())

    def _placed(self, lines: bytes, parsed: Block | None) -> _Part:
        if parsed is None:
            return self._carefully(lines)
        first, self._line = self._line, self._line + len(parsed[0])
        return parsed, np.arange(first, self._line)

    def _quickly(self, lines: bytes) -> Block | None:
        """Parse a block with a row on each line, or else give None."""
        if self._separator == " " or (b'"' in lines and not self._well_quoted(lines)):
            return None
        kinds = {
            str(column): pa.float64() if column in self._numeric else pa.string()
            for column in range(self._width)
        }
        whole = arrow_csv.ReadOptions(
            column_names=list(kinds), use_threads=False, block_size=len(lines) + 1
        )
        dialect = arrow_csv.ParseOptions(delimiter=self._separator)
        ends = np.count_nonzero(np.frombuffer(lines, np.uint8)[:-1] == ord("\n"))
        for missing in ([""], list(MISSING)):  # looking for the words costs a fifth more
            cells = arrow_csv.ConvertOptions(
                column_types=kinds, null_values=missing, decimal_point=self._mark or "."
            )
            with suppress(pa.ArrowInvalid):
                table = arrow_csv.read_csv(pa.BufferReader(lines), whole, dialect, cells)
                if len(table) != ends + 1:  # blank lines would put the line numbers out
                    return None
                return list(table.combine_chunks().to_batches()[0].columns)
        return None

    def _well_quoted(self, lines: bytes) -> bool:
        """Whether every quote wraps a whole cell on one line. Arrow would not complain."""
        end = re.escape(self._separator) + r"\r\n"
        cell = rf'(?:"(?:[^"\r\n]|"")*"|[^"{end}]*)'
        return bool(pc.match_substring_regex(lines, rf"^(?:{cell}[{end}])*{cell}$").as_py())

    def _carefully(self, lines: bytes) -> _Part:
        rows, places = [], []
        for place, cells in self._records(_decoded(lines)):
            if "".join(cells).strip(" \t\x1a") and cells[0] != "```":
                self._check_length(place, cells)
                rows.append(cells[: self._width])
                places.append(place)
        columns = zip(*rows, strict=True) if rows else [()] * self._width
        block = [pa.array(cells, pa.string()) for cells in columns]
        return self._with_numbers(block), np.array(places, np.int64)

    def _records(self, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
        """Split lines into rows, each with its place."""
        done = 0
        while done < len(lines):
            start, reader = done, split(self._onwards(lines, done), self._separator, strict=True)
            try:
                while done < len(lines):
                    yield self._line + done, next(reader)
                    done = start + reader.line_num
            except csv.Error as error:
                yield self._line + done, self._mended(lines[done], self._line + done, error)
                done += 1
        self._line += done

    def _onwards(self, lines: list[str], index: int) -> Iterator[str]:
        """The lines from `index`. A quoted cell that runs past their end draws in more."""
        while True:
            if index == len(lines):
                more = self._ahead.popleft()[0] if self._ahead else self._take(0)
                if not more:
                    return
                lines += _decoded(more)
            yield lines[index]
            index += 1

    def _mended(self, line: str, place: int, error: csv.Error) -> list[str]:
        """Split a line whose quotes are closed but misplaced, as in `"Hi" she said`."""
        if "field limit" in str(error):
            raise long_cell(place) from None
        gap = re.escape(self._separator)
        cell = rf' *"((?:[^"]|"")*+)" *(?={gap}|$)|((?! *")[^{gap}]*| *"[^"{gap}]*"[^{gap}]*)'
        line = line.rstrip("\n")
        found = list(re.finditer(rf"(?:^|{gap})(?:{cell})", line))
        if "".join(match[0] for match in found) != line:
            raise InvalidInput(
                f"A quote in line {place} is not closed. Close it, and double any quote that is "
                "part of a quoted cell."
            ) from None
        return [match[2] or (match[1] or "").replace('""', '"') for match in found]

    def _check_length(self, place: int, cells: list[str]) -> None:
        if len(cells) not in self._layout.lengths or any(map(str.strip, cells[self._width :])):
            raise InvalidInput(
                f"The row in line {place} has {len(cells)} cells, but the table has {self._width} "
                "columns. Give every row a cell for each column, and put quotes around a cell "
                "that holds the separator."
            )

    def _with_numbers(self, block: Block) -> Block:
        """Convert the numeric columns of a block of text, where all their cells allow it."""
        for column in self._numeric:
            text = without_missing(pc.utf8_trim_whitespace(block[column]))
            if self._mark == ",":  # a point must then fail, as it groups thousands
                text = pc.replace_substring(pc.replace_substring(text, ".", "_"), ",", ".")
            with suppress(pa.ArrowInvalid):
                block[column] = text.cast(pa.float64())
        return block
