"""Narrow floats as the decimals that they stand for: a float32 0.1 is 0.1, not 0.10000000149."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_POWERS = 10.0 ** np.arange(23)
"""The powers of ten that float64 holds exactly."""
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
    """What printing and parsing would give, several times quicker: round until it would show."""
    exact = narrow.astype(np.float64)
    with np.errstate(all="ignore"):
        decimals = 5 - np.floor(np.log10(np.abs(exact), where=exact != 0, out=np.zeros(len(exact))))
        usual = (decimals >= 0) & (decimals <= 19) & (narrow.dtype == np.float32)
        scale = _POWERS.take(np.where(usual, decimals, 0).astype(np.intp))
        result = np.rint(exact * (scale * 1000)) / (scale * 1000)
        for more in (100, 10, 1):
            rounded = np.rint(exact * (finer := scale * more)) / finer
            result = np.where(rounded.astype(np.float32) == narrow, rounded, result)
    result[~usual] = narrow[~usual].astype(str).astype(np.float64)
    return result
