"""Facts about a whole table: which rows are copies, what varies, and where numbers lie."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askance.schemas.datasets import ColumnSpread
from askance.tables.table import Table


def copy_groups(table: Table, names: Collection[str] = ()) -> NDArray[np.int64]:
    """For each row, the position of the first row that looks the same to an annotator.

    Of the id and the identifier columns, only those in `names` are compared.
    Groups are split column by column, and a row that is left alone drops out. So distinct rows
    cost a column or two, however wide the table is.
    """
    first = np.arange(len(table), dtype=np.int64)
    if table.id_column in names:
        return first
    content = [c.name for c in table.columns if c.use != "ignore" and c.type != "identifier"]
    seen = [*names, *content]
    rows, groups = first.copy(), np.zeros(len(table), np.int64)
    for name in seen:
        cells = table.values[name]
        cells = cells.take(rows) if len(rows) < len(table) else cells
        groups = codes(pa.chunked_array([groups * len(rows) + codes(cells)]))
        shared = np.bincount(groups)[groups] > 1
        rows, groups = rows[shared], groups[shared]
        if not len(rows):
            break
    if seen:
        _, leaders, members = np.unique(groups, return_index=True, return_inverse=True)
        first[rows] = rows[leaders][members]
    return first


def codes(cells: pa.ChunkedArray) -> NDArray[np.int64]:
    """Number the distinct values from 0, with the empty cell as one of them."""
    if pa.types.is_fixed_size_list(cells.type):
        vectors = (v.values.to_numpy().tobytes() if v.is_valid else None for v in cells)
        cells = pa.chunked_array([pa.array(vectors, pa.large_binary())])
    elif pa.types.is_floating(cells.type):
        cells = pc.add(cells, 0.0)  # -0.0 becomes 0.0
    chunks = cells.dictionary_encode(null_encoding="encode").chunks
    indices = pa.chunked_array([chunk.indices for chunk in chunks], pa.int32())
    return np.asarray(indices, dtype=np.int64)


def can_be_learned_from(table: Table, *, with_images: bool = True) -> bool:
    """Whether any column that is learned from differs between rows."""
    columns = [c for c in table.columns if c.use == "learn" and (with_images or not c.stored)]
    learned = [table.values[column.name] for column in columns]
    return any(codes(cells[:rows]).any() for rows in (100, None) for cells in learned)


def spreads(table: Table) -> list[ColumnSpread]:
    """The quantiles of each numeric column that annotators see and that has values."""
    shown = [c.name for c in table.columns if c.type == "numeric" and c.use != "ignore"]
    ordered = ((name, np.sort(table.values[name].drop_null())) for name in shown)
    return [
        ColumnSpread(name=name, quantiles=_quantiles(numbers))
        for name, numbers in ordered
        if len(numbers)
    ]


def _quantiles(ordered: NDArray[np.float64]) -> list[float]:
    places = np.arange(21) * (len(ordered) - 1) / 20
    below, above, part = np.floor(places).astype(int), np.ceil(places).astype(int), places % 1
    between = ordered[below] * (1 - part) + ordered[above] * part
    return [float(value) for value in np.clip(between, ordered[below], ordered[above])]
