"""Reading a column's cells as arrays, and the scales that the encoders share."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance.learning.types import Floats

FARTHEST = 1e6
"""New rows are clipped to this many standard deviations, so that distances stay finite."""
VECTOR_LENGTH = 4.0
"""A text or an embedding weighs as much in a distance as 16 standardised numbers."""


def numbers_of(column: pa.ChunkedArray) -> NDArray[np.float64]:
    """Read numbers, or dates as seconds since 1970; an empty cell is NaN."""
    if pa.types.is_temporal(column.type):
        seconds = pa.timestamp("s", getattr(column.type, "tz", None))
        column = column.cast(seconds, safe=False).cast(pa.int64())
    return np.asarray(column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))


def vectors_of(column: pa.ChunkedArray) -> Floats:
    """Read the vectors that are there, (rows that are not empty, width)."""
    flat = pc.list_flatten(column).to_numpy(zero_copy_only=False)
    return np.asarray(flat, np.float64).reshape(-1, column.type.list_size)


def texts_of(column: pa.ChunkedArray) -> list[str]:
    """Read cells as text; an empty cell is the empty string."""
    texts: list[str] = column.cast(pa.large_string()).fill_null("").to_pylist()
    return texts
