"""The stored form of a table: Arrow IPC streams, each of which stands alone.

A chunk's columns are the id, the label and then the values, named by position.
"""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from askance.schemas.datasets import Column
from askance.tables.table import Table

CHUNK_BYTES = 2 * 1024**2
_FEWEST_ROWS = 256
"""Fewer, and a very wide table would be stored mostly as column headers."""


def to_chunks(table: Table) -> Iterator[bytes]:
    """Cut a table into pieces of about `CHUNK_BYTES`."""
    arrays = [table.ids, table.labels, *table.values.columns]
    whole = pa.table(arrays, names=[str(position) for position in range(len(arrays))])
    fewest = _FEWEST_ROWS if len(arrays) > 1000 else 1
    step = max(fewest, CHUNK_BYTES * len(table) // max(table.nbytes, 1))
    for start in range(0, len(table), step):
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, whole.schema) as writer:
            writer.write_table(whole.slice(start, step).combine_chunks())
        yield sink.getvalue().to_pybytes()


def from_chunks(
    chunks: Iterable[bytes], columns: list[Column], id_column: str | None, label_column: str | None
) -> Table:
    """Join stored pieces, in order. The table points into their bytes and copies nothing."""
    whole = pa.concat_tables(pa.ipc.open_stream(chunk).read_all() for chunk in chunks)
    values = whole.drop_columns(["0", "1"]).rename_columns([column.name for column in columns])
    return Table(whole["0"], whole["1"], values, list(columns), id_column, label_column)
