"""Turn numeric, date, categorical and embedding columns into float32 features."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance.learning.matrices import chunks
from askance.learning.types import Floats

FARTHEST = 1e6
"""New rows are clipped to this many standard deviations, so that distances stay finite."""
VECTOR_LENGTH = 4.0
"""A text or an embedding weighs as much in a distance as 16 standardised numbers."""
SAMPLE = 4096


def evenly(rows: int, most: int = SAMPLE) -> NDArray[np.int64]:
    """Pick up to `most` sorted positions, the same each time, that follow no period of the file."""
    if rows <= most:
        return np.arange(rows)
    golden = np.arange(most) * 0.6180339887498949 % 1
    return np.unique((golden * rows).astype(np.int64))


def _numbers(column: pa.ChunkedArray) -> NDArray[np.float64]:
    """Read numbers, or dates as seconds since 1970; an empty cell is NaN."""
    if pa.types.is_temporal(column.type):
        seconds = pa.timestamp("s", getattr(column.type, "tz", None))
        column = column.cast(seconds, safe=False).cast(pa.int64())
    return np.asarray(column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))


@dataclass(frozen=True)
class Number:
    """A number or a date, in standard deviations from its median. Empty cells take the median.

    Distances are the same as from the mean, and one wild value does not round the others together.
    """

    name: str
    is_date: bool
    median: float
    scale: float

    @classmethod
    def fit(cls, name: str, column: pa.ChunkedArray, is_date: bool) -> Self:
        values = _numbers(column)
        finite = np.isfinite(values)
        known = values if finite.all() else values[finite]
        peak = max(-known.min(initial=0), known.max(initial=0))
        if peak < 1e-290:
            return cls(name, is_date, 0.0, 0.0)
        # Dividing by the peak first keeps the squares of values such as 1e300 finite.
        offsets = known / peak
        median = np.median(offsets[evenly(len(known))])
        offsets -= median
        variance = offsets @ offsets / len(values) - (offsets.sum() / len(values)) ** 2
        scale = 1 / np.sqrt(variance) / peak if variance > 0 else 0
        return cls(name, is_date, float(median * peak), float(scale))

    def write(self, column: pa.ChunkedArray, out: Floats) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            np.subtract(_numbers(column) * self.scale, self.median * self.scale, out=out)
        out[np.isnan(out)] = 0
        np.clip(out, -FARTHEST, FARTHEST, out=out)


@dataclass(frozen=True)
class Category:
    """One indicator for each of the commonest levels. Other levels and empty cells set none."""

    name: str
    levels: tuple[str, ...]

    @classmethod
    def fit(cls, name: str, column: pa.ChunkedArray, most: int) -> Self:
        counts = pa.Table.from_struct_array(column.cast(pa.string()).drop_null().value_counts())
        common = counts.sort_by([("counts", "descending"), ("values", "ascending")])[:most]
        return cls(name, tuple(sorted(common["values"].to_pylist())))

    @property
    def width(self) -> int:
        return len(self.levels)

    def write(self, column: pa.ChunkedArray, out: Floats) -> None:
        found = pc.index_in(column.cast(pa.string()), pa.array(self.levels, pa.string()))
        codes = found.fill_null(-1).to_numpy()
        rows = np.flatnonzero(codes >= 0)
        out[rows, codes[rows]] = 1


def _vectors(column: pa.ChunkedArray) -> Floats:
    """Read the vectors that are there, (rows that are not empty, width)."""
    flat = pc.list_flatten(column).to_numpy(zero_copy_only=False)
    return np.asarray(flat, np.float64).reshape(-1, column.type.list_size)


@dataclass(frozen=True)
class Embedding:
    """A vector, centred and scaled as a whole so that its geometry is kept. Empty is the centre."""

    name: str
    centre: Floats
    scale: float

    @classmethod
    def fit(cls, name: str, column: pa.ChunkedArray) -> Self:
        present = np.flatnonzero(column.is_valid().to_numpy(zero_copy_only=False))
        sample = _vectors(column.take(present[evenly(len(present))]))
        sample = sample[np.isfinite(sample).all(axis=1)]
        if not len(sample):
            return cls(name, np.zeros(column.type.list_size), 0.0)
        spread = float(np.sqrt(sample.var(axis=0).sum()))
        return cls(name, sample.mean(axis=0), VECTOR_LENGTH / spread if spread else 0.0)

    @property
    def width(self) -> int:
        return len(self.centre)

    def write(self, column: pa.ChunkedArray, out: Floats) -> None:
        for run in chunks(len(column), self.width):
            part = column[run]
            with np.errstate(invalid="ignore"):
                scaled = np.nan_to_num((_vectors(part) - self.centre) * self.scale)
            present = part.is_valid().to_numpy(zero_copy_only=False)
            out[run][present] = scaled.clip(-FARTHEST, FARTHEST)
