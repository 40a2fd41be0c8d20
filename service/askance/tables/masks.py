"""Questions about the cells of a column. Empty cells are passed over."""

import pyarrow as pa
import pyarrow.compute as pc


def count(mask: pa.ChunkedArray) -> int:
    return int(pc.sum(mask, min_count=0).as_py())


def share(mask: pa.ChunkedArray) -> float:
    return pc.mean(mask).as_py() or 0.0


def any_match(text: pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(text, pattern)).as_py())


def all_match(text: pa.ChunkedArray, pattern: str) -> bool:
    """False for a column with no filled cell."""
    return bool(pc.all(pc.match_substring_regex(text, pattern)).as_py())
