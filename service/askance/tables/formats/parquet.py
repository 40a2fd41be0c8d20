"""Parquet."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance import limits
from askance.tables.dates import in_calendar
from askance.tables.floats import widened
from askance.tables.grid import Grid, check_size, check_unpacked_size, column_names, numbers_or_text
from askance.tables.table import MOMENT
from askance.tables.text import as_text, quoted, tidy_cell

_LIST_ROWS = 256


def read_parquet(file: BinaryIO) -> Grid:
    columns, notes, decimals = [], [], set()
    for name, cells in _columns(_open(file)):
        if pa.types.is_decimal(cells.type):  # they go as text, which keeps every digit
            decimals.add(name)
        try:
            columns.append((name, _plain(cells)))
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            notes.append(f"Left out column {quoted(name)}, which is neither text nor numbers.")
    names = column_names([name for name, _ in columns], notes)
    grid = dict(zip(names, (cells for _, cells in columns), strict=True))
    return Grid(
        grid, np.arange(1, pa.table(grid).num_rows + 1), "row", notes, point_decimals=decimals
    )


def _open(file: BinaryIO) -> Any:
    import pyarrow.parquet as pq

    about = pq.read_metadata(file)
    # Do not ask a group for its `column()`: if that record is damaged, Arrow aborts the process.
    groups = [about.row_group(index) for index in range(about.num_row_groups)]
    check_size(sum(group.num_rows for group in groups), about.num_columns)
    check_unpacked_size(sum(group.total_byte_size for group in groups), limits.UNPACKED_BYTES)
    # Strings stay coded until their size is known: one long value can fill a million rows.
    strings = [column.path for column in about.schema if column.physical_type == "BYTE_ARRAY"]
    return pq.ParquetFile(
        file,
        metadata=about,
        read_dictionary=strings,
        pre_buffer=False,
        coerce_int96_timestamp_unit="us",  # nanoseconds only reach from 1677 to 2262
    )


def _columns(source: Any) -> Iterator[tuple[str, pa.ChunkedArray]]:
    """Each column, with structs lifted, while all of them unpack to no more than the limit."""
    size = 0
    for field in source.schema_arrow:
        step = _LIST_ROWS if pa.types.is_nested(field.type) else limits.ROWS
        parts = []
        for group in range(source.num_row_groups):
            for batch in source.iter_batches(step, [group], [field.name], use_threads=False):
                batch.validate(full=True)
                parts.append(part := _lifted(pa.table(batch).select([field.name])))
                size += sum(map(_unpacked_bytes, part.columns))
                check_unpacked_size(size, limits.UNPACKED_BYTES)
        if parts:
            whole = pa.concat_tables(parts)
            yield from zip(map(tidy_cell, whole.column_names), whole.columns, strict=True)


def _lifted(table: pa.Table) -> pa.Table:
    return _lifted(table.flatten()) if any(map(pa.types.is_struct, table.schema.types)) else table


def _unpacked_bytes(cells: pa.ChunkedArray | pa.Array) -> int:
    if isinstance(cells, pa.ChunkedArray):
        return sum(map(_unpacked_bytes, cells.chunks))
    if pa.types.is_map(cells.type):
        return _unpacked_bytes(cells.values)
    if pa.types.is_struct(cells.type):
        return sum(map(_unpacked_bytes, cells.flatten()))
    if hasattr(cells, "value_lengths"):
        return _unpacked_bytes(cells.flatten())
    if pa.types.is_dictionary(cells.type) and not pa.types.is_primitive(cells.type.value_type):
        lengths = pc.binary_length(cells.dictionary).take(cells.indices)
        return int(pc.sum(lengths, min_count=0).as_py())
    return int(cells.nbytes)


def _plain(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Bring one of Arrow's many types to one that a grid holds."""
    kind = cells.type
    if pa.types.is_dictionary(kind):
        return _plain(cells.cast(kind.value_type))
    if pa.types.is_integer(kind):
        return numbers_or_text(cells)
    if pa.types.is_floating(kind):
        return widened(cells)
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return in_calendar(cells.cast(MOMENT, safe=False))
    item = getattr(kind, "value_type", pa.null())
    if pa.types.is_floating(item) or pa.types.is_integer(item):
        narrow = item == pa.float32() or (pa.types.is_integer(item) and item.bit_width <= 16)
        with suppress(pa.ArrowInvalid):  # a whole number that would be rounded
            kept = cells if narrow else widened(cells)
            return kept.cast(pa.list_(pa.float32() if narrow else pa.float64()))
    if pa.types.is_duration(kind):
        return pa.chunked_array([[v if v is None else str(v) for v in cells.to_pylist()]], "string")
    if isinstance(kind, pa.BaseExtensionType):
        return pa.chunked_array([[v and str(v) for v in cells.to_pylist()]], pa.string())
    return as_text(cells)
