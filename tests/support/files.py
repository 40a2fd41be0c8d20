"""Make files in memory, read them as tables, and pass them through the API."""

import io
import json
import zipfile
from csv import DictReader

import pyarrow.parquet as pq
import xlsxwriter
from python_calamine import CalamineWorkbook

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


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def upload(client, content, **options):
    return client.datasets.upload(opened(content).getvalue(), **options)


def cells(client, dataset):
    """The values that the API lists, as a list for each row."""
    return [list(row.values.values()) for row in client.datasets.rows(dataset.id)]


def labels(client, dataset):
    return [row.label for row in client.datasets.rows(dataset.id)]


def export(client, dataset, format="csv"):
    """The export of a new session on the dataset."""
    classes = [*dataset.classes, "one", "other"]
    session = client.sessions.create(dataset.id, classes=classes, model="knn", guard=False)
    return client.labels.export(session.id, format)


def records(content, format="csv"):
    """An export's rows, as another program would read them."""
    if format == "csv":
        return list(DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    if format == "jsonl":
        return [json.loads(line) for line in content.splitlines()]
    if format == "parquet":
        return pq.read_table(io.BytesIO(content)).to_pylist()
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python(empty_as_none=True)
    return [dict(zip(names, row, strict=True)) for row in rows]
