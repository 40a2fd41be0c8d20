"""Give a grid's columns their types: the one that the owner set, or the one that the cells fit."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import InvalidInput, listed
from askance.schemas.datasets import ColumnType, ReadOptions
from askance.tables import dates, names
from askance.tables.grid import Grid
from askance.tables.guessing import are_codes, are_words, string_type
from askance.tables.masks import all_match, any_match, count, share
from askance.tables.numbers import MARKS, Numerals, finite, shared_mark, without_missing
from askance.tables.spellings import unify_categories
from askance.tables.text import as_text, quoted
from askance.tables.vectors import look_like_vectors, read_vectors

_NOUNS = {"numeric": "number", "date": "date"}
# The day counts by which spreadsheets keep dates: of 1927 to 2091, and of 2000 to 2039.
_SERIALS, _RECENT_SERIALS = range(10_000, 70_000), range(36_526, 51_136)


class Converter:
    """Converts the columns of one grid, and gathers what it assumed on the way."""

    def __init__(self, grid: Grid, options: ReadOptions, *, lenient: bool = True) -> None:
        """If `lenient`, a type that the owner set makes the cells empty that do not fit it."""
        self._grid, self._options, self._lenient = grid, options, lenient
        self._given_mark = MARKS[options.decimal]
        self._assumed: dict[str, list[str]] = defaultdict(list)
        self.misleading: set[str] = set()
        """The columns whose cells, as typed, would mean something else in an export."""

    @property
    def notes(self) -> list[str]:
        return [f"{what} in: {listed(columns)}." for what, columns in self._assumed.items()]

    def convert(self, name: str, kind: ColumnType) -> pa.ChunkedArray:
        """The column as the type that the owner set."""
        cells = self._grid.cells[name]
        if kind == "embedding":
            return read_vectors(self._grid, name)
        if kind not in _NOUNS:
            return as_text(cells)
        read = self._numbers(name) if kind == "numeric" else self._dates(name)
        if count(strays := self._strays(name, read)):
            cause = f"{self._grid.first(name, strays)}, which is not a {_NOUNS[kind]}."
            if not self._lenient or read.null_count == len(read):
                raise InvalidInput(f"{cause} Mend the cell, or give the column another type.")
            self._grid.notes.append(f"{cause} Such cells ({count(strays)}) are now empty.")
        return read

    def guess(self, name: str, *, learned: bool) -> tuple[ColumnType, pa.ChunkedArray]:
        """The column as the type that its cells fit. Doubts matter only if it is `learned`."""
        try:
            if found := self._typed(name):
                return found
        except InvalidInput:
            if learned:
                raise
        text = as_text(self._grid.cells[name])
        kind = string_type(name, text)
        if kind == "categorical" and learned:
            text = unify_categories(name, text, self._grid.notes)
        return kind, text

    def _typed(self, name: str) -> tuple[ColumnType, pa.ChunkedArray] | None:
        cells = self._grid.cells[name]
        if cells.null_count == len(cells):
            return None
        if pa.types.is_timestamp(cells.type):
            return "date", cells
        if look_like_vectors(cells):
            return "embedding", read_vectors(self._grid, name)
        if pa.types.is_list(cells.type):
            return None
        if pa.types.is_string(cells.type):
            if are_codes(cells):
                self._assumed["Kept digits as codes, for their leading zeros or length,"] += [name]
                return None
            if share(dates.look_like_dates(without_missing(cells[:1000]))) > 0.5:
                return self._checked(name, "date", self._dates(name))
            if are_words(cells):
                return None
        found = self._checked(name, "numeric", self._numbers(name))
        if found and "date" in names.words(name) and _within(found[1], _SERIALS):
            return "date", self._dates(name)
        if found and _within(found[1], _RECENT_SERIALS):
            self._grid.notes.append(
                f"Column {quoted(name)} is read as numbers. If they are a spreadsheet's dates, "
                f"send column_types={name}:date."
            )
        return found

    def _checked(
        self, name: str, kind: ColumnType, read: pa.ChunkedArray
    ) -> tuple[ColumnType, pa.ChunkedArray] | None:
        """Accept a reading that fits every cell, and refuse one that fits all but a few."""
        strays = self._strays(name, read)
        fitting, odd = len(read) - read.null_count, count(strays)
        if not odd or fitting < odd:
            return (kind, read) if fitting and not odd else None
        cause = f"{self._grid.first(name, strays)}, which is not a {_NOUNS[kind]} like the others."
        words = pc.count_distinct(self._grid.cells[name].filter(strays)).as_py()
        measured = pc.count_distinct(read).as_py() > 10
        if odd == 1 < fitting or (measured and (odd <= fitting / 20 or words <= 3)):
            raise InvalidInput(
                f"{cause} Mend the cell, or send column_types={name}:{kind} to make such cells "
                f"empty, or column_types={name}:categorical to keep them."
            )
        self._grid.notes.append(
            f"{cause} So the column is read as words; column_types={name}:{kind} changes that."
        )
        return None

    def _strays(self, name: str, read: pa.ChunkedArray) -> pa.ChunkedArray:
        """Which cells say something that the reading lost."""
        cells = self._grid.cells[name]
        if read.null_count == cells.null_count:
            return pa.chunked_array([], pa.bool_())
        if pa.types.is_string(cells.type):
            said = without_missing(cells)
        else:
            said = finite(cells) if pa.types.is_floating(cells.type) else cells
        strays = pc.and_(said.is_valid(), read.is_null())
        if said.null_count > cells.null_count and not count(strays) and read.null_count < len(read):
            marker = as_text(cells.filter(pc.and_(said.is_null(), cells.is_valid()))[:1])[0]
            self._assumed[f"Read {quoted(marker.as_py())} as an empty cell"] += [name]
        return strays

    def _numbers(self, name: str) -> pa.ChunkedArray:
        cells = self._grid.cells[name]
        if pa.types.is_floating(cells.type):
            if self._grid.decimal == ",":
                self._assumed["Read the comma as the decimal mark"] += [name]
            return finite(cells)
        text = as_text(cells)
        if self._options.decimal != "comma" and _plainly_pointed(text):
            with suppress(pa.ArrowInvalid):
                return finite(text.cast(pa.float64()))
        numerals = Numerals.of(text)
        if share(numerals.numbers) <= 0.5:
            return numerals.read(self._given_mark or numerals.mark or ".")
        mark = "." if name in self._grid.point_decimals else self._given_mark or numerals.mark
        mark = mark or self._usual_mark(name, numerals)
        if count(other := pc.and_not(numerals.numbers, numerals.fits[mark])):
            raise InvalidInput(
                f'{self._grid.first(name, other)}, but its decimal mark is "{mark}". Write every '
                f"number with that mark, or send column_types={name}:categorical."
            )
        self._note_spelling(name, numerals, mark)
        return numerals.read(mark)

    def _note_spelling(self, name: str, numerals: Numerals, mark: str) -> None:
        if numerals.unit:
            self._assumed[f"Left out the unit {quoted(numerals.unit)}"] += [name]
        if mark == "," and count(numerals.marked):
            self._assumed["Read the comma as the decimal mark"] += [name]
        elif any_match(numerals.text, ","):
            self._assumed["Read the comma as grouping thousands"] += [name]

    @cached_property
    def _file_mark(self) -> str | None:
        strings = (c[:1000] for c in self._grid.cells.values() if pa.types.is_string(c.type))
        return self._grid.decimal or shared_mark(strings)

    def _usual_mark(self, name: str, numerals: Numerals) -> str:
        """Settle 1.234 or 1,234 by the other columns or the separator, or else ask."""
        if not count(numerals.marked):
            return "."
        commas = any_match(numerals.text, ",")
        if self._file_mark:
            return self._file_mark
        if self._grid.separator == ";" and commas:
            self.misleading.add(name)
            return ","
        if self._grid.separator == "," or (self._grid.separator != ";" and not commas):
            return "."
        raise InvalidInput(
            f"{self._grid.first(name, numerals.marked)}, where the mark could start decimals or "
            "group thousands. Send decimal=point or decimal=comma."
        )

    def _dates(self, name: str) -> pa.ChunkedArray:
        cells = self._grid.cells[name]
        if pa.types.is_timestamp(cells.type):
            return cells
        text = without_missing(as_text(cells))
        if all_match(text, r"^\d{5}(\.\d+)?$"):
            self._assumed["Read numbers as a spreadsheet's dates"] += [name]
            if self._grid.from_1904:
                self.misleading.add(name)
            return dates.from_serials(text.cast(pa.float64()), from_1904=self._grid.from_1904)
        if self._options.date_order:
            return dates.read_dates(text, self._options.date_order)
        return self._dates_in_either_order(name, text)

    def _dates_in_either_order(self, name: str, text: pa.ChunkedArray) -> pa.ChunkedArray:
        days, months = dates.read_dates(text, "dmy"), dates.read_dates(text, "mdy")
        if days.equals(months):
            return days
        dotted = re.match(r"\d+\.", text.drop_null()[0].as_py())  # nobody writes month.day.year
        if days.null_count == months.null_count and not dotted:
            doubtful = pc.not_equal(days, months).fill_null(False)
            if not count(doubtful):
                doubtful = pc.xor(days.is_null(), months.is_null())
            raise InvalidInput(
                f"{self._grid.first(name, doubtful)}, and the column does not show whether days "
                "or months come first. Send date_order=dmy or date_order=mdy."
            )
        day_first = days.null_count <= months.null_count
        self._assumed[f"Read dates with the {'day' if day_first else 'month'} first"] += [name]
        return days if day_first else months


def _plainly_pointed(text: pa.ChunkedArray) -> bool:
    """Whether a cell such as 1.5 or 0.234 shows the decimal point, or no cell has a point."""
    return any_match(text, r"^-?0?\.|\.(\d\d?|\d{4,})$") or not any_match(text, r"\.")


def _within(numbers: pa.ChunkedArray, span: range) -> bool:
    extremes = pc.min_max(numbers.drop_null()[:1000]).as_py()
    return bool(extremes["min"] >= span.start and extremes["max"] < span.stop)
