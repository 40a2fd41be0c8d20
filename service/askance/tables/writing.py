"""Write a table as a file. Users' text never becomes a spreadsheet formula."""

import time
from codecs import BOM_UTF8
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import Any, BinaryIO

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import InvalidInput
from askance.formulas import FORMULA, HARMLESS
from askance.schemas.datasets import FileFormat
from askance.tables.floats import widened
from askance.tables.text import as_text, whole_numbers

MEDIA_TYPES: dict[FileFormat, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/x-ndjson",
    "parquet": "application/vnd.apache.parquet",
}
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767

_BATCH_ROWS = 4096
_CELLS_AT_ONCE = 1000
_CellWriter = Callable[[int, int, Any], object]
"""Writes a value at a row and a column of a sheet."""


def write_table(table: pa.Table, format: FileFormat, out: BinaryIO) -> None:
    """Write the table to `out`, which is left open."""
    plain = pa.table([_plain(cells) for cells in table.columns], names=table.column_names)
    _WRITERS[format](plain, out)


def _plain(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Give whole numbers and bare dates their own types, so that 33 is not written 33.0."""
    if pa.types.is_dictionary(cells.type):
        return cells.cast(cells.type.value_type)
    if pa.types.is_floating(cells.type) and pc.all(whole_numbers(cells)).as_py():
        return cells.cast(pa.int64())
    if pa.types.is_timestamp(cells.type) and cells.type.tz is None:
        days = cells.cast(pa.date32())
        return days if days.cast(cells.type).equals(cells) else cells
    return cells


def _write_csv(table: pa.Table, out: BinaryIO) -> None:
    if not _is_ascii(table):  # without this mark, Excel reads accents in a legacy code page
        out.write(BOM_UTF8)
    header = _csv_fields(pa.array(table.column_names, pa.string()))
    out.write(",".join(header.to_pylist()).encode() + b"\n")
    for batch in table.to_batches(_BATCH_ROWS):
        fields = [_csv_fields(cells) for cells in batch.columns]
        lines = pc.binary_join_element_wise(*fields, ",", null_handling="replace")
        out.writelines(line + b"\n" for line in lines.cast(pa.binary()).to_pylist())


def _is_ascii(table: pa.Table) -> bool:
    text = (cells for cells in table.columns if pa.types.is_string(cells.type))
    plain = (pc.all(pc.string_is_ascii(cells), min_count=0).as_py() for cells in text)
    return "".join(table.column_names).isascii() and all(plain)


def _csv_fields(cells: pa.Array) -> pa.Array:
    text = as_text(cells)
    if pa.types.is_primitive(cells.type):
        return text
    formula = pc.and_not(
        pc.match_substring_regex(text, FORMULA), pc.match_substring_regex(text, HARMLESS)
    )
    text = pc.if_else(formula, pc.binary_join_element_wise("'", text, ""), text)
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    # Some locales split at semicolons or tabs, where what follows could start a formula.
    return pc.if_else(pc.match_substring_regex(text, r'[",;\t\r\n]|^ '), quoted, text)


def _write_jsonl(table: pa.Table, out: BinaryIO) -> None:
    for batch in table.to_batches(_BATCH_ROWS):
        columns = [_json_cells(cells) for cells in batch.columns]
        names = batch.column_names
        rows = (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))
        out.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)


def _json_cells(cells: pa.Array) -> list[Any]:
    values: list[Any] = widened(cells).to_pylist()
    if not pa.types.is_floating(cells.type):
        return values
    wholes = whole_numbers(cells).to_pylist()
    return [int(value) if whole else value for value, whole in zip(values, wholes, strict=True)]


def _write_parquet(table: pa.Table, out: BinaryIO) -> None:
    import pyarrow.parquet as pq

    pq.write_table(table, out, row_group_size=16 * _BATCH_ROWS)


def _write_xlsx(table: pa.Table, out: BinaryIO) -> None:
    import xlsxwriter

    table = _fit_for_excel(table)
    with xlsxwriter.Workbook(out, {"constant_memory": True, "use_zip64": True}) as book:
        book.nan_inf_to_errors = book.remove_timezone = True
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(table.column_names):
            sheet.write_string(0, column, name)
        writers = [_cell_writer(book, sheet, kind) for kind in table.schema.types]
        for start in range(0, len(table), _BATCH_ROWS):
            columns = [cells.to_pylist() for cells in table.slice(start, _BATCH_ROWS).columns]
            for row, values in enumerate(zip(*columns, strict=True), start + 1):
                for column, value in enumerate(values):
                    if value is not None:
                        writers[column](row, column, value)
                # Its many small writes let go of the GIL too briefly for others to get it.
                if row % (1 + _CELLS_AT_ONCE // len(values)) == 0:
                    time.sleep(1e-5)


class _FullPrecision(float):
    """A number that keeps its 17th digit, which xlsxwriter's own format would drop."""

    def __format__(self, spec: str) -> str:
        return repr(float(self)).upper()


def _cell_writer(book: Any, sheet: Any, kind: pa.DataType) -> _CellWriter:
    """Choose by the column's type: xlsxwriter's own choice turns text into formulas and links."""
    if pa.types.is_union(kind):
        write_value = _cell_writer(book, sheet, kind[0].type)

        def write_either(row: int, column: int, value: Any) -> None:
            write = sheet.write_string if isinstance(value, str) else write_value
            write(row, column, value)

        return write_either
    if pa.types.is_floating(kind):
        return lambda row, column, number: sheet.write_number(row, column, _FullPrecision(number))
    if pa.types.is_temporal(kind):
        pattern = "yyyy-mm-dd" if pa.types.is_date(kind) else "yyyy-mm-dd hh:mm:ss"
        return partial(_write_date, sheet, book.add_format({"num_format": pattern}))
    plain = sheet.write_number if pa.types.is_integer(kind) else sheet.write_string
    write: _CellWriter = sheet.write_boolean if pa.types.is_boolean(kind) else plain
    return write


def _write_date(sheet: Any, style: Any, row: int, column: int, day: date | datetime) -> None:
    # Excel's calendar is wrong or absent that early, and its clock is coarse.
    if day.year <= 1900 or (isinstance(day, datetime) and day.microsecond):
        sheet.write_string(row, column, day.isoformat())
    else:
        sheet.write_datetime(row, column, day, style)


def _fit_for_excel(table: pa.Table) -> pa.Table:
    """Turn lists into text, and refuse what Excel would cut short."""
    mend = "Export as csv, jsonl or parquet."
    if len(table) >= EXCEL_ROWS or table.num_columns > EXCEL_COLUMNS:
        raise InvalidInput(
            f"An Excel sheet holds {EXCEL_ROWS - 1:,} rows of {EXCEL_COLUMNS:,} columns, and this "
            f"table has {len(table):,} of {table.num_columns:,}. {mend}"
        )
    for position, name in enumerate(table.column_names):
        kind = table[position].type
        if not pa.types.is_primitive(kind) and not pa.types.is_union(kind):
            text = as_text(table[position])
            if (pc.max(pc.utf8_length(text)).as_py() or 0) > EXCEL_CHARACTERS:
                raise InvalidInput(
                    f'Column "{name}" has a cell of more than {EXCEL_CHARACTERS:,} characters, '
                    f"which Excel cannot hold. {mend}"
                )
            table = table.set_column(position, name, text)
    return table


_WRITERS: dict[FileFormat, Callable[[pa.Table, BinaryIO], None]] = {
    "csv": _write_csv,
    "xlsx": _write_xlsx,
    "jsonl": _write_jsonl,
    "parquet": _write_parquet,
}
