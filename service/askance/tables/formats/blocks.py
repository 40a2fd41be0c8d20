"""The rows below the header of a delimited file.

They are read in blocks. Arrow parses a regular block on another thread. A block with anything
odd in it goes to the standard library's reader, which is slower but knows its line.
"""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import compress, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv as arrow_csv

from askance import limits
from askance.errors import InvalidInput, TooLarge
from askance.schemas.datasets import ReadOptions
from askance.tables.exported import is_export, unprefixed
from askance.tables.formats import plain_numbers
from askance.tables.formats.dialects import Dialect
from askance.tables.formats.layout import FileLayout
from askance.tables.formats.odd_rows import OddRows
from askance.tables.formats.plain_numbers import ColumnSlice
from askance.tables.grid import Grid, check_size, find_column
from askance.tables.names import names_an_id
from askance.tables.numbers import MARKS, shared_mark, without_missing

_OPENING_BYTES = 64 * 1024
_BLOCK_BYTES = 1024**2
_SPELLING_BYTES = 8 * 1024**2
"""Past this, a column that started with numbers in their shortest form is taken to go on so."""
_THREADS = 2

Block = list[ColumnSlice]
"""Some consecutive rows, as one part for each column."""
_Placed = tuple[Block, NDArray[np.int64]]
"""A block and the line of each of its rows."""


def long_cell(line: int) -> TooLarge:
    return TooLarge(
        f"A cell that starts in line {line} has more than {limits.CELL_CHARACTERS:,} characters. "
        "Shorten it, or close its quote."
    )


def _decoded(lines: bytes) -> list[str]:
    return io.StringIO(lines.decode(), newline=None).readlines()


class BlockReader:
    """Reads the rows that `take` gives as UTF-8, in whole lines of about the size asked for."""

    def __init__(
        self, take: Callable[[int], bytes], dialect: Dialect, layout: FileLayout, odd_rows: OddRows
    ) -> None:
        self._take, self._dialect, self._layout, self._odd_rows = take, dialect, layout, odd_rows
        self._separator, self._width = dialect.separator, len(layout.names)
        self._line = layout.start
        self._mark: str | None = None
        self._numeric: dict[int, int] = {}
        """The columns of plain numbers, each with the width up to which values hold its cells."""
        self._shortest: set[int] = set()
        """Those of them that write each number in its shortest form."""
        self._ahead: deque[tuple[bytes, Future[Block | None]]] = deque()

    def read(self, options: ReadOptions, verbatim: Collection[str]) -> Grid:
        opening = self._take(_OPENING_BYTES)
        block, lines = self._placed(opening, self._quickly(opening))
        text = [part.cells for part in block]
        if len(opening) >= _OPENING_BYTES:
            self._find_numbers(text, options, verbatim)
        blocks, places, rows = [self._with_numbers(text)], [lines], len(lines)
        with ThreadPoolExecutor(_THREADS) as pool:
            for block, lines in self._parts(pool):
                blocks.append(block)
                places.append(lines)
                check_size(rows := rows + len(lines), self._width)
        notes = self._layout.notes
        grid = Grid({}, np.concatenate(places), "line", notes, self._separator, self._mark)
        grid.typed_by_hand = True
        self._odd_rows.check_end(int(grid.places.max(initial=0)))
        for column, name in enumerate(self._layout.names):
            grid.cells[name], original = plain_numbers.joined([block[column] for block in blocks])
            if original is not None:
                grid.originals[name] = original
        return grid

    def _find_numbers(
        self, text: list[pa.Array], options: ReadOptions, verbatim: Collection[str]
    ) -> None:
        """Choose from the opening block the columns that may be parsed as numbers."""
        names = self._layout.names
        kept = {find_column(names, name) for name in verbatim}
        if is_export(names):  # its ids and labels are not known yet
            kept |= {names[0], *(a for a, b in pairwise(names) if unprefixed(b) == "source")}
        free = {
            column: without_missing(pc.utf8_trim_whitespace(text[column]))
            for column, name in enumerate(names)
            if name not in kept and not names_an_id(name)
        }
        usual = "." if self._separator == "," else None
        self._mark = MARKS[options.decimal] or shared_mark(free.values()) or usual
        plain = {
            c: cells for c, cells in free.items() if plain_numbers.are_plain(cells, self._mark)
        }
        if plain:
            trusted, shortest = plain_numbers.habits(list(plain.values()), self._mark or ".")
            self._numeric = dict(zip(plain, trusted, strict=True))
            self._shortest = set(compress(plain, shortest))

    def _parts(self, pool: Executor) -> Iterator[_Placed]:
        size, taken = max(_BLOCK_BYTES, 2048 * self._width), 0
        while True:
            while len(self._ahead) <= _THREADS and (lines := self._take(size)):
                direct = self._shortest if (taken := taken + size) > _SPELLING_BYTES else ()
                self._ahead.append((lines, pool.submit(self._quickly, lines, direct)))
            if not self._ahead:
                return
            lines, parsing = self._ahead.popleft()
            yield self._placed(lines, parsing.result())

    def _placed(self, lines: bytes, parsed: Block | None) -> _Placed:
        if parsed is None:
            return self._carefully(lines)
        first, self._line = self._line, self._line + len(parsed[0].cells)
        return parsed, np.arange(first, self._line)

    def _quickly(self, lines: bytes, direct: Collection[int] = ()) -> Block | None:
        """Parse a block with a row on each line, or else give None.

        The columns in `direct` go straight to numbers if they can, with no look at their spelling.
        """
        quoting = self._dialect.quoting
        # Arrow would not complain of a misplaced quote.
        if self._separator == " " or (quoting and not self._dialect.well_quoted(lines)):
            return None
        kinds = {str(c): pa.float64() if c in direct else pa.string() for c in range(self._width)}
        whole = arrow_csv.ReadOptions(
            column_names=list(kinds), use_threads=False, block_size=len(lines) + 1
        )
        dialect = arrow_csv.ParseOptions(delimiter=self._separator, quote_char=quoting and '"')
        cells = arrow_csv.ConvertOptions(
            column_types=kinds, null_values=[""], decimal_point=self._mark or "."
        )
        try:
            table = arrow_csv.read_csv(pa.BufferReader(lines), whole, dialect, cells)
        except pa.ArrowInvalid:
            return self._quickly(lines) if direct else None
        ends = np.count_nonzero(np.frombuffer(lines, np.uint8)[:-1] == ord("\n"))
        if len(table) != ends + 1:  # blank lines would put the line numbers out
            return None
        columns = table.combine_chunks().to_batches()[0].columns
        if not plain_numbers.are_exact([columns[column] for column in direct]):
            return self._quickly(lines)
        return self._with_numbers(columns, direct)

    def _with_numbers(self, columns: Sequence[pa.Array], done: Collection[int] = ()) -> Block:
        widths = {c: width for c, width in self._numeric.items() if c not in done}
        text = [columns[column] for column in widths]
        parts = plain_numbers.parse(text, self._mark or ".", list(widths.values()))
        parsed = dict(zip(widths, parts, strict=True))
        return [parsed.get(column) or ColumnSlice(cells) for column, cells in enumerate(columns)]

    def _carefully(self, lines: bytes) -> _Placed:
        rows, places = [], []
        if lines.isspace() and b"\r" not in lines.replace(b"\r\n", b""):
            self._line, lines = self._line + lines.count(b"\n"), b""
        apart = False
        for place, cells in self._records(_decoded(lines)):
            blank = "".join(cells).strip(" \t\x1a") in ("", "```")
            if not blank and (
                len(cells) == self._width or self._odd_rows.keep(place, cells, apart=apart)
            ):
                rows.append(cells[: self._width])
                places.append(place)
            apart = blank
        columns = zip(*rows, strict=True) if rows else [()] * self._width
        text = [pa.array(cells, pa.string()) for cells in columns]
        return self._with_numbers(text), np.array(places, np.int64)

    def _records(self, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
        """Split lines into rows, each with its place."""
        done = 0
        while done < len(lines):
            start, reader = done, self._dialect.reader(self._onwards(lines, done), strict=True)
            try:
                while done < len(lines):
                    cells, end = next(reader), start + reader.line_num
                    if end > done + 1:
                        self._odd_rows.check_span(self._line + done, lines[done:end], cells)
                    yield self._line + done, cells
                    done = end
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
                "part of a quoted cell; or send quotes=text if no cell is wrapped in quotes."
            ) from None
        return [match[2] or (match[1] or "").replace('""', '"') for match in found]
