"""Vectors that the table already has, or that a pretrained model made."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pyarrow as pa

from askance.learning.encoders.cells import FARTHEST, VECTOR_LENGTH, vectors_of
from askance.learning.matrices import chunks, evenly
from askance.learning.types import Floats


@dataclass(frozen=True)
class Embedding:
    """A vector, centred and scaled as a whole so that its geometry is kept. Empty is the centre."""

    column_types: ClassVar = ("embedding",)

    name: str
    centre: Floats
    scale: float

    @classmethod
    def fit(cls, name: str, column: pa.ChunkedArray) -> Self:
        present = np.flatnonzero(column.is_valid().to_numpy(zero_copy_only=False))
        sample = vectors_of(column.take(present[evenly(len(present))]))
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
                scaled = np.nan_to_num((vectors_of(part) - self.centre) * self.scale)
            present = part.is_valid().to_numpy(zero_copy_only=False)
            out[run][present] = scaled.clip(-FARTHEST, FARTHEST)
