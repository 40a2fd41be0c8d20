"""The stored form of a table: Arrow IPC streams, each of which stands alone.

A chunk's columns are the id, the label and then the values, named by position. Those of the
originals that it needs follow, named like `3.text`.
"""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from askance.schemas.datasets import Column
from askance.tables.table import LABELS, Table

CHUNK_BYTES = 2 * 1024**2
_FEWEST_ROWS = 256
"""Fewer, and a very wide table would be stored mostly as column headers."""


def to_chunks(table: Table) -> Iterator[bytes]:
    """Cut a table into pieces of about `CHUNK_BYTES`."""
    arrays = [table.ids, table.labels, *table.values.columns]
    whole = pa.table(arrays, names=[str(position) for position in range(len(arrays))])
    positions = _positions(table.values.column_names)
    originals = {
        f"{positions[name]}.{kind}": original[kind]
        for name, original in table.originals.items()
        for kind in original.column_names
    }
    fewest = _FEWEST_ROWS if len(arrays) > 1000 else 1
    step = max(fewest, CHUNK_BYTES * len(table) // max(table.nbytes, 1))
    for start in range(0, len(table), step):
        chunk = whole.slice(start, step)
        parts = {name: cells.slice(start, step) for name, cells in originals.items()}
        if needed := {name: part for name, part in parts.items() if part.null_count < len(part)}:
            chunk = pa.table([*chunk.columns, *needed.values()], [*chunk.column_names, *needed])
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, chunk.schema) as writer:
            writer.write_table(chunk.combine_chunks())
        yield sink.getvalue().to_pybytes()


def from_chunks(
    chunks: Iterable[bytes], columns: list[Column], id_column: str | None, label_column: str | None
) -> Table:
    """Join stored pieces, in order. The table points into their bytes and copies nothing."""
    pieces = [pa.ipc.open_stream(chunk).read_all() for chunk in chunks]
    whole = pa.concat_tables(pieces, promote_options="default")
    positions, stored = _positions([column.name for column in columns]), set(whole.column_names)
    values = pa.table({column.name: whole[positions[column.name]] for column in columns})
    originals = {}
    for name, position in positions.items():
        if kinds := [kind for kind in ("text", "width") if f"{position}.{kind}" in stored]:
            originals[name] = pa.table({kind: whole[f"{position}.{kind}"] for kind in kinds})
    ids, labels = whole["0"], whole["1"]
    return Table(ids, labels, values, list(columns), id_column, label_column, [], originals)


def _positions(names: list[str]) -> dict[str, str]:
    return {name: str(position) for position, name in enumerate([LABELS, *names], 1)}
