"""Archives, workbooks, Parquet's rarer types, and formats that are not read."""

import bz2
import gzip
import io
import lzma
import pickle
import tarfile
import tracemalloc
from datetime import datetime, timedelta
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pytest
import xlsxwriter

from askance import limits
from askance.errors import InvalidInput, TooLarge
from support.files import cells, export, parquet, read, records, upload, xlsx, zipped

TABLE = b"size,label\n2.5,small\n40,large\n"


def tarred(content):
    out, member = io.BytesIO(), tarfile.TarInfo("data/table.csv")
    member.size = len(content)
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


PACKINGS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lambda content: lzma.compress(content, preset=0),
    "zstd": lambda content: pa.compress(content, "zstd", asbytes=True),
    "lz4": lambda content: pa.compress(content, "lz4", asbytes=True),
    "zip": lambda content: zipped({"t.csv": content, "__MACOSX/._t.csv": "x", "README.md": "x"}),
    "tar": tarred,
}


@pytest.mark.parametrize("name", PACKINGS)
def test_a_packed_table_is_read(client, name):
    dataset = upload(client, PACKINGS[name](TABLE), label_column="label")
    assert (cells(client, dataset), dataset.classes) == ([[2.5], [40]], ["large", "small"])


def test_a_zipped_workbook_is_read(client):
    book = xlsx(data=[["x", "y"], [4, 2]])
    assert cells(client, upload(client, zipped({"book.xlsx": book}))) == [[4, 2]]


@pytest.mark.parametrize("name", PACKINGS)
def test_unpacking_stops_at_the_limit_in_little_memory(client, monkeypatch, name):
    packed = PACKINGS[name](bytes(24 * 1024**2))
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 16 * 1024**2)
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge, match="unpacks to more than"):
            upload(client, packed)
        assert tracemalloc.get_traced_memory()[1] < 12 * 1024**2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("TY  - JOUR\nTI  - Lamps, rugs\nER  - \n", "RIS"),
        ("% lamps\n@RELATION lamps\n\n@ATTRIBUTE watts numeric\n@DATA\n40\n60\n", "ARFF"),
        ("@article{lamps,\n  title = {Lamps},\n}\n", "BibTeX"),
        ("PMID- 1\nTI  - Lamps\n", "PubMed"),
        ("1 1:0.5 4:2\n-1 2:1\n", "LIBSVM"),
        ("__label__late It came late\n__label__wet It was wet\n", "fastText"),
        ("| x | y |\n|---|---|\n| a | b |\n", "Markdown"),
        ('{"rows": [{"x": 1}, {"x": 2}]}', "one object that holds a whole table"),
        (b"$FL2@(#) IBM SPSS STATISTICS" + bytes(40), "SPSS"),
        (b"<stata_dta><header>" + bytes(40), "Stata"),
        (gzip.compress(b"X\n\0\0\0\x03" + bytes(40)), "R data"),
        (b"SQLite format 3\0" + bytes(40), "SQLite"),
        (pickle.dumps([1, 2]), "pickle"),
        (zipped({"word/document.xml": "<w/>", "docProps/app.xml": ""}), "Word"),
        (zipped({"train.csv": TABLE, "test.csv": TABLE}), "2 files: train.csv, test.csv"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_foreign_format_is_refused_by_name(client, content, named):
    with pytest.raises(InvalidInput, match=named):
        upload(client, content)


def workbook(fill, **options):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, options) as book:
        fill(book.add_worksheet(), book)
    return out.getvalue()


def test_a_stray_cell_is_found_in_a_large_sheet(client):
    def fill(sheet, _):
        for row in range(300):
            sheet.write_row(row, 0, [row, "long " * 6000])
        sheet.write("L1048576", "oops")

    with pytest.raises(TooLarge, match="row 1,048,576 and column L"):
        upload(client, workbook(fill, constant_memory=True))


def test_a_far_cell_that_is_only_formatted_does_not_count(client):
    def fill(sheet, book):
        sheet.write_column("A1", ["x", 4, 2])
        sheet.write_blank("CQ1048576", None, book.add_format({"bold": True}))

    assert upload(client, workbook(fill)).rows == 2


def test_a_stray_cell_in_an_opendocument_sheet(client):
    gap, cell = (
        "<table:table-cell{}/>",
        '<table:table-cell office:value-type="float" office:value="1"/>',
    )
    far = gap.format(' table:number-columns-repeated="11"')
    content = (
        f'<table:table table:name="a"><table:table-row>{cell}</table:table-row>'
        f'<table:table-row table:number-rows-repeated="999998">{far}</table:table-row>'
        f"<table:table-row>{far}{cell}</table:table-row></table:table>"
    )
    with pytest.raises(TooLarge, match="row 1,000,000 and column L"):
        upload(client, zipped({"content.xml": content}))


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_day_counts_in_a_1904_workbook(client, format):
    book = workbook(lambda sheet, _: sheet.write_column("A1", ["date", 43844]), date_1904=True)
    dataset = upload(client, book)
    assert cells(client, dataset) == [["2024-01-15"]]
    assert cells(client, upload(client, export(client, dataset, format))) == [["2024-01-15"]]


def test_parquet_maps_and_nested_structs(client):
    columns = {
        "tags": pa.array([[("colour", "red")], None], pa.map_(pa.string(), pa.string())),
        "sizes": pa.array([[(1, 0.5)], []], pa.map_(pa.int8(), pa.float64())),
        "box": [{"lid": {"width": 3}}, None],
        "items": [[{"name": "lamp"}], None],
        "took": [timedelta(seconds=90), None],
    }
    first = next(client.datasets.rows(upload(client, parquet(pa.table(columns))).id))
    assert first.values == {
        "tags": '{"colour":"red"}',
        "sizes": '{"1":0.5}',
        "box.lid.width": 3,
        "items": '[{"name":"lamp"}]',
        "took": "0:01:30",
    }


def test_parquet_int96_far_dates(client):
    table = pa.table({"until": [datetime(9999, 12, 31), datetime(1500, 1, 2)]})
    dataset = upload(client, parquet(table, use_deprecated_int96_timestamps=True))
    assert cells(client, dataset) == [["9999-12-31"], ["1500-01-02"]]


def test_parquet_numbers_keep_their_digits(client):
    columns = {
        "x": pa.array([0.1, 1e-30], pa.float32()),
        "half": np.array([0.1, 2.3], np.float16),
        "vector": pa.array([[0.1, 0.7], None], pa.list_(pa.float32())),
        "place": [[51.50735123, -0.12775829], None],
        "sum": [Decimal("12345678901234567.89"), None],
        "label": pa.array([0.1, 0.7], pa.float32()),
    }
    dataset = upload(client, parquet(pa.table(columns)), label_column="label")
    assert dataset.classes == ["0.1", "0.7"]
    assert cells(client, dataset)[0][:4] == [0.1, 0.1, [0.1, 0.7], [51.50735123, -0.12775829]]
    first, second = records(export(client, dataset))
    typed = ["0.1", "0.1", "[0.1,0.7]", "[51.50735123,-0.12775829]", "12345678901234567.89", "0.1"]
    assert ([first[name] for name in columns], second["x"]) == (typed, "1e-30")


def test_any_float32_is_read_as_it_prints():
    bits = np.random.default_rng(0).integers(2**32, size=20_000, dtype=np.uint32)
    powers_of_two = np.arange(512, dtype=np.uint32) << 23
    narrow = np.concatenate([bits, powers_of_two]).view(np.float32)
    narrow = narrow[np.isfinite(narrow)]
    numbers = read(parquet(pa.table({"x": narrow}))).values["x"]
    assert numbers.to_pylist() == [float(str(number)) for number in narrow]
