"""The cells of a file under their column names, before they have types."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed
from askance.tables.masks import any_match
from askance.tables.table import EXACT_INTEGERS, ImageFiles
from askance.tables.text import as_text, folded, quoted, spelled

_LIKE_THOUSANDS = r"^-?[1-9]\d{0,2}\.\d{3}$"


@dataclass
class Grid:
    """Columns of strings or, where the file left no doubt, of float64, timestamps or lists."""

    cells: dict[str, pa.ChunkedArray]
    places: NDArray[np.int64]
    """Where each row is in the file, counted from 1."""
    unit: str = "line"
    notes: list[str] = field(default_factory=list)
    separator: str | None = None
    decimal: str | None = None
    """The decimal mark, if the file's first rows settled it."""
    originals: dict[str, pa.Table] = field(default_factory=dict)
    """How cells were typed, where `cells` does not show it: see `originals.py`."""
    typed_by_hand: bool = False
    """Whether the format lets people write beside and below the table."""
    space_after_separator: bool = False
    """Whether a space follows each separator, and so is no part of a cell."""
    point_decimals: set[str] = field(default_factory=set)
    """The columns of text in which a cell such as 1.234 was stored as a number."""
    from_1904: bool = False
    """Whether day counts start in 1904, as in workbooks from old Macs."""
    hidden: dict[str, str] = field(default_factory=dict)
    """The columns that a labelling tool added, each with the reason for hiding it."""
    questions: list[str] = field(default_factory=list)
    """What a labelling tool asked, by its own names."""
    id_column: str | None = None
    label_column: str | None = None
    """This and `id_column` are set where the format itself says which they are."""
    image_columns: list[str] = field(default_factory=list)
    """The columns whose cells are the addresses of `images`."""
    images: ImageFiles = field(default_factory=ImageFiles)

    def __len__(self) -> int:
        return len(self.places)

    def column(self, wanted: str) -> str:
        """The name of the column that a user means."""
        if name := find_column(list(self.cells), wanted):
            return name
        message = f"There is no column {quoted(wanted)}. Use one of: {listed(self.cells)}."
        if self.typed_by_hand and is_unnamed(wanted) and not all(map(is_unnamed, self.cells)):
            message += " If the file has no header, send header_row=0."
        raise InvalidInput(message)

    def place(self, row: int) -> str:
        return f"{self.unit} {self.places[row]}"

    def first(self, name: str, where: pa.ChunkedArray) -> str:
        """Point a user to the first cell of a column for which `where` is true."""
        row = pc.index(where, True).as_py()
        cell = quoted(spelled(self.cells[name][row].as_py()))
        return f"Column {quoted(name)} has {cell} in {self.place(row)}"

    def check_names(self, name: str, text: pa.ChunkedArray) -> None:
        """Refuse ids or labels that are too long."""
        if pc.any(long := pc.greater(pc.utf8_length(text), limits.NAME_CHARACTERS)).as_py():
            raise TooLarge(
                f"{self.first(name, long)}, and an id or a label may have "
                f"{limits.NAME_CHARACTERS} characters. Check that this is the right column."
            )

    def drop(self, rows: NDArray[np.bool_]) -> None:
        """Leave out the marked rows, one column at a time so that memory does not double."""
        if rows.any():
            keep = pa.array(~rows)
            for name, cells in self.cells.items():
                self.cells[name] = cells.filter(keep)
            self.originals = {name: one.filter(keep) for name, one in self.originals.items()}
            self.places = self.places[~rows]


def find_column(names: Sequence[str], wanted: str) -> str | None:
    """Match by name, then whatever the case and spaces, then by position from 1 or `last`."""
    if wanted in names:
        return wanted
    key = _loose(wanted)
    if alike := [name for name in names if _loose(name) == key]:
        return alike[0]
    positions = {str(position): name for position, name in enumerate(names, 1)}
    return positions.get(str(len(names)) if key in ("last", "-1") else key)


def is_unnamed(name: str) -> bool:
    """Whether this is the name that a column gets if the file gives it none."""
    return re.fullmatch(r"column_\d+", name) is not None


def _loose(name: str) -> str:
    return folded(name.replace("_", " "))


def column_names(header: Sequence[str], notes: list[str]) -> list[str]:
    """Give every column a name of its own."""
    check_size(0, len(header))
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = given = " ".join(cell.split()) or f"column_{position}"
        if len(name) > limits.NAME_CHARACTERS:
            raise TooLarge(
                f"The name of column {position} has more than {limits.NAME_CHARACTERS} characters. "
                "Shorten it, or send header_row=0 if the file has no header."
            )
        while name in names:
            name = f"{name}_{position}"
        if name != given:
            notes.append(f"Column {position} repeats the name {quoted(given)}: it is now {name}.")
        names[name] = None
    return list(names)


def check_size(rows: int, columns: int, cells: int = 0) -> None:
    sizes = (
        (rows, limits.ROWS, "rows"),
        (columns, limits.COLUMNS, "columns"),
        (max(cells, rows * columns), limits.CELLS, "cells"),
    )
    for size, limit, what in sizes:
        if size > limit:
            raise TooLarge(f"The table has more than {limit:,} {what}. Send a part of it.")


def check_unpacked_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(f"The file unpacks to more than {limit:,} bytes. Send a part of it.")


class ColumnBuilder:
    """Gathers Python values as one column: numbers or vectors if all are, and otherwise text."""

    def __init__(self, blanks: int = 0) -> None:
        self._parts: list[pa.Array] = [pa.nulls(blanks)]
        self._floats: list[pa.Array] = []

    def add(self, values: Sequence[object]) -> None:
        kinds = set(map(type, values)) - {type(None)}
        part = None
        # These fail on a whole number that float64 would round, or a list of something else.
        with suppress(pa.ArrowException, OverflowError):
            if kinds <= {str}:
                part = pa.array(values, pa.string() if kinds else pa.null())
            elif kinds <= {int, float}:
                self._floats.append(part := pa.array(values, pa.float64()))
            elif kinds == {list} and not any(_starts_with_flag(one) for one in values):
                part = pa.array(values, pa.list_(pa.float64()))
        if part is None:
            self._floats.append(pa.array([v for v in values if type(v) is float], pa.float64()))
            part = pa.array([spelled(v) if v == v else "" for v in values])  # NaN is a gap
        self._parts.append(part)

    def finish(self, grid: Grid, name: str) -> None:
        """Put the column in the grid. If its parts differ in type, they all become text."""
        kinds = {part.type for part in self._parts} - {pa.null()}
        if len(kinds) == 1:
            kind = kinds.pop()
            parts = [part if part.type == kind else part.cast(kind) for part in self._parts]
        else:
            kind, parts = pa.string(), [as_text(part) for part in self._parts]
        grid.cells[name] = pa.chunked_array(parts, kind)
        if kind == pa.string():
            floats = as_text(pa.chunked_array(self._floats, pa.float64()))
            if any_match(floats, _LIKE_THOUSANDS):
                grid.point_decimals.add(name)


def _starts_with_flag(values: object) -> bool:
    return isinstance(values, list) and bool(values) and type(values[0]) is bool


def numbers_or_text(integers: pa.ChunkedArray) -> pa.ChunkedArray:
    """Integers as float64, unless that would round one."""
    numbers = integers.cast(pa.float64(), safe=False)
    exact = (pc.max(pc.abs(numbers)).as_py() or 0) < EXACT_INTEGERS
    return numbers if exact else integers.cast(pa.string())
