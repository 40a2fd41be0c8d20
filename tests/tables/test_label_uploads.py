"""What counts as a label, and what the upload says about what can be learned."""

import json

import pyarrow as pa
import pytest

from askance.errors import InvalidInput
from support.files import cells, csv, jsonl, labels, parquet, upload


def labelled(given):
    return csv("x,label", [[n * n, f'"{label}"'] for n, label in enumerate(given)])


LISTS = {
    "json": jsonl(["x", "label"], [[5, ["late"]], [3, ["wet"]], [9, []]]),
    "parquet": parquet(pa.table({"x": [5, 3, 9], "label": [["late"], ["wet"], []]})),
    "python": labelled(["['late']", "['wet', 'wet']", "[]"]),
    "mixed": jsonl(["x", "label"], [[5, "late"], [3, ["wet"]], [9, [None]]]),
}


@pytest.mark.parametrize("name", LISTS)
def test_a_list_of_one_label_is_that_label(client, name):
    dataset = upload(client, LISTS[name], label_column="label")
    assert labels(client, dataset) == ["late", "wet", None]


def test_a_list_of_one_number_is_that_number(client):
    table = jsonl(["x", "label"], [[5, [1]], [3, [0.1]], [9, []]])
    assert labels(client, upload(client, table, label_column="label")) == ["1", "0.1", None]


@pytest.mark.parametrize("two", ["['late', 'wet']", "['late' 'wet']", "[1, 2]"])
def test_two_labels_in_a_list_are_refused(client, two):
    with pytest.raises(InvalidInput, match="line 3, which is more than one label"):
        upload(client, labelled(["[]", two]), label_column="label")


@pytest.mark.parametrize(
    ("classes", "gaps"),
    [
        (["0", "1"], ["NA", "n/a", "None", ".", "?", "NaN"]),
        (["TRUE", "FALSE"], ["NA"]),
        (["late", "wet"], ["nan", "NULL", "<NA>", "#N/A", "\\N", "?", "-", "unlabeled"]),
        ([], ["NA"]),
    ],
)
def test_spellings_of_no_label(client, classes, gaps):
    dataset = upload(client, labelled(classes + gaps), label_column="label")
    assert labels(client, dataset) == classes + [None] * len(gaps)
    exact = upload(client, labelled(classes + gaps), label_column="label", exact_labels=True)
    assert labels(client, exact) == classes + gaps


@pytest.mark.parametrize("word", ["NA", "none"])
def test_among_words_such_a_word_is_a_class_with_a_note(client, word):
    dataset = upload(client, labelled(["EU", word]), label_column="label")
    assert dataset.labelled == 2
    assert f'Read "{word}" in "label" as a class' in dataset.notes[0]
    assert client.datasets.add_rows(dataset.id, labelled([word]).encode()).labelled == 3


@pytest.mark.parametrize("classes", [["+", "-"], ["[0,10]", "(10,20]"], ["-1", "1"]])
def test_signs_and_intervals_are_classes(client, classes):
    assert labels(client, upload(client, labelled(classes), label_column="label")) == classes


def task(number, text, *answers, **fields):
    result = {"from_name": "topic", "to_name": "text", "type": "choices"}
    annotations = [{"result": [result | {"value": {"choices": a}}], **fields} for a in answers]
    return {"id": number, "data": {"text": text}, "annotations": annotations, "predictions": []}


@pytest.mark.parametrize("options", [{}, {"label_column": "topic"}])
def test_a_label_studio_export(client, options):
    tasks = [
        task(11, "The lamp came late.", ["late"], ["late"]),
        task(12, "The rug was soaked.", ["wet"], was_cancelled=True),
        task(13, "A late, wet box.", ["wet"], ["late"]),
        task(14, "Nobody came."),
    ]
    dataset = upload(client, json.dumps(tasks, indent=1), **options)
    assert [row.id for row in client.datasets.rows(dataset.id)] == ["11", "12", "13", "14"]
    assert cells(client, dataset) == [[one["data"]["text"]] for one in tasks]
    assert labels(client, dataset) == ["late", None, None, None]


def test_a_flat_label_studio_export_shows_only_the_tasks(client):
    header = "annotation_id,annotator,created_at,id,lead_time,text,topic,updated_at"
    table = csv(header, [[5, 1, "2025-01-02", 11, 3.5, "It came late", "late", "2025-01-02"]])
    assert cells(client, upload(client, table, label_column="topic")) == [["It came late"]]


@pytest.mark.parametrize("rows", [3, 40])
@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("file", "call_{:04}.wav"),
        ("file", "Interview {} (final).mp3"),
        ("source", "https://example.org/calls?id={}"),
        ("photo", "https://example.org/{}.png"),
        ("sample_id", "S-{}"),
    ],
)
def test_names_and_links_are_never_learned_from(client, name, pattern, rows):
    table = csv(f"{name},label", [[pattern.format(n), "ab"[n % 2]] for n in range(rows)])
    dataset = upload(client, table, label_column="label")
    assert [column.use for column in dataset.columns] == ["show"]
    said = " ".join(dataset.notes)
    assert "no suggestions" in said and "learn_columns" not in said


def test_beside_images_a_restated_label_stays_hidden(client):
    rows = [[f"{n}.png", *[["cat", "dog"][n % 2]] * 2] for n in range(40)]
    dataset = upload(client, csv("photo,folder,label", rows), label_column="label")
    assert [column.use for column in dataset.columns] == ["show", "ignore"]


def test_a_fully_labelled_file_is_said_to_be_practice(client):
    notes = upload(client, labelled(["a", "b"]), label_column="label").notes
    assert "hide most of those labels and ask for them again, as practice" in notes[-1]
    assert not upload(client, labelled(["a", "b", ""]), label_column="label").notes
