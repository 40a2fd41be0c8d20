"""Ready-made embeddings: lists of numbers, or text such as `[0.1, 0.2]`."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import InvalidInput
from askance.tables.grid import Grid, check_size
from askance.tables.masks import all_match
from askance.tables.text import as_text

_NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
_VECTOR = rf"^\[?\s*{_NUMBER}([,\s]+{_NUMBER})*\s*\]?$"


def look_like_vectors(cells: pa.ChunkedArray) -> bool:
    """Whether the cells are lists of numbers, and not all empty; or start as such lists in text."""
    if pa.types.is_list(cells.type):
        return bool(pc.max(pc.list_value_length(cells)).as_py())
    if not pa.types.is_string(cells.type):
        return False
    first = cells[:1000].drop_null()[:5].to_pylist()
    bracketed = bool(first) and all(cell.startswith("[") and len(cell) > 4 for cell in first)
    return bracketed and all_match(pa.array(first), _VECTOR)


def read_vectors(grid: Grid, name: str) -> pa.ChunkedArray:
    """The column as fixed-size lists of finite floats: float32 only if the file had those."""
    lists = grid.cells[name]
    if not pa.types.is_list(lists.type):
        text = as_text(lists)
        _refuse(grid, name, pc.invert(pc.match_substring_regex(text, _VECTOR)), "a list of numbers")
        lists = pa.chunked_array(map(_split, text.chunks), pa.list_(pa.float64()))
    sizes = pc.list_value_length(lists)
    size = max(1, pc.mode(sizes)[0]["mode"].as_py()) if sizes.null_count < len(sizes) else 1
    _refuse(grid, name, pc.not_equal(sizes, size), f"a list of {size} numbers like the others")
    check_size(0, 0, cells=size * len(lists))
    broken = pa.chunked_array(map(_not_finite, lists.chunks), pa.bool_())
    _refuse(grid, name, broken, "a list of finite numbers")
    return lists.cast(pa.list_(lists.type.value_type, size))


def _split(text: pa.Array) -> pa.Array:
    spaced = pc.utf8_trim(pc.replace_substring(text, ",", " "), "[] \t\r\n\f")
    return pc.ascii_split_whitespace(spaced).cast(pa.list_(pa.float64()))


def _not_finite(lists: pa.Array) -> pa.Array:
    broken = np.zeros(len(lists), bool)
    numbers = lists.flatten().to_numpy(zero_copy_only=False)
    if not (finite := np.abs(numbers) <= np.finfo(np.float32).max).all():
        broken[pc.list_parent_indices(lists).to_numpy()[~finite]] = True
    return pa.array(broken)


def _refuse(grid: Grid, name: str, wrong: pa.ChunkedArray, expected: str) -> None:
    if pc.any(wrong).as_py():
        raise InvalidInput(
            f"{grid.first(name, wrong)}, which is not {expected}. Mend the cell, or send "
            f"column_types={name}:text if the column is no embedding."
        )
