"""Which type and use a column gets."""

import random

import pytest

from askance.errors import InvalidInput
from support.files import csv, read, uses


def column(*cells, **options):
    """Read a column of cells, and give its type and its values."""
    table = read(csv("c,other", [[f'"{cell}"', 1] for cell in cells]), **options)
    return table.columns[0].type, [row["c"] for row in table.records(range(len(table)))]


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["1e300", "?", "inf"], "numeric", [1e300, None, None]),
        (["$1.50", "-$1,200"], "numeric", [1.5, -1200]),
        (["5%", "7.5 %"], "numeric", [5, 7.5]),
        (["12 kg", "13 lb"], "categorical", ["12 kg", "13 lb"]),
        (["01234", "56789"], "categorical", ["01234", "56789"]),
        (["TRUE", "false"], "categorical", ["true", "false"]),
        (["Aa", "AA", "NA"], "categorical", ["Aa", "AA", "NA"]),
        (["31/01/2024", "01/02/2024"], "date", ["2024-01-31", "2024-02-01"]),
        (["1/31/24 2:30 PM", "1/2/24"], "date", ["2024-01-31T14:30:00", "2024-01-02"]),
        (["01.02.2024", "3 Feb 2024", "Feb 4, 2024"], "date", [f"2024-02-0{d}" for d in "134"]),
        (["2024-01-01T10:00:00+02:00", "n/a"], "date", ["2024-01-01T08:00:00", None]),
        (["[1, 2.5]", "[ 3 4 ]", ""], "embedding", [[1, 2.5], [3, 4], None]),
        (["Where is my new card?"], "text", ["Where is my new card?"]),
        (["https://example.org/a.png?v=1"], "image", ["https://example.org/a.png?v=1"]),
    ],
)
def test_guessed_types(cells, kind, values):
    assert column(*cells) == (kind, values)


@pytest.mark.parametrize(
    ("cells", "message", "options", "mended"),
    [
        (["1", "2", "oops"], '"oops" in line 4', {"column_types": ["c:numeric"]}, [1, 2, None]),
        (["1", "2", "4+"], "not a number", {"column_types": ["c:categorical"]}, ["1", "2", "4+"]),
        (["01/02/2024"], "date_order", {"date_order": "mdy"}, ["2024-01-02"]),
        (["1,5", "2.5", "3,5"], '"2.5" in line 3', {"show_columns": ["c"]}, ["1,5", "2.5", "3,5"]),
        (["[1,2]", "[1,2]", "[1,2,3]"], "list of 2", {"column_types": ["c:text"]}, None),
    ],
)
def test_a_doubtful_cell_is_named_and_can_be_settled(cells, message, options, mended):
    with pytest.raises(InvalidInput, match=message):
        column(*cells)
    assert column(*cells, **options)[1] == (mended or cells)


def test_a_mark_that_could_be_either_is_settled_by_other_columns_or_asked_for():
    assert read("x;y\n1.234;5,5\n").records([0]) == [{"x": 1234, "y": 5.5}]
    assert read("x;y\n1.234;5.5\n").records([0]) == [{"x": 1.234, "y": 5.5}]
    with pytest.raises(InvalidInput, match="decimal=point or decimal=comma"):
        read("x;y\n1.234;5\n")
    assert read("x;y\n1.234;5\n", decimal="comma").records([0]) == [{"x": 1234, "y": 5}]


def test_numbers_with_a_recurring_word_are_categories_with_a_note():
    table = read(csv("doors,x", [[doors, 1] for doors in ["2", "3", "4", "5more"] * 5]))
    assert table.columns[0].type == "categorical"
    assert '"5more" in line 5' in table.notes[0]


def test_spreadsheet_serials_are_dates_where_the_name_says_so():
    table = read("visit_date,n\n45306,45306\n")
    assert table.records([0]) == [{"visit_date": "2024-01-15", "n": 45306}]
    assert "column_types=n:date" in table.notes[0]


def test_labels_stay_as_typed():
    table = read("x,label\n1,10\n2,007\n3,\n4,1.0\n5,NA\n6,2\n", label_column="label")
    assert table.labels.to_pylist() == ["10", "007", None, "1.0", None, "2"]
    assert table.classes == ["1.0", "2", "007", "10"]


def test_labels_can_be_kept_apart_by_case():
    letters = "x,label\n1,a\n2,A\n"
    assert read(letters, label_column="label").classes == ["a"]
    assert read(letters, label_column="label", exact_labels=True).classes == ["A", "a"]


def test_no_label_is_taken_unasked():
    table = read("x,label\n1,a\n2,b\n")
    assert (table.classes, table.ids.to_pylist()) == ([], ["1", "2"])
    assert "label_column=label" in table.notes[0]


def labelled(make, rows=60, labelled_rows=60, name="c", **options):
    """The uses in a table whose column `name` is `make(row, label)`."""
    noise = random.Random(0)
    labels = [["benign", "cancer", "control"][row % 3] for row in range(rows)]
    cells = [
        [make(row, label), noise.random(), label if row < labelled_rows else ""]
        for row, label in enumerate(labels)
    ]
    return uses(read(csv(f"{name},x,label", cells), label_column="label", **options))[name]


@pytest.mark.parametrize(
    ("name", "make", "use"),
    [
        ("c", lambda row, label: label.upper(), "ignore"),
        ("c", lambda row, label: f"{label} type {row % 2}", "ignore"),
        ("c", lambda row, label: label if row % 2 else "", "ignore"),
        ("c", lambda row, label: row % 3, "ignore"),
        ("diagnosis_code", lambda row, label: "XYZ"[row % 3], "ignore"),
        ("stage", lambda row, label: row % 4 if label == "cancer" else "", "ignore"),
        ("stage", lambda row, label: "n/a" if label == "control" else "ab"[row % 2], "ignore"),
        ("colour", lambda row, label: ["red", "green", "blue"][row % 3], "learn"),
        ("size", lambda row, label: row % 3 * 10 + row / 100, "learn"),
        ("rare", lambda row, label: 1 if row in (1, 4) else "", "learn"),
        ("sample_id", lambda row, label: row * 7, "show"),
        ("barcode", lambda row, label: f"AB-{row * 7}", "show"),
        ("case", lambda row, label: row + 1, "show"),
        ("x1", lambda row, label: row, "learn"),
        ("site_id", lambda row, label: row % 2, "learn"),
        ("acid", lambda row, label: row * 7, "learn"),
    ],
)
def test_ids_and_restated_labels_are_set_aside_and_predictors_stay(name, make, use):
    assert labelled(make, name=name) == use
    assert labelled(make, name=name, learn_columns=[name]) == "learn"


def test_a_few_labels_show_no_leak():
    assert labelled(lambda row, label: row % 3, labelled_rows=6) == "learn"


def test_the_last_column_that_says_anything_stays():
    rows = [[n, "ab"[n % 2], "ab"[n % 2]] for n in range(40)]
    table = read(csv("case,kind,label", rows), label_column="label")
    assert uses(table) == {"case": "show", "kind": "learn"}


def test_ignored_columns_are_kept_but_not_shown():
    table = read("a,b,c\n1,2,3\n", ignore_columns=["a"], show_columns=["B"])
    assert uses(table) == {"a": "ignore", "b": "show", "c": "learn"}
    assert table.records([0]) == [{"b": 2, "c": 3}]
    assert table.values.column_names == ["a", "b", "c"]
