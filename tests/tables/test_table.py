"""What the rest of the service does with a table."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askance.errors import InvalidInput
from askance.schemas.datasets import ReadOptions
from askance.tables import (
    chunks,
    copy_groups,
    demos,
    from_chunks,
    from_records,
    read_more,
    read_text_columns,
    spreads,
    to_chunks,
)
from support.files import contents, csv, jsonl, opened, read

HEADER = ["x", "kind", "seen", "vector", "label"]
ROWS = [
    [n / 2 if n % 3 else None, "red", f"2024-01-{n + 1:02}", [n, 1] if n % 4 else None, "Benign"]
    for n in range(30)
]


@pytest.fixture
def table():
    return read(jsonl(HEADER, ROWS), label_column="label")


def more(content, like):
    return read_more(opened(content), "", ReadOptions(), like)


def test_chunks_give_the_table_back(monkeypatch, table):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 300)
    pieces = list(to_chunks(table))
    stored = from_chunks(pieces, table.columns, None, "label")
    assert len(pieces) > 3
    assert contents(stored) == contents(table)
    expected = [dict(zip(HEADER, row[:-1], strict=False)) for row in ROWS]
    assert stored.records(range(30)) == expected
    assert stored.head(11).records([10]) == expected[10:11]
    assert len(stored.head(11)) == 11


def test_more_rows_join_the_old_ones(table):
    new = more("Label;vector;seen;kind;x\nbenign ;[1 2];31.01.2024;RED;1,5\nnew;;;7;\n", table)
    both = from_chunks([*to_chunks(table), *to_chunks(new)], table.columns, None, "label")
    assert both.ids.to_pylist()[-3:] == ["30", "31", "32"]
    assert both.classes == ["Benign", "new"]
    assert both.records([30, 31]) == [
        {"x": 1.5, "kind": "red", "seen": "2024-01-31", "vector": [1, 2]},
        {"x": None, "kind": "7", "seen": None, "vector": None},
    ]


def test_more_rows_need_no_labels():
    old = read("id,x,label\na,1,yes\n", label_column="label")
    assert contents(more("x,id\n2,b\n", old)) == (["b"], [None], old.columns, {"x": [2]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,x\nb,2\na,3\n", '"a" in line 3, an id that the dataset has'),
        ("id,y\nb,2\n", 'no column "x"'),
        ("id,x,y\nb,2,3\n", 'dataset has no column "y"'),
        ("id,x\nb,2\nc,high\n", '"high" in line 3'),
    ],
)
def test_more_rows_must_fit(content, message):
    with pytest.raises(InvalidInput, match=message):
        more(content, read("id,x\na,1\n"))


def test_records_are_typed_like_the_table(table):
    assert from_records(table.records(range(30)), table.columns).equals(table.values)
    assert from_records([{"kind": 7}], table.columns).to_pylist() == [
        {"x": None, "kind": "7", "seen": None, "vector": None}
    ]


@pytest.mark.parametrize(
    "row", [{}, {"x": "1"}, {"x": True}, {"x": 10**400}, {"seen": "01/02/2024"}, {"vector": [1]}]
)
def test_a_wrong_record_is_refused(table, row):
    with pytest.raises(InvalidInput, match=r"rows\[1\]"):
        from_records([{"x": 1}, row], table.columns)


def test_text_columns():
    log = "Audit\n\nRow ID; Answer ;spare\n007;1.0;x\n008; ;y\n009;'=a;z\n"
    assert read_text_columns(opened(log), "", ["row_id", "answer"], ["truth"]) == {
        "row_id": ["007", "008", "009"],
        "answer": ["1.0", None, "=a"],
    }
    with pytest.raises(InvalidInput, match='no column "truth"'):
        read_text_columns(opened(log), "", ["answer", "truth"])


ROW = st.tuples(
    *map(st.sampled_from, ([0, -0.0, 1, None], ["a", "b", None], [[1, 2], [2, 1], None]))
)


@given(st.lists(ROW, min_size=1, max_size=12))
def test_copies_point_to_the_first_equal_row(rows):
    file = jsonl(["x", "kind", "vector", "uid", "hidden"], [[*r, n, n] for n, r in enumerate(rows)])
    table = read(file, ignore_columns=["hidden"], column_types=["uid:identifier"])
    assert copy_groups(table).tolist() == [rows.index(row) for row in rows]


def test_spreads():
    (spread,) = spreads(read(csv("x,kind", [[n, "a"] for n in [*range(100, -1, -1), ""]])))
    assert (spread.name, spread.quantiles) == ("x", list(range(0, 101, 5)))


@pytest.mark.parametrize("name", demos())
def test_demos_are_plain_tables(name):
    demo = demos()[name]
    table = read(demo.csv(), label_column="label")
    assert table.id_column == "id"
    pictures = [("image", "show")] * (name == "digits")
    kinds = [(column.type, column.use) for column in table.columns]
    assert list(dict.fromkeys(kinds)) == [*pictures, ("numeric", "learn")]
    assert sorted(demo.severity or table.classes) == sorted(table.classes)


def test_the_synthetic_demo_has_the_papers_shape():
    demo = demos()["synthetic-enzymes"]
    table = read(demo.csv(), label_column="label")
    sizes = Counter(table.labels.to_pylist())
    assert [sizes[label] for label in demo.severity] == [50, 26, 33, 50]
    assert len(table.columns) == 8
    assert demo.csv() == demo.csv()
