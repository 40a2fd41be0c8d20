"""An export holds every cell that was uploaded, as typed, and reads back as it was."""

import gzip
from codecs import BOM_UTF8
from datetime import date

import pyarrow as pa
import pytest

from support.files import cells, csv, export, labels, parquet, records, upload
from support.fixture import FOLDER
from support.labelling import blobs, start, work, wrong
from support.servers import client_of, thread_server

FORMATS = ["csv", "xlsx", "jsonl", "parquet"]
TYPED = {
    "price": ["$1,200.50", "$3.00", "-$4.10"],
    "dose": ["1.50", "n/a", "2e3"],
    "serial": ["12345678901234567890", "7", "9007199254740993"],
    "seen": ["31/01/2024", "1 Feb 2024", "2024-02-02T10:00:00+02:00"],
    "town": ["Köln", "KÖLN ", "Köln"],
    "paid": ["TRUE", "False", "true"],
    "place": ["[51.50735123, -0.12775829]", "[48.8566140, 2.35]", ""],
    "weight": ["70", "heavy", "0.30000000000000004"],
}


def typed_table():
    rows = [[f'"{cell}"' for cell in row] for row in zip(*TYPED.values(), strict=True)]
    return csv(",".join(TYPED), rows)


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize("format", FORMATS)
def test_a_fully_labelled_file_keeps_its_labels(client, format):
    session = start(client, blobs(30))
    answered = work(client, session, 4, decide=wrong)
    client.sessions.change(session.id, rename={"a": "first"})
    rows = {row["id"]: row for row in records(client.labels.export(session.id, format), format)}
    assert column(rows.values(), "original_label") == ["a", "b", "c"] * 10
    for query in answered:
        row = rows.pop(query.row_id)
        assert (row["label"], row["source"]) == (wrong(query).replace("a", "first"), "answer")
    assert set(column(rows.values(), "source")) == {"initial", "file"}
    assert all(r["label"] == r["original_label"].replace("a", "first") for r in rows.values())


def test_the_original_labels_are_as_typed(client):
    typed = ["Late", "late ", "['wet']", "NaN", "", "late"]
    dataset = upload(client, csv("x,kind", enumerate(typed)), label_column="kind")
    rows = records(export(client, dataset))
    assert column(rows, "original_label") == typed
    assert column(rows, "kind") == ["late", "late", "wet", "", "", "late"]


def test_a_csv_export_has_every_cell_as_typed(client):
    dataset = upload(client, typed_table(), column_types="weight:numeric")
    client.datasets.add_rows(dataset.id, typed_table().replace("heavy", "7.0").encode())
    rows = records(export(client, client.datasets.get(dataset.id)))
    assert {name: column(rows[:3], name) for name in TYPED} == TYPED
    assert column(rows[3:], "weight") == ["70", "7.0", "0.30000000000000004"]
    assert "original_label" not in rows[0]


@pytest.mark.parametrize("format", FORMATS[1:])
def test_other_formats_have_numbers_unless_a_cell_said_more(client, format):
    dataset = upload(client, typed_table(), column_types="weight:numeric")
    rows = records(export(client, dataset, format), format)
    assert all(column(rows, name) == TYPED[name] for name in ("price", "town", "paid"))
    assert column(rows, "dose") == [1.5, "n/a" if format == "xlsx" else None, 2000]
    assert column(rows, "serial")[::2] == TYPED["serial"][::2]
    assert [str(cell) for cell in column(rows, "weight")[1:]] == TYPED["weight"][1:]
    assert rows[0]["seen"] == (date(2024, 1, 31) if format == "xlsx" else "31/01/2024")


@pytest.mark.parametrize(("separator", "mark"), [",.", ";,"])
def test_a_large_file_keeps_the_spelling_of_its_numbers(client, separator, mark):
    rows = [[f"{n / 8:.3f}", str(n % 9), f"{n / 10:.17g}", f"{n / 3:.20f}"] for n in range(3000)]
    late = ["1.50", "007", "NA", "1e-05", "+5", ".5", "5.", "-0", "0.0000001", "9" * 20, ""]
    rows = [[c.replace(".", mark) for c in row] for row in rows + [[c, c, c, "1"] for c in late]]
    table = "".join(separator.join(row) + "\n" for row in [list("abcd"), *rows])
    dataset = upload(client, table)
    assert {column.type for column in dataset.columns} == {"numeric"}
    assert [[row[name] for name in "abcd"] for row in records(export(client, dataset))] == rows


FORMULAS = "text,label\n@shop hello,+ve\n- a list,-ve\n'=typed so,\n=1+1 is café,+ve\n"


def test_a_csv_export_is_safe_in_a_spreadsheet_and_reads_back(client):
    dataset = upload(client, FORMULAS.replace("text", "=text"), label_column="label")
    assert cells(client, dataset)[2] == ["'=typed so"]
    content = export(client, dataset)
    assert content.startswith(BOM_UTF8)
    rows = records(content)
    assert not any(cell[:1] in tuple("=+-@") for row in rows for cell in (*row, *row.values()))
    again = upload(client, content, label_column="label")
    assert (again.columns[0].name, cells(client, again)) == ("=text", cells(client, dataset))
    assert labels(client, again) == labels(client, dataset)


def test_an_export_can_be_added_as_rows(client):
    dataset = upload(client, FORMULAS, label_column="label")
    grown = client.datasets.add_rows(dataset.id, export(client, dataset))
    assert (grown.rows, grown.classes) == (8, dataset.classes)
    assert cells(client, grown)[4:] == cells(client, grown)[:4]


@pytest.mark.parametrize("format", FORMATS)
def test_exports_of_exports_show_only_the_users_columns(client, format):
    own = ["source", "notes", "original_label"]
    rows = [[f"case {n}", n % 3, n % 4, n % 5, ["x", "y", ""][n // 4]] for n in range(12)]
    table = csv(f"case,{','.join(own)},kind", rows)
    first = dataset = upload(client, table, id_column="case", label_column="kind")
    for _ in range(3):
        dataset = upload(client, export(client, dataset, format))
        assert [column.name for column in dataset.columns if column.use != "ignore"] == own
        assert list(client.datasets.rows(dataset.id)) == list(client.datasets.rows(first.id))


def test_an_export_of_the_first_release_reads_back(client):
    dataset = upload(
        client,
        "row_id,notes,label,source,annotator,suspect,prediction,confidence\n"
        "4,'@shop it came late,'+ve,answer,ann,false,'+ve,0.9\n"
        "9,it was wet,,,,,'+ve,0.6\n",
        label_column="label",
    )
    assert [(row.id, row.values, row.label) for row in client.datasets.rows(dataset.id)] == [
        ("4", {"notes": "@shop it came late"}, "+ve"),
        ("9", {"notes": "it was wet"}, None),
    ]


def test_added_vectors_keep_digits_that_the_datasets_type_lacks(client):
    narrow = pa.table({"place": pa.array([[0.1, 0.2]], pa.list_(pa.float32()))})
    dataset = upload(client, parquet(narrow))
    grown = client.datasets.add_rows(dataset.id, b'{"place": [51.50735123, 2]}')
    assert column(records(export(client, grown)), "place") == ["[0.1,0.2]", "[51.50735123,2]"]


def test_what_the_first_release_stored_exports_whole(tmp_path):
    path = tmp_path / "askance.db"
    path.write_bytes(gzip.decompress((FOLDER / "0003.sqlite.gz").read_bytes()))
    with thread_server(f"sqlite:///{path}") as server, client_of(server) as client:
        sessions = list(client.sessions.list())
        assert sessions
        for session in sessions:
            rows = list(client.datasets.rows(session.dataset_id))
            exported = records(client.labels.export(session.id, "jsonl"), "jsonl")
            for row, line in zip(rows, exported, strict=True):
                assert row.values.items() <= line.items()
                assert line.get("original_label") == row.label


@pytest.mark.parametrize("name", ["\x01\x02\x03\x04\x05\x06", "<table>", "[[key]]"])
def test_a_csv_export_is_not_taken_for_another_format(client, name):
    table = parquet(pa.table({name: ["a", "b"], "x": [1.5, 2.5]}))
    again = upload(client, export(client, upload(client, table, id_column=name)))
    assert (again.id_column, cells(client, again)) == (name, [[1.5], [2.5]])


def test_a_label_can_be_sent_back_as_the_csv_export_has_it(client):
    dataset = upload(client, csv("x", [[1], [2], [3], [4]]))
    classes = ["+ve", "-ve", "'-ve"]
    session = client.sessions.create(dataset.id, classes=classes, model="knn", guard=False)
    client.labels.add(session.id, {"1": "+ve"})
    exported = records(client.labels.export(session.id, "csv"))[0]["label"]
    assert exported == "'+ve"
    client.labels.add(session.id, {"2": exported, "3": "'-ve", "4": "''-ve"})
    assert [one.label for one in client.labels.list(session.id)] == ["+ve", "+ve", "'-ve", "'-ve"]
