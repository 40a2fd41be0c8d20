"""Numbers and dates, standardised."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pyarrow as pa

from askance.learning.encoders.cells import FARTHEST, numbers_of
from askance.learning.matrices import evenly
from askance.learning.types import Floats


@dataclass(frozen=True)
class Number:
    """A number or a date, in standard deviations from its median. Empty cells take the median.

    Centring on the mean would let one huge outlier round all other values to the same float32.
    """

    column_types: ClassVar = ("numeric", "date")

    name: str
    is_date: bool
    median: float
    scale: float

    @classmethod
    def fit(cls, name: str, column: pa.ChunkedArray, is_date: bool) -> Self:
        values = numbers_of(column)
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
            np.subtract(numbers_of(column) * self.scale, self.median * self.scale, out=out)
        out[np.isnan(out)] = 0
        np.clip(out, -FARTHEST, FARTHEST, out=out)
