"""Bad input gets a clear refusal, and nothing else escapes."""

import gzip
import io
import zipfile
from contextlib import suppress

import pyarrow as pa
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from askance import limits
from askance.errors import AskanceError, InvalidInput, TooLarge
from askance.tables import copy_groups, from_chunks, spreads, to_chunks, write_table
from support.files import csv, jsonl, parquet, read, xlsx

HEADER, ROWS = ["id", "x", "label"], [[n, n / 2, f"class {n}"] for n in range(12)]
FILES = {
    "csv": csv("id,x,label", ROWS).encode(),
    "jsonl": jsonl(HEADER, ROWS).encode(),
    "xlsx": xlsx(data=[HEADER, *ROWS]),
    "parquet": parquet(pa.table(list(map(list, zip(*ROWS, strict=True))), names=HEADER)),
}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        ("a,b\n", {}, "no rows"),
        ("a,b,c\n1,2,3\n\n4,5\n6,7,8\n", {}, "line 4 has 2 cells"),
        ("a,b\n1,2,3\n", {}, "line 2 has 3 cells"),
        ("x,text,label\n1,hi,a\n2,hi, you,\n3,ho,b\n", {}, "line 3 has 4 cells"),
        ('a,b\n1,"x\n2,y\n', {}, "quote in line 2"),
        ('{"a": 1}\n{"a": \n', {}, "line 2 is broken"),
        ('{"a": 1}\n[2]\n', {}, "line 2 is not an object"),
        ("a,b\n1,2\n", {"label_column": "c"}, 'no column "c". Use one of: a, b'),
        ("a,b\n1,2\n", {"ignore_columns": ["c"]}, 'no column "c"'),
        ("a,b\n1,2\n", {"column_types": ["a:float"]}, "numeric, categorical"),
        ("a,b\n1,2\n", {"show_columns": ["a"], "ignore_columns": ["a"]}, "in both"),
        ("a,b\n1,2\n", {"id_column": "a", "label_column": "b"}, "nothing to show"),
        ("a,b\n1,2\n1,3\n", {"id_column": "a"}, "line 3, a duplicate of the id in line 2"),
        ("a,b\n1,2\n,3\n", {"id_column": "a"}, "empty in line 3"),
        ("a,b\n1,2\n", {"encoding": "klingon"}, "not an encoding"),
        (b"a,b\n1,2\n\xfc,3\n", {"encoding": "utf-8"}, "line 3 is not utf-8"),
        (gzip.compress(b"a,b\n1,2\n", mtime=0)[:-9], {}, "damaged"),
        (bytes(range(1, 128)), {}, "not text"),
        (FILES["xlsx"][:500], {}, "damaged"),
        (FILES["parquet"][:-20], {}, "damaged"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_the_cause_is_named(content, options, message):
    with pytest.raises(InvalidInput, match=message):
        read(content, **options)


@pytest.mark.parametrize("format", FILES)
@pytest.mark.parametrize(
    "limit", ["UPLOAD_BYTES", "ROWS", "COLUMNS", "CELLS", "CLASSES", "CELL_CHARACTERS"]
)
def test_each_limit_holds_in_each_format(monkeypatch, format, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(TooLarge):
        read(FILES[format], label_column="label")


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_very_long_cell(quote):
    with pytest.raises(TooLarge, match="line 3"):
        read(f"a,b\nx,1\n{quote}{'x' * 200_000},2\n")


def test_a_workbook_is_judged_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    out = io.BytesIO(FILES["xlsx"])
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 100_000)
    with pytest.raises(TooLarge, match="unpacks"):
        read(out.getvalue())


def test_one_parquet_value_cannot_fill_the_memory():
    repeated = pa.DictionaryArray.from_arrays([0] * 60_000, ["x" * 90_000])
    with pytest.raises(TooLarge, match="unpacks"):
        read(parquet(pa.table({"text": repeated}), store_schema=False))


def test_a_stray_cell_far_from_the_table():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "x")
        sheet.write("CA1000000", 1)
    with pytest.raises(TooLarge, match="row 1,000,000 and column CA"):
        read(out.getvalue())


def survive(content, options):
    """Whatever is read can also be stored, shown and exported."""
    with suppress(AskanceError):
        table = read(content, **options)
        stored = from_chunks(to_chunks(table), table.columns, None, None)
        assert stored.records(range(len(table))) == table.records(range(len(table)))
        assert len(copy_groups(table)) == len(set(table.ids.to_pylist())) == len(table)
        spreads(table)
        write_table(table.values, "csv", io.BytesIO())


CELLS = st.sampled_from([
    "", " ", "a", "A", "id", "label", "x", "1", "007", "-1.5", "1,5", "1.234", "1,234.5", "(3)",
    "5%", "$1", "1e999", "1e308", "NA", "?", "nan", '"', '"a,b"', '"[1, 2]"', "[1 1e99]", "[]",
    "2024-01-31", "0000-01-01", "01/02/2024", "31.02.24", "45000", "Total", "```", "#", "\0", "é",
    "\u0663", "\u00b2", "9" * 30, "a.png", "true", "column_1", "\r", "sep=;",
])  # fmt: skip
NAMES = st.sampled_from(["1", "2", "last", "label", "x"])
TYPES = st.sampled_from(["numeric", "date", "embedding", "text", "identifier", "image"])
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "label_column": NAMES,
        "header_row": st.integers(0, 2),
        "decimal": st.just("comma"),
        "column_types": st.lists(st.builds("{}:{}".format, NAMES, TYPES), max_size=1),
    },
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | CELLS | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(CELLS, inner, max_size=2),
    max_leaves=3,
)


def rows_of(cells):
    sized = st.integers(1, 3).map(lambda width: st.lists(cells, min_size=width, max_size=width))
    return sized.flatmap(lambda row: st.lists(row, min_size=1, max_size=6))


@given(st.binary(max_size=60), OPTIONS)
def test_any_bytes(content, options):
    survive(content, options)


@given(rows_of(CELLS), st.sampled_from(",;\t"), OPTIONS)
def test_any_cells(rows, separator, options):
    survive("\n".join(map(separator.join, rows)), options)


@given(rows_of(JSON), OPTIONS)
def test_any_json(rows, options):
    survive(jsonl(["x", "label", "id"][: len(rows[0])], rows), options)


@given(st.sampled_from(sorted(FILES)), st.integers(0, 10_000), st.binary(max_size=4))
def test_any_damage(format, place, damage):
    content = bytearray(FILES[format])
    place %= len(content)
    content[place : place + len(damage)] = damage
    survive(bytes(content), {"label_column": "label"})


@pytest.mark.slow
def test_no_damage_to_a_parquet_footer_ends_the_process():
    whole = FILES["parquet"]
    for place in range(len(whole) - int.from_bytes(whole[-8:-4], "little"), len(whole)):
        survive(whole[:place] + bytes([whole[place] ^ 2]) + whole[place + 1 :], {})


def test_a_very_wide_csv_is_refused_for_its_columns():
    header = ",".join(f"gene{number}" for number in range(50_000))
    with pytest.raises(TooLarge, match="10,000 columns"):
        read(f"{header}\n{'1,' * 49_999}1\n")
