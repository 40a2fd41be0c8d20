"""Several annotators, changes midway, imports and exports."""

import csv
import io
import json
import time

import pytest
from pyarrow import parquet
from python_calamine import CalamineWorkbook

from askance.errors import Conflict, InvalidInput
from support.labelling import blobs, labels_of, one, start, truth, work, wrong

COPIES = b"id,x,y,label\nr1,1,5,\nr2,9,2,\nr3,1,5,\nr4,1,5,\nr5,4,4,a\nr6,4,4,"


def test_exact_copies_share_one_query(client):
    session = start(client, COPIES)
    asked = work(client, session, decide=lambda query: "b" if query.values["x"] == 1 else "c")
    assert sorted(query.row_id for query in asked) == ["r1", "r2"]
    labels = labels_of(client, session)
    assert [(label.label, label.source) for label in labels.values()] == [
        *[("b", "answer"), ("c", "answer"), ("b", "copy"), ("b", "copy")],
        *[("a", "initial"), ("a", "copy")],
    ]
    client.queries.undo(next(query.id for query in asked if query.row_id == "r1"))
    assert set(labels_of(client, session)) == {"r2", "r5", "r6"}
    assert client.sessions.progress(session.id).remaining == 3


def test_the_owner_can_have_every_copy_asked(client):
    session = start(client, COPIES, merge_copies=False)
    assert len(work(client, session, decide=lambda _: "b")) == 5


def test_a_batch_is_not_made_of_near_copies_on_the_boundary(client):
    twins = "".join(f"\nt{n},{1.5 + n / 1e4},0,a" for n in range(30)).encode()
    initial = [f"r{9000 - row}" for row in range(30)]
    session = start(client, blobs(120) + twins, model="auto", initial=initial)
    batch = client.queries.next(session.id, "ann", count=8).queries
    assert sum(query.row_id.startswith("t") for query in batch) <= 2


def test_overlap_gives_each_row_to_that_many_annotators(client):
    session = start(client, blobs(12), initial=6, overlap=2)
    first = work(client, session, annotator="one")
    disputed = first[0].row_id
    second = work(
        client,
        session,
        annotator="two",
        decide=lambda q: (wrong if q.row_id == disputed else truth)(q),
    )
    assert len(first) == 6 and {q.row_id for q in first} == {q.row_id for q in second}
    assert client.queries.next(session.id, "three").reason == "pool_empty"
    agreement = client.labels.agreement(session.id)
    assert (agreement.rows, agreement.agreement) == (6, pytest.approx(5 / 6))
    (conflict,) = client.labels.conflicts(session.id)
    assert (conflict.row_id, conflict.label) == (disputed, truth(first[0]))
    settled = client.labels.settle(session.id, disputed, wrong(first[0]))
    assert settled == labels_of(client, session)[disputed]
    assert (settled.label, settled.source) == (wrong(first[0]), "settled")
    assert not list(client.labels.conflicts(session.id))


def test_a_row_has_no_more_leases_than_its_overlap(client):
    session = start(client, overlap=2)
    rows = [one(client, session, name).row_id for name in "uvwx"]
    assert rows[0] == rows[1] != rows[2] == rows[3]


def test_one_annotator_alone_gets_a_report_that_claims_nothing(client):
    session = start(client, guard=True)
    work(client, session, 2)
    (report,) = client.guard.annotators(session.id)
    assert (report.answers, report.verdict) == (2, "too_little_evidence")
    assert client.labels.agreement(session.id).alpha is None


@pytest.mark.parametrize("model", ["knn", "auto"])
@pytest.mark.parametrize("labelled", [None, 3])
def test_rows_added_to_an_exhausted_session_are_asked_at_once(client, model, labelled):
    session = start(client, blobs(12, labelled=labelled), model=model)
    work(client, session)
    before = client.results.curve(session.id).points
    more = blobs(4, labelled=0, seed=1, start=12) + b"\nr1,9,9,d"
    assert client.datasets.add_rows(session.dataset_id, more).rows == 17
    assert client.sessions.get(session.id).classes == ["a", "b", "c", "d"]
    asked = {query.row_id for query in work(client, session)}
    assert asked - {"r1"} == {"r8988", "r8987", "r8986", "r8985"}
    assert len(labels_of(client, session)) == 17
    assert client.results.curve(session.id).points[: len(before[:-1])] == before[:-1]


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_a_class_can_be_renamed_and_added_midway(client, model):
    session = start(client, model=model, holdout=15, definitions={"a": "Near the origin."})
    work(client, session, 5)
    query, before = one(client, session), client.results.curve(session.id).points
    change = {"rename": {"a": "alpha"}, "classes": ["new", "alpha", "b", "c"]}
    changed = client.sessions.change(session.id, **change)
    assert client.sessions.change(session.id, **change) == changed
    assert changed.definitions == {"alpha": "Near the origin."}
    assert client.results.curve(session.id).points[:-1] == before[:-1]
    assert client.queries.answer(query.id, label="a").label == "alpha"
    assert client.queries.answer(one(client, session).id, label="new").label == "new"
    confusion = client.results.confusion(session.id)
    assert confusion.classes == change["classes"] and sum(confusion.matrix[0]) == 0
    assert sum(map(sum, confusion.matrix)) == 15 and confusion.accuracy > 0.5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"classes": ["a", "b"]}, "Add: c"),
        ({"classes": ["a", "b", "c", "a"]}, "twice"),
        ({"rename": {"y": "z"}}, "Cannot rename y"),
    ],
)
def test_a_change_that_would_lose_a_class_is_refused(client, change, cause):
    session = start(client)
    with pytest.raises(InvalidInput, match=cause):
        client.sessions.change(session.id, **change)
    assert client.sessions.get(session.id) == session


def test_imported_labels_train_and_cost_no_budget(client):
    session = start(client, blobs(6, labelled=0), budget=2)
    labels = {"r9000": "a", "r8999": "b"}
    with pytest.raises(InvalidInput, match="zebra"):
        client.labels.add(session.id, labels | {"r8998": "zebra"})
    assert client.labels.add(session.id, labels, annotator="old study").imported == 2
    assert client.labels.add(session.id, labels, annotator="old study").unchanged == 2
    assert labels_of(client, session)["r9000"].source == "imported"
    asked = work(client, session)
    assert len(asked) == 2 and not set(labels) & {query.row_id for query in asked}
    assert client.results.predict(session.id, [asked[0].values])


def test_annotators_get_the_instructions_but_no_ignored_column(client):
    dataset = client.datasets.upload(blobs(), label_column="label", ignore_columns=["y"])
    session = client.sessions.create(dataset.id, instructions="Look twice.")
    guide = client.sessions.guide(session.id)
    assert guide.instructions == "Look twice." and "on purpose" in guide.notice
    assert [c.name for c in guide.columns] == [s.name for s in guide.spreads] == ["x"]
    assert list(one(client, session).values) == ["x"]


def read_xlsx(content):
    book = CalamineWorkbook.from_filelike(content)
    header, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


READERS = {
    "csv": lambda file: list(csv.DictReader(io.TextIOWrapper(file, "utf-8", newline=""))),
    "jsonl": lambda file: [json.loads(line) for line in file],
    "parquet": lambda file: parquet.read_table(file).to_pylist(),
    "xlsx": read_xlsx,
}


@pytest.mark.parametrize("format", READERS)
def test_the_export_has_every_row_with_its_label_and_prediction(client, format):
    session = start(client, blobs(20).replace(b"id,x,y", b"id,x,source"), initial=6)
    (query,) = work(client, session, 1, decide=wrong)
    rows = READERS[format](io.BytesIO(client.labels.export(session.id, format)))
    assert list(rows[0])[:9] == [
        *["id", "x", "source", "label", "askance_source", "annotator", "suspect"],
        *["prediction", "confidence"],
    ]
    assert len(rows) == 20 and sum(row["askance_source"] != "file" for row in rows) == 7
    answered = next(row for row in rows if row["id"] == query.row_id)
    assert (answered["label"], answered["annotator"]) == (wrong(query), "ann")
    values = [row.values for row in client.datasets.rows(session.dataset_id)]
    predictions = client.results.predict(session.id, values)
    assert [row["prediction"] for row in rows] == [p.label for p in predictions]


def test_a_name_never_becomes_a_formula(client, http):
    session = start(client)
    work(client, session, 1, annotator="=1+1")
    text = http.get(f"/sessions/{session.id}/labels", params={"format": "csv"}).text
    (name,) = {row["annotator"] for row in csv.DictReader(io.StringIO(text))} - {""}
    assert name.endswith("=1+1") and not name.startswith("=")


def test_one_person_cannot_fill_both_places_of_an_overlap(client):
    session = start(client, blobs(7), initial=6, overlap=2, lease_seconds=0.01)
    first = one(client, session)
    time.sleep(0.02)
    client.queries.answer(one(client, session, "passer-by").id, skip=True)
    second = one(client, session)
    assert first.id != second.id
    for query in (first, second):
        client.queries.answer(query.id, label="a")
    assert one(client, session, "other").row_id == first.row_id


def test_remaining_moves_alike_on_checks_and_on_second_opinions(client):
    session = start(client, blobs(120), initial=30, overlap=2, guard=True)
    work(client, session, 40, "first")
    counts = set()
    for _ in range(25):
        work(client, session, 1, "second")
        counts.add(client.queries.next(session.id, "second").remaining)
    assert list(client.guard.annotators(session.id))[1].checks and len(counts) == 1


def test_an_export_uploaded_again_shows_and_learns_only_its_own_columns(client):
    session = start(client, blobs().replace(b"id,x,y", b"id,x,source"))
    work(client, session, 5)
    dataset = client.datasets.upload(client.labels.export(session.id), label_column="label")
    assert [column.name for column in dataset.columns if column.use != "ignore"] == ["x", "source"]


def test_a_column_that_marks_the_labelled_rows_is_hidden(client):
    header, *lines = blobs(30, labelled=9).decode().split("\n")
    rows = [f"{line},{'' if line.endswith(',') else 'yes'}" for line in lines]
    session = start(client, "\n".join([f"{header},reviewed", *rows]).encode())
    assert list(one(client, session).values) == ["x", "y"]


def test_added_rows_with_a_name_that_stood_for_two_classes_are_refused(client):
    session = start(client, blobs(labelled=9))
    client.sessions.change(session.id, rename={"a": "old"}, classes=["old", "a", "b", "c"])
    with pytest.raises(Conflict, match="two classes"):
        client.datasets.add_rows(session.dataset_id, blobs(1, start=60))
