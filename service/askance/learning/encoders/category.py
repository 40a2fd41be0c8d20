"""Categories, one-hot encoded."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.learning.types import Floats


@dataclass(frozen=True)
class Category:
    """One indicator for each of the commonest levels. Other levels and empty cells set none."""

    column_types: ClassVar = ("categorical", "text")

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
