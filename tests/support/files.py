"""Make files in memory, and read them as tables."""

import io
import json

import pyarrow.parquet as pq
import xlsxwriter

from askance.schemas.datasets import ReadOptions
from askance.tables import read_table


def opened(content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


def read(content, **options):
    return read_table(opened(content), "", ReadOptions(**options))


def contents(table):
    """Everything about a table but its notes."""
    return table.ids.to_pylist(), table.labels.to_pylist(), table.columns, table.values.to_pydict()


def uses(table):
    return {column.name: column.use for column in table.columns}


def csv(header, rows):
    return "".join(f"{line}\n" for line in [header, *(",".join(map(str, row)) for row in rows)])


def jsonl(header, rows):
    return "".join(json.dumps(dict(zip(header, row, strict=True))) + "\n" for row in rows)


def xlsx(*, top=0, left=0, **sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(top + index, left, row)
    return out.getvalue()


def parquet(table, **options):
    out = io.BytesIO()
    pq.write_table(table, out, **options)
    return out.getvalue()
