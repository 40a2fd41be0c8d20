"""A dataset in memory: Arrow columns, with quick access to single rows."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import accumulate

import pyarrow as pa
import pyarrow.compute as pc

from askance.schemas.base import Cell, Values
from askance.schemas.datasets import Column
from askance.tables.floats import widened

MOMENT = pa.timestamp("us")
EXACT_INTEGERS = 2**53
"""A float64 holds every whole number below this."""
LABELS = ""
"""The key of the labels among a table's `originals`. No column has this name."""

_CellReader = Callable[[int], Cell]


@dataclass(frozen=True)
class ImageFiles:
    """The images that came with a table."""

    nbytes: int = 0
    read: Callable[[], Iterator[tuple[str, bytes]]] = lambda: iter(())
    """Gives the digest and the bytes of each, from the upload."""


@dataclass(frozen=True)
class Table:
    """The rows of a dataset, in file order.

    `ids` are unique strings, and `labels` strings that are null where blank. `values` has every
    other column: numbers as finite float64, dates as timestamps, embeddings as fixed-size lists
    of floats and the rest as strings. An empty cell is null.
    """

    ids: pa.ChunkedArray
    labels: pa.ChunkedArray
    values: pa.Table
    columns: list[Column]
    id_column: str | None = None
    label_column: str | None = None
    notes: list[str] = field(default_factory=list)
    originals: dict[str, pa.Table] = field(default_factory=dict)
    """By column, how cells were typed where their values do not show it: see `originals.py`."""
    images: ImageFiles = field(default_factory=ImageFiles)
    """Those that are still to be stored."""

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def nbytes(self) -> int:
        parts = self.ids, self.labels, self.values, *self.originals.values()
        return sum(int(part.nbytes) for part in parts)

    @cached_property
    def classes(self) -> list[str]:
        """The distinct labels in natural order: 2 comes before 10."""
        return sorted(pc.unique(self.labels).drop_null().to_pylist(), key=natural)

    def head(self, count: int) -> "Table":
        """The first rows, sharing this table's memory."""
        if count >= len(self):
            return self
        ids, labels = self.ids[:count], self.labels[:count]
        originals = {name: original[:count] for name, original in self.originals.items()}
        return replace(
            self, ids=ids, labels=labels, values=self.values[:count], originals=originals
        )

    def records(self, rows: Sequence[int]) -> list[Values]:
        """The values that an annotator sees of the rows at these positions, ready for JSON."""
        return [self._rows.record(int(row)) for row in rows]

    def files(self, rows: Sequence[int]) -> list[dict[str, str]]:
        """By column, the paths of these rows' stored images. They are for the owner only."""
        found = ({name: cells[row].as_py() for name, cells in self.paths.items()} for row in rows)
        return [{name: path for name, path in paths.items() if path} for paths in found]

    @cached_property
    def paths(self) -> dict[str, pa.ChunkedArray]:
        stored = [c.name for c in self.columns if c.stored and c.name in self.originals]
        return {name: self.originals[name]["text"] for name in stored}

    @cached_property
    def _rows(self) -> "_RowReader":
        return _RowReader(self.values.select([c.name for c in self.columns if c.use != "ignore"]))


class _RowReader:
    """Reads single rows straight from Arrow's buffers, which is far quicker than `take`."""

    def __init__(self, values: pa.Table) -> None:
        self._names: list[str] = values.column_names
        self._batches = [batch for batch in values.to_batches() if len(batch)]
        self._starts = [0, *accumulate(len(batch) for batch in self._batches)]
        self._readers: dict[int, list[tuple[str, _CellReader]]] = {}

    def record(self, row: int) -> Values:
        if not self._names:
            return {}
        batch = bisect_right(self._starts, row) - 1
        if batch not in self._readers:
            readers = map(_reader, self._batches[batch].columns)
            self._readers[batch] = list(zip(self._names, readers, strict=True))
        row -= self._starts[batch]
        return {name: read(row) for name, read in self._readers[batch]}


def _reader(cells: pa.Array) -> _CellReader:
    if pa.types.is_float64(cells.type):
        return _number_reader(cells)
    if pa.types.is_timestamp(cells.type):
        return lambda row: iso(moment) if (moment := cells[row].as_py()) else None
    if pa.types.is_nested(cells.type):
        return lambda row: widened(cells[row : row + 1])[0].as_py()
    return lambda row: cells[row].as_py()


def _number_reader(cells: pa.Array) -> _CellReader:
    validity, data = cells.buffers()
    filled = memoryview(validity) if cells.null_count else None
    offset = cells.offset
    numbers = memoryview(data)[: 8 * (offset + len(cells))].cast("d")

    def read(row: int) -> Cell:
        row += offset
        if filled is not None and not filled[row >> 3] >> (row & 7) & 1:
            return None
        number = numbers[row]
        return int(number) if number.is_integer() and abs(number) < EXACT_INTEGERS else number

    return read


def iso(moment: datetime) -> str:
    """Write a moment in ISO 8601, as a bare date if it is midnight."""
    return moment.isoformat().removesuffix("T00:00:00")


def natural(label: str) -> tuple[float, list[str], str]:
    number = float(label) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", label) else float("inf")
    parts = re.split(r"([0-9]+)", label.casefold())
    return number, [part.zfill(20) if part.isdigit() else part for part in parts], label
