"""What a task shows, and what the bridge does when either side says no."""

import base64
import json
from datetime import timedelta
from types import SimpleNamespace
from xml.etree import ElementTree

import httpx
import pytest

from askance.integrations.label_studio import Bridge, LabelStudio
from support.files import csv, zipped
from support.images import COLOURS, colour_of, swatch, swatches
from support.label_studio import LEGACY_TOKEN, USERS, FakeLabelStudio, cells, suggestion, wide_table
from support.labelling import blobs, labels_of, start

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


@pytest.fixture
def fake():
    return FakeLabelStudio()


def connect(client, fake, session):
    studio = LabelStudio("http://label-studio.invalid", LEGACY_TOKEN, fake)
    bridge = Bridge(client, studio, session.id, 4)
    bridge.sync()
    return bridge


def test_a_task_shows_all_of_a_wide_row_in_the_files_order(client, fake):
    names, table = wide_table()
    project = fake.projects[connect(client, fake, start(client, table)).project]
    tags = ElementTree.fromstring(project["label_config"])
    assert [tag.tag for tag in tags if tag.get("value") == "$row"] == ["Text"]
    for task in fake.waiting():
        values = client.queries.get(task["meta"]["askance_query"]).values
        assert list(cells(task).items()) == [(name, str(values[name])) for name in names]


def test_a_project_with_a_table_tag_is_brought_up_to_date(client, fake):
    session = start(client, wide_table()[1])
    project = fake.projects[connect(client, fake, session).project]
    config = project["label_config"].replace("<View>", '<View><Header value="Their own"/>')
    project["label_config"] = config.replace('<Text name="row"', '<Table name="row"')
    shown = [task["data"]["row"] for task in fake.waiting()]
    for task in fake.waiting()[1:]:
        task["data"]["row"] = dict(sorted(cells(task).items()))
    connect(client, fake, session)
    assert project["label_config"] == config
    assert [task["data"]["row"] for task in fake.waiting()] == shown


def with_sample_ids(labelled):
    """A table whose first rows have labels, with a second id beside its own."""
    header, *rows = blobs(200, labelled=labelled).decode().splitlines()
    return "\n".join(
        [f"sample_id,{header}", *(f"S-{n},{row}" for n, row in enumerate(rows))]
    ).encode()


def test_a_task_holds_no_id_that_gives_checks_away(client, fake):
    session = start(client, with_sample_ids(labelled=60), guard=True)
    connect(client, fake, session)
    for task in fake.waiting():
        query = client.queries.get(task["meta"]["askance_query"])
        assert query.values["sample_id"] not in json.dumps(task)
        assert query.row_id not in json.dumps(task)
        assert list(cells(task)) == ["x", "y"]


def test_an_id_leaves_new_tasks_once_an_import_makes_it_tell(client, fake):
    session = start(client, with_sample_ids(labelled=0), guard=True)
    bridge = connect(client, fake, session)
    assert {tuple(cells(task)) for task in fake.waiting()} == {("sample_id", "x", "y")}
    client.labels.add(session.id, {f"r{9000 - n}": "abc"[n % 3] for n in range(60)}, trusted=True)
    for task in fake.waiting():
        fake.annotate(task, 1, "a")
    bridge.sync()
    assert {tuple(cells(task)) for task in fake.waiting()} == {("x", "y")}


def test_a_held_persons_edit_and_deletion_are_refused_once_and_hold_nothing_up(
    client, fake, caplog, monkeypatch
):
    session = start(client, blobs(labelled=0), guard=True)
    bridge = connect(client, fake, session)
    edited, deleted, *_ = fake.waiting()
    first, second = (fake.annotate(task, 1, "a") for task in (edited, deleted))
    bridge.sync()
    client.guard.hold(session.id, USERS[1])
    fake.save(edited, first, 1, "b")
    fake.delete(deleted, second)
    fake.annotate(fake.waiting()[-1], 2, "c")
    # Both tasks stay in every look, however far the clock of the stand-in moves.
    monkeypatch.setattr("askance.integrations.label_studio.bridge.COMMIT_LAG", timedelta(days=1))
    for _ in range(3):
        bridge.sync()
    told = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert len(told) == 2
    assert "deleted annotation stands" in told[0] and "was not stored" in told[1]
    labels = sorted((each.annotator, each.label) for each in labels_of(client, session).values())
    assert labels == [(USERS[1], "a"), (USERS[1], "a"), (USERS[2], "c")]
    client.guard.release(session.id, USERS[1])
    fake.save(edited, first, 1, "b")
    bridge.sync()
    assert client.queries.get(edited["meta"]["askance_query"]).label == "b"


@pytest.mark.parametrize("status", [429, 503])
def test_the_bridge_waits_as_long_as_label_studio_asks(client, fake, status):
    bridge, pauses = connect(client, fake, start(client)), []
    fake.refusal = httpx.Response(status, headers={"Retry-After": "120"})
    bridge.run(SimpleNamespace(is_set=lambda: bool(pauses), wait=pauses.append))
    assert pauses == [120]


def test_a_task_holds_its_stored_image_and_not_its_path(client, fake):
    files = {f"{colour}/{n}.tif": swatch(colour, n, "TIFF") for colour in COLOURS for n in range(2)}
    dataset = client.datasets.upload(zipped(files), ignore_columns=["label"])
    connect(client, fake, client.sessions.create(dataset.id, classes=["a", "b"]))
    rows = {row.id: row.files["image"] for row in client.datasets.rows(dataset.id)}
    assert len(fake.waiting()) == 4
    for task in fake.waiting():
        kind, image = task["data"].pop("value_0").split(",")
        path = rows[client.queries.get(task["meta"]["askance_query"]).row_id]
        assert kind == "data:image/jpeg;base64"
        assert path.startswith(colour_of(base64.b64decode(image))) and path not in json.dumps(task)


def test_another_models_suggestion_is_a_tasks_prediction_and_not_among_its_cells(client, fake):
    files = swatches(0, 4)
    lines = [(path, n / 8, path.split("_")[0], 0.9) for n, path in enumerate(files)]
    table = csv("file,size,guess,sure", lines)
    roles = {"suggestion_column": "guess", "confidence_column": "sure"}
    dataset = client.datasets.upload(zipped(files | {"list.csv": table}), **roles)
    connect(client, fake, client.sessions.create(dataset.id, classes=[*COLOURS], guard=False))
    suggested = [task for task in fake.waiting() if task["predictions"]]
    assert suggested and {tuple(cells(task)) for task in fake.waiting()} == {("size",)}
    for task in suggested:
        image = base64.b64decode(task["data"]["value_0"].partition(",")[2])
        assert suggestion(task) == colour_of(image)
