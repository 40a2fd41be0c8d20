"""Parquet."""

from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance import limits
from askance.errors import TooLarge
from askance.tables.dates import in_calendar
from askance.tables.grid import Grid, check_size, column_names, numbers_or_text
from askance.tables.table import MOMENT
from askance.tables.text import as_text, quoted, tidy_cell


def read_parquet(file: BinaryIO) -> Grid:
    import pyarrow.parquet as pq

    about = pq.read_metadata(file)
    _check_declared(about)
    # Strings stay coded until their size is known: one long value can fill a million rows.
    strings = [column.path for column in about.schema if column.physical_type == "BYTE_ARRAY"]
    source = pq.ParquetFile(file, metadata=about, read_dictionary=strings, pre_buffer=False)
    columns, notes, size = [], [], 0
    for field in dict.fromkeys(source.schema_arrow.names):
        part = source.read([field], use_threads=False).flatten()
        part.validate(full=True)
        for name, cells in zip(part.column_names, part.columns, strict=True):
            _check_bytes(size := size + _unpacked_bytes(cells))
            try:
                columns.append((tidy_cell(name), _plain(cells)))
            except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
                notes.append(f"Left out column {quoted(name)}, which is neither text nor numbers.")
    names = column_names([name for name, _ in columns], notes)
    grid = dict(zip(names, (cells for _, cells in columns), strict=True))
    rows = pa.table(grid).num_rows
    return Grid(grid, np.arange(1, rows + 1), "row", notes)


def _check_declared(about: Any) -> None:
    check_size(about.num_rows, about.num_columns)
    groups = [about.row_group(index) for index in range(about.num_row_groups)]
    parts = [group.column(index) for group in groups for index in range(group.num_columns)]
    check_size(0, 0, cells=sum(part.num_values for part in parts))
    _check_bytes(sum(part.total_uncompressed_size for part in parts))


def _check_bytes(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise TooLarge(
            f"The file unpacks to more than {limits.UNPACKED_BYTES:,} bytes. Send a part of it."
        )


def _unpacked_bytes(cells: pa.ChunkedArray | pa.Array) -> int:
    if isinstance(cells, pa.ChunkedArray):
        return sum(map(_unpacked_bytes, cells.chunks))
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
        return cells.cast(pa.float64())
    if pa.types.is_decimal(kind):
        return as_text(cells) if kind.scale == 0 else as_text(cells).cast(pa.float64())
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return in_calendar(cells.cast(MOMENT, safe=False))
    item = getattr(kind, "value_type", pa.null())
    if pa.types.is_floating(item) or pa.types.is_integer(item):
        return cells.cast(pa.list_(pa.float32()), safe=False)
    if isinstance(kind, pa.BaseExtensionType):
        return pa.chunked_array([[v and str(v) for v in cells.to_pylist()]], pa.string())
    return as_text(cells)
