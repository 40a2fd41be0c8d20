"""Cells as they were typed, kept for the export wherever their values do not spell them.

A column's original is a table with as many rows, and one or both of these columns:

- `text`: the cell, such as `$12`, `n/a` or `31/01/2024`. Null where the value spells it.
- `width`: for plain numbers, how many characters the cell had, which gives back the zeros of
  `12.50` in one byte. Negative if the decimal mark was a comma.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance.schemas.datasets import FileFormat
from askance.tables.numbers import without_missing
from askance.tables.table import LABELS, Table
from askance.tables.text import as_text

_SHORT_VECTOR = 16
"""A longer list of numbers keeps its digits but not its spacing, which would triple its size."""
_UNIT_OR_LONG = r"[$€£¥%]|\pL[^\d+-]|\pL$|^\D*[1-9]\d{15,}$|^[^eE]*[1-9]([.,]?\d){17}[^eE]*$"
_ZONE = r":\d\d(\.\d+)? ?[+-](0[1-9]|1\d)|\.\d{6}0*[1-9]"


def as_typed(values: pa.ChunkedArray, original: pa.Table | None) -> pa.ChunkedArray:
    """A column as the text that the file had."""
    text = as_text(values)
    if original is None:
        return text
    if "width" in original.column_names:
        text = _padded(values, text, np.asarray(original["width"].fill_null(0)))
    return pc.coalesce(original["text"], text) if "text" in original.column_names else text


def _padded(
    numbers: pa.ChunkedArray, text: pa.ChunkedArray, widths: NDArray[np.int8]
) -> pa.ChunkedArray:
    other = pc.or_(pc.not_equal(pc.binary_length(text), abs(widths)), pc.match_substring(text, "e"))
    other = np.asarray(other.fill_null(False)) & (widths != 0)
    cells = zip(numbers.filter(other).to_pylist(), abs(widths[other]).tolist(), strict=True)
    padded = pa.array([_at_width(number, width) for number, width in cells], pa.string())
    text = pc.replace_with_mask(text, pa.array(other), padded)
    if (widths < 0).any():
        return pc.if_else(widths < 0, pc.replace_substring(text, ".", ","), text)
    return text


def _at_width(number: float, width: int) -> str:
    point = f"{number:.20f}".index(".")
    return f"{number:.{max(width - point - 1, 0)}f}"


def original_of(
    values: pa.ChunkedArray, cells: pa.ChunkedArray, known: pa.Table | None
) -> pa.Table | None:
    """The original of `values`, which were read from `cells`, whose own original is `known`."""
    kind = values.type
    if pa.types.is_floating(kind) and cells.type == kind:
        if values.null_count == cells.null_count or not pc.any(pc.is_inf(cells)).as_py():
            return known
    elif pa.types.is_fixed_size_list(kind):
        item = getattr(cells.type, "value_type", None)
        long = kind.list_size > _SHORT_VECTOR
        if item == kind.value_type or (kind.value_type == pa.float64() and long):
            return None
    elif cells.type == kind and values.equals(cells):
        return known
    typed = as_typed(cells, known)
    if not pa.types.is_string(kind):
        typed = pc.utf8_trim_whitespace(typed)
    # A moment with a time of day is kept without the slow work of spelling it.
    spelt = as_text(values.cast(pa.date32()) if pa.types.is_timestamp(kind) else values)
    return differences(typed, spelt)


def differences(typed: pa.ChunkedArray, spelt: pa.ChunkedArray) -> pa.Table | None:
    """An original that holds the cells of `typed` which are not as in `spelt`."""
    differs = pc.not_equal(typed, spelt.fill_null("")).fill_null(False)
    if not pc.any(differs).as_py():
        return None
    return pa.table({"text": only(typed, np.asarray(differs))})


def only(text: pa.ChunkedArray, kept: NDArray[np.bool_]) -> pa.ChunkedArray:
    """Make the other cells null. Unlike `if_else`, this frees their bytes."""
    return text.take(pa.array(np.arange(len(kept)), mask=~kept))


def original_labels(table: Table) -> pa.ChunkedArray:
    """The cells of the file's label column, as typed."""
    return as_typed(table.labels, table.originals.get(LABELS))


def original_values(table: Table, format: FileFormat) -> dict[str, pa.ChunkedArray]:
    """`table.values` with every cell as it was typed.

    A format that has numbers and dates of its own gets those, unless the cell said more.
    """
    return {
        name: _for_format(values, table.originals.get(name), format)
        for name, values in zip(table.values.column_names, table.values.columns, strict=True)
    }


def _for_format(
    values: pa.ChunkedArray, original: pa.Table | None, format: FileFormat
) -> pa.ChunkedArray:
    if original is None:
        return values
    if format == "csv" or pa.types.is_string(values.type):
        return as_typed(values, original)
    if "text" not in original.column_names:
        return values
    # Beside its numbers, a sheet can hold an "n/a". The other formats have null for that.
    text = original["text"]
    if format != "xlsx":
        infinite = pc.match_substring(text, "inf", ignore_case=True)
        text = pc.if_else(infinite, text, without_missing(text))
    more = pc.and_(text.is_valid(), _says_more(text, values)).fill_null(False)
    if not pc.any(more).as_py():
        return values
    if format != "xlsx" or pa.types.is_nested(values.type):
        return as_typed(values, original)
    choices = more.cast(pa.int8()).combine_chunks()
    kinds = [values.combine_chunks(), text.combine_chunks()]
    return pa.chunked_array([pa.UnionArray.from_sparse(choices, kinds)])


def _says_more(text: pa.ChunkedArray, values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Which cells have a word, a unit, a time zone or digits that their values lack."""
    if pa.types.is_nested(values.type):
        return pc.and_(text.is_valid(), values.type.value_type == pa.float32())
    pattern = _ZONE if pa.types.is_timestamp(values.type) else _UNIT_OR_LONG
    return pc.or_(values.is_null(), pc.match_substring_regex(text, pattern))
