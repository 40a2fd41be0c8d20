"""Read a user's file as a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

import pyarrow as pa
from pyarrow import csv

from askance.errors import InvalidInput
from askance.schemas.base import Values
from askance.schemas.datasets import Column, ReadOptions
from askance.tables.table import Table
from askance.tables.text import tidy


def _cells(file: BinaryIO) -> dict[str, pa.ChunkedArray]:
    data = file.read()
    try:
        names = csv.read_csv(pa.BufferReader(data)).column_names
        convert = csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
        raw = csv.read_csv(pa.BufferReader(data), convert_options=convert)
    except pa.ArrowInvalid as error:
        raise InvalidInput(str(error)) from error
    return {name: tidy(raw[name]) for name in names}


def read_table(file: BinaryIO, filename: str, options: ReadOptions) -> Table:
    cells = _cells(file)
    count = len(next(iter(cells.values())))
    id_column = options.id_column or ("id" if "id" in cells else None)
    for name in (id_column, options.label_column):
        if name and name not in cells:
            raise InvalidInput(f'There is no column "{name}".')
    numbers = pa.chunked_array([[str(row + 1) for row in range(count)]])
    ids = cells.pop(id_column or "", numbers)
    labels = cells.pop(options.label_column or "", pa.chunked_array([pa.nulls(count, pa.string())]))
    columns = []
    for name in cells:
        column = Column(name=name, type="numeric")
        try:
            cells[name] = cells[name].cast(pa.float64())
        except pa.ArrowInvalid:
            column.type = "text" if name == "text" else "categorical"
        column.use = "ignore" if name in options.ignore_columns else "learn"
        columns.append(column)
    return Table(ids, labels, pa.table(cells), columns, id_column, options.label_column)


def read_more(file: BinaryIO, filename: str, options: ReadOptions, like: Table) -> Table:
    roles = {"id_column": like.id_column, "label_column": like.label_column}
    table = read_table(file, filename, options.model_copy(update=roles))
    if like.id_column:
        return table
    ids = [str(len(like) + row + 1) for row in range(len(table))]
    return replace(table, ids=pa.chunked_array([ids]))


def from_records(rows: list[Values], columns: list[Column]) -> pa.Table:
    return pa.table({
        c.name: pa.array(
            [row.get(c.name) for row in rows], pa.float64() if c.type == "numeric" else pa.string()
        )
        for c in columns
        if c.use == "learn"
    })  # fmt: skip


def read_text_columns(
    file: BinaryIO, filename: str, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, list[str | None]]:
    cells = _cells(file)
    if missing := [name for name in required if name not in cells]:
        raise InvalidInput(f'There is no column "{missing[0]}".')
    return {name: cells[name].to_pylist() for name in (*required, *optional) if name in cells}
