"""Narrow floats as the decimals that they stand for: a float32 0.1 is 0.1, not 0.10000000149."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_DECIMALS = np.floor((150 - np.arange(256)) * np.log10(2))
"""For each float32 exponent, the most decimals whose step is no finer than that between floats."""
_SCALES = np.tile(np.where(_DECIMALS < 0, np.nan, 10 ** np.minimum(_DECIMALS, 21)), 2)
"""By sign and exponent. Float64 holds the powers of ten exactly up to the 22nd."""
_AT_ONCE = 16_384


def widened(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Floats, or lists of them, as float64. Any other column is left as it is."""
    item = cells.type
    while pa.types.is_list(item) or isinstance(item, pa.LargeListType | pa.FixedSizeListType):
        item = item.value_type
    if item not in (pa.float16(), pa.float32()):
        return cells
    if isinstance(cells, pa.ChunkedArray):
        return pa.chunked_array(map(widened, cells.chunks or [cells.combine_chunks()]))
    if item != cells.type:
        offsets = np.append(0, np.cumsum(cells.value_lengths().fill_null(0))).astype(np.int32)
        return pa.ListArray.from_arrays(offsets, widened(cells.flatten()), mask=cells.is_null())
    narrow = cells.to_numpy(zero_copy_only=False)
    runs = np.split(narrow, range(_AT_ONCE, len(narrow), _AT_ONCE))
    gaps = np.asarray(cells.is_null()) if cells.null_count else None
    return pa.array(np.concatenate([_shortest(run) for run in runs]), mask=gaps)


def _shortest(narrow: NDArray[np.floating]) -> NDArray[np.float64]:
    """What printing and parsing would give, several times quicker.

    At most one number with `_DECIMALS` decimals stands for a given float32. If none does, the
    nearest with one more decimal is the shortest, as in Giulietti's Schubfach algorithm.
    """
    if narrow.dtype != np.float32:
        return _printed(narrow)
    with np.errstate(all="ignore"):
        exact, scale = narrow.astype(np.float64), _SCALES.take(narrow.view(np.uint32) >> 23)
        coarse = np.rint(exact * scale) / scale
        scale *= 1 + np.uint8(9) * (coarse.astype(np.float32) != narrow)
        result: NDArray[np.float64] = np.rint(exact * scale) / scale
        extreme = (result.astype(np.float32) != narrow) & ~np.isnan(narrow)
    if extreme.any():
        result[extreme] = _printed(narrow[extreme])
    return result


def _printed(narrow: NDArray[np.floating]) -> NDArray[np.float64]:
    return narrow.astype(str).astype(np.float64)
