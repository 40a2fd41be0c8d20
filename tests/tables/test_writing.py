import csv
import io
import zipfile
from datetime import datetime

import pyarrow as pa
import pytest
from python_calamine import CalamineWorkbook

from askance.errors import InvalidInput
from askance.tables import MEDIA_TYPES, write_table, writing
from support.files import read

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "{=1}", "x;=1"]


def written(table, format):
    out = io.BytesIO()
    write_table(table, format, out)
    return out.getvalue()


@pytest.mark.parametrize("format", MEDIA_TYPES)
def test_an_export_reads_back(format):
    table = read(
        "n,x,day,moment,vector,text\n"
        '33,-1.5,2024-01-31,2024-01-31 10:30,"[1, 2]","Zoë said ""hi"",\nand then left"\n'
        "12345678901234,2,1850-01-01,,,\n"
    )
    assert read(written(table.values, format)).values.equals(table.values)


def test_plain_numbers_and_dates():
    day = datetime(2024, 1, 31)
    table = pa.table({"x": [33.0, -1.5, None], "label": ["-1", "007", None], "day": [day] * 3})
    assert written(table, "csv").splitlines() == [
        b"x,label,day",
        b"33,-1,2024-01-31",
        b"-1.5,007,2024-01-31",
        b",,2024-01-31",
    ]
    assert written(table, "jsonl").startswith(b'{"x":33,"label":"-1","day":"2024-01-31"}\n')


def test_text_is_no_formula_in_csv():
    text = written(pa.table({"=name": FORMULAS}), "csv").decode()
    cells = [cell for (cell,) in csv.reader(io.StringIO(text))]
    assert cells == ["'=name", *("'" + cell for cell in FORMULAS[:6]), *FORMULAS[6:]]
    assert '"x;=1"' in text


def test_text_is_no_formula_in_xlsx():
    cells = [*FORMULAS, "<r><t>x</t></r>", "https://example.org"]
    book = written(pa.table({"=name": cells}), "xlsx")
    sheet = zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet
    book = CalamineWorkbook.from_filelike(io.BytesIO(book))
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [cell for (cell,) in rows] == ["=name", *cells]


def test_what_excel_cannot_hold_is_refused():
    with pytest.raises(InvalidInput, match="32,767 characters"):
        written(pa.table({"text": ["x" * 40_000]}), "xlsx")
    with pytest.raises(InvalidInput, match="1,048,575 rows"):
        written(pa.table({"x": pa.nulls(writing.EXCEL_ROWS)}), "xlsx")
