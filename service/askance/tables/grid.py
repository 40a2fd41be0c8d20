"""The cells of a file under their column names, before they have types."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance import limits
from askance.errors import InvalidInput, TooLarge, listed
from askance.tables.table import EXACT_INTEGERS
from askance.tables.text import as_text, folded, quoted, spelled

Block = list[pa.Array]
"""Some consecutive rows, as one array for each column."""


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

    def __len__(self) -> int:
        return len(self.places)

    def column(self, wanted: str) -> str:
        """The name of the column that a user means."""
        if name := find_column(list(self.cells), wanted):
            return name
        raise InvalidInput(
            f"There is no column {quoted(wanted)}. Use one of: {listed(self.cells)}."
        )

    def place(self, row: int) -> str:
        return f"{self.unit} {self.places[row]}"

    def first(self, name: str, where: pa.ChunkedArray) -> str:
        """Point a user to the first cell of a column for which `where` is true."""
        row = pc.index(where, True).as_py()
        cell = quoted(spelled(self.cells[name][row].as_py()))
        return f"Column {quoted(name)} has {cell} in {self.place(row)}"

    def drop(self, rows: NDArray[np.bool_]) -> None:
        """Leave out the marked rows, one column at a time so that memory does not double."""
        if rows.any():
            keep = pa.array(~rows)
            for name, cells in self.cells.items():
                self.cells[name] = cells.filter(keep)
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


def array_of(values: Sequence[object]) -> pa.Array:
    """One column of Python values: numbers or vectors if all are, and otherwise text."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {str}:
        return pa.array(values, pa.string() if kinds else pa.null())
    try:
        if kinds <= {int, float}:
            return pa.array(values, pa.float64())
        if kinds == {list}:
            return pa.array(values, pa.list_(pa.float32()))
    except (pa.ArrowException, OverflowError):
        pass  # a long whole number that float64 would round, or a list of something else
    return pa.array([_unmistakable(v) if type(v) is float else spelled(v) for v in values])


def numbers_or_text(integers: pa.ChunkedArray) -> pa.ChunkedArray:
    """Integers as float64, unless that would round one."""
    numbers = integers.cast(pa.float64(), safe=False)
    exact = (pc.max(pc.abs(numbers)).as_py() or 0) < EXACT_INTEGERS
    return numbers if exact else integers.cast(pa.string())


def joined(arrays: Iterable[pa.Array], decimal: str = ".") -> pa.ChunkedArray:
    """Join the parts of a column. If their types differ, they all become text."""
    parts = list(arrays)
    kinds = {part.type for part in parts} - {pa.null()}
    if len(kinds) == 1:
        kind = kinds.pop()
        return pa.chunked_array([p if p.type == kind else p.cast(kind) for p in parts], kind)
    return pa.chunked_array([_part_as_text(part, decimal) for part in parts], pa.string())


def _part_as_text(part: pa.Array, decimal: str) -> pa.Array:
    if not pa.types.is_floating(part.type):
        return as_text(part)
    text = pc.replace_substring_regex(as_text(part), _LIKE_THOUSANDS, r"\10")
    return pc.replace_substring(text, ".", decimal)


_LIKE_THOUSANDS = r"^(-?[1-9]\d{0,2}\.\d{3})$"


def _unmistakable(number: float) -> str:
    """Spell the number 1.234 as 1.2340, so that no neighbour can make it look like 1,234."""
    return re.sub(_LIKE_THOUSANDS, r"\g<1>0", spelled(number))
