"""Columns of plain numbers in a large text file, parsed a block at a time.

Their text is dropped, apart from what `originals` needs to give each cell back as it was typed.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance.tables.masks import all_match
from askance.tables.numbers import without_missing
from askance.tables.originals import as_typed, only
from askance.tables.table import EXACT_INTEGERS

_ZERO, _MINUS, _COMMA = b"0-,"
_SAMPLE_ROWS = 100
_EXACT_WIDTH, _WIDEST = 15, 24
"""A float64 holds every number of the first width, and prints none wider than the second."""


class ColumnSlice(NamedTuple):
    """One column of one block: its text, or else its numbers and how they were typed."""

    cells: pa.Array
    text: pa.Array | None = None
    widths: NDArray[np.int8] | None = None


def are_plain(text: pa.Array, mark: str | None) -> bool:
    fraction = rf"([{mark}]\d+)?" if mark else ""
    plain = rf"^-?(0|[1-9]\d{{0,14}}){fraction}([eE][+-]?\d+)?$"
    return all_match(text, plain)


def habits(sample: Sequence[pa.Array], mark: str) -> tuple[list[int], list[bool]]:
    """How each column of a sample is written.

    Gives the width up to which a cell can be given back from its value and width, and whether the
    value alone gives back every cell.
    """
    rows = min(len(sample[0]), _SAMPLE_ROWS)
    text = pa.concat_arrays([column[:rows] for column in sample]).fill_null("")
    numbers, original = joined(parse([text], mark, [_WIDEST]))

    def give_back(spelt: pa.ChunkedArray) -> Any:
        return np.asarray(pc.equal(spelt.fill_null(""), text)).reshape(-1, rows).all(axis=1)

    long = np.asarray(pc.binary_length(text)).reshape(-1, rows).max(axis=1) > _EXACT_WIDTH
    trusted = np.where(long & give_back(as_typed(numbers, original)), _WIDEST, _EXACT_WIDTH)
    return trusted.tolist(), give_back(as_typed(numbers, None)).tolist()


def are_exact(numbers: Sequence[pa.Array]) -> bool:
    """Whether all are finite, and too small for a whole number to have been rounded."""
    each = (np.frombuffer(one.buffers()[1], np.float64, len(one)) for one in numbers)
    return bool(np.abs(np.concatenate([np.zeros(1), *each])).max() < EXACT_INTEGERS)


def parse(columns: Sequence[pa.Array], mark: str, trusted: Sequence[int]) -> list[ColumnSlice]:
    """Parse columns of text together, which is quicker. One that has a word in it stays text."""
    if not columns or not len(columns[0]):
        return [ColumnSlice(pa.array([], pa.float64())) for _ in columns]
    text = pa.concat_arrays(columns)
    with suppress(pa.ArrowInvalid):
        return _parts(text, _numbers(text, mark), mark, trusted)
    with suppress(pa.ArrowInvalid):
        text = pc.utf8_trim_whitespace(text)
        return _parts(text, _numbers(without_missing(text), mark), mark, trusted)
    if len(columns) == 1:
        return [ColumnSlice(columns[0])]
    return [parse([one], mark, [width])[0] for one, width in zip(columns, trusted, strict=True)]


def _numbers(text: pa.Array, mark: str) -> pa.Array:
    valid, offsets, data = text.buffers()
    if mark == ",":  # a point must then fail, as it groups thousands
        data = pa.py_buffer(data.to_pybytes().translate(bytes.maketrans(b",.", b"._")))
    ends = np.frombuffer(offsets, np.int32, len(text) + 1)
    if not (filled := ends[1:] > ends[:-1]).all():
        valid = pc.and_(pa.array(filled), text.is_valid()).buffers()[1]
    numbers = pa.Array.from_buffers(pa.string(), len(text), [valid, offsets, data])
    return numbers.cast(pa.float64())


def _parts(
    text: pa.Array, numbers: pa.Array, mark: str, trusted: Sequence[int]
) -> list[ColumnSlice]:
    """Split the joined columns again, each with the widths and the text that it needs."""
    offsets = np.frombuffer(text.buffers()[1], np.int32, len(text) + 1)
    data = b"".join([memoryview(text.buffers()[2])[: offsets[-1]], b"000"])
    characters, rows = np.frombuffer(data, np.uint8), len(text) // len(trusted)
    widths, last = np.diff(offsets), characters.take(offsets[1:] - 1)
    odd = ((last < _ZERO) | _odd(characters, offsets, widths, ord(mark))).reshape(-1, rows)
    widths = widths.reshape(-1, rows)
    odd |= widths > np.array(trusted, np.int32)[:, None]
    if _WIDEST in trusted:
        odd |= np.abs(numbers.to_numpy(zero_copy_only=False)).reshape(-1, rows) >= EXACT_INTEGERS
    odd &= widths > 0
    # Without a width, 0.0000001 would come back as 1e-7.
    padded = np.any((last == _ZERO).reshape(-1, rows) | (widths > 8) | (mark == ","), axis=1)
    any_odd = np.any(odd, axis=1)
    signed = widths.astype(np.int8) * ~odd * np.int8(-1 if mark == "," else 1)
    parts = []
    for column, start in enumerate(range(0, len(text), rows)):
        marked = data.find(mark.encode(), offsets[start], offsets[start + rows]) >= 0
        parts.append(
            ColumnSlice(
                numbers.slice(start, rows),
                only(text.slice(start, rows), odd[column]) if any_odd[column] else None,
                signed[column].copy() if marked and padded[column] else None,
            )
        )
    return parts


def _odd(
    characters: NDArray[np.uint8], offsets: NDArray[np.int32], widths: NDArray[np.int32], mark: int
) -> NDArray[np.bool_]:
    """Which cells no width can give back: `NA`, `1e-05`, `+5`, `007`, `-0` and `.5`."""
    starts = offsets[:-1].astype(np.intp)
    negative = characters.take(starts) == _MINUS
    starts += negative
    first, second = characters.take(starts), characters[1:].take(starts)
    odd: NDArray[np.bool_] = (first < _ZERO) | ((first == _ZERO) & (second != mark) & (widths > 1))
    if characters.min() < _COMMA or characters.max() > _ZERO + 9:
        letters = np.flatnonzero((characters < _COMMA) | (characters > _ZERO + 9))
        odd[np.searchsorted(offsets, letters.astype(np.int32), "right") - 1] = True
    return odd


def joined(parts: Sequence[ColumnSlice]) -> tuple[pa.ChunkedArray, pa.Table | None]:
    """A whole column and its original. If any part is text, all of it becomes text again."""
    if any(pa.types.is_string(part.cells.type) for part in parts):
        chunks = [chunk for part in parts for chunk in _typed(part).chunks]
        return pa.chunked_array(chunks, pa.string()), None
    numbers, original = pa.chunked_array([part.cells for part in parts]), {}
    if any(part.text is not None for part in parts):
        blank = pa.nulls(max(len(part.cells) for part in parts), pa.string())
        texts = [blank[: len(p.cells)] if p.text is None else p.text for p in parts]
        original["text"] = pa.chunked_array(texts)
    if end := max((n for n, part in enumerate(parts, 1) if part.widths is not None), default=0):
        each = [
            np.zeros(len(p.cells), np.int8) if p.widths is None else p.widths for p in parts[:end]
        ]
        widths = np.concatenate(each)
        original["width"] = pa.chunked_array([widths, pa.nulls(len(numbers) - len(widths), "int8")])
    return numbers, pa.table(original) if original else None


def _typed(part: ColumnSlice) -> pa.ChunkedArray:
    if pa.types.is_string(part.cells.type):
        return pa.chunked_array([part.cells])
    return as_typed(*joined([part]))
