"""Labelling goes on while a dataset is embedded, and an event says when its sessions switch."""

import threading

import numpy as np
import pytest

from askance.datasets import embedding_jobs
from askance.errors import Conflict, InvalidInput
from askance.pretrained import ImageModel
from support.files import zipped
from support.hub import MODEL, texts
from support.images import COLOURS, colour_of, swatch, swatch_zip
from support.labelling import work
from support.operations import run_sql
from support.receiver import eventually
from support.servers import client_of, thread_server, working
from support.valve import valve_on

READING = {"label_column": "label", "id_column": "id", "column_types": ["text:text"]}
NEW_ROWS = [{"text": "apple oak plum"}, {"text": "red elm"}]
RUNS = "SELECT first_row, embedded_rows FROM parts WHERE embedded_rows > 0 ORDER BY first_row"


@pytest.fixture
def valve(hub, monkeypatch):
    monkeypatch.setattr(embedding_jobs, "SILENCE_SECONDS", 2)
    with valve_on() as running:
        yield running


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path}/askance.db"


def upload(client, table=None):
    return client.datasets.upload(table or texts(), text_model=MODEL, **READING)


def switches(client, session):
    return [
        each.position for each in client.sessions.history(session.id) if each.type == "embedded"
    ]


def test_labelling_goes_on_meanwhile_and_the_switch_is_an_event(valve, database):
    with thread_server(database) as server, working(server), client_of(server) as client:
        dataset = upload(client)
        early = client.sessions.create(dataset.id, model="knn", guard=False, holdout=3)
        assert all(query.suggestion for query in work(client, early, 3))
        interim = client.results.curve(early.id).points
        valve.let_through(2)
        eventually(lambda: client.datasets.get(dataset.id).embedded == 20)
        assert switches(client, early) == []
        valve.let_through()
        assert client.datasets.wait(dataset.id).embedded == 30 == valve.rows
        assert len(switches(client, early)) == 1
        late = client.sessions.create(dataset.id, model="knn", guard=False, holdout=3)
        assert switches(client, late) == []
        work(client, early, 3)
        curve = client.results.curve(early.id)
        assert curve.points[:3] == interim[:3]
    run_sql(database, "DELETE FROM points")
    with thread_server(database) as server, client_of(server) as client:
        assert client.results.curve(early.id) == curve


def test_what_is_taken_out_does_not_depend_on_timing_even_with_no_worker(valve, sqlite):
    valve.let_through()
    with thread_server(sqlite) as server, client_of(server) as client:
        dataset = upload(client)
        early, paper = (client.sessions.create(dataset.id, preset=p) for p in (None, "paper"))
        assert client.datasets.get(dataset.id).embedded == 0
        taken = client.labels.export(early.id), client.results.predict(early.id, NEW_ROWS)
        late = client.sessions.create(dataset.id)
        assert (client.labels.export(late.id), client.results.predict(late.id, NEW_ROWS)) == taken
        assert [len(switches(client, each)) for each in (early, paper, late)] == [1, 0, 0]


def test_only_what_is_not_stored_is_embedded_after_a_crash_or_an_append(valve, sqlite):
    with thread_server(sqlite) as server, working(server), client_of(server) as client:
        valve.let_through()
        dataset = client.datasets.wait(upload(client).id)
        session = client.sessions.create(dataset.id, guard=False)
        client.datasets.add_rows(dataset.id, texts(25, start=30))
        assert client.datasets.wait(dataset.id).embedded == 55 == valve.rows
        assert len(switches(client, session)) == 1
        assert len(work(client, session, 1)) == 1
    stored = run_sql(sqlite, RUNS)
    # As a worker leaves it that is killed in its fifth run.
    run_sql(sqlite, "DELETE FROM parts WHERE embedded_rows > 0 AND first_row >= 40")
    run_sql(sqlite, "UPDATE datasets SET embedded = 40, embedding_lease = 'silent'")
    with thread_server(sqlite) as server, working(server):
        eventually(lambda: run_sql(sqlite, RUNS) == stored)
    assert valve.rows == 55 + 15


def test_a_failure_is_shown_and_tried_again_and_labels_still_get_out(valve, sqlite, monkeypatch):
    monkeypatch.setattr(embedding_jobs, "FIRST_RETRY_SECONDS", 0.1)
    monkeypatch.setattr(embedding_jobs, "LONGEST_RETRY_SECONDS", 0.1)
    valve.failure = InvalidInput("The Hub is away.")
    valve.let_through()
    with thread_server(sqlite) as server, client_of(server) as client:
        dataset = upload(client)
        session = client.sessions.create(dataset.id, guard=False)
        with pytest.raises(Conflict, match="Hub is away"):
            client.datasets.wait(dataset.id)
        assert len(work(client, session, 2)) == 2
        assert len(client.labels.export(session.id).splitlines()) == 31
        valve.failure = None
        eventually(lambda: client.datasets.get(dataset.id).embedded == 30)
        assert client.datasets.get(dataset.id).embedding_error is None


@pytest.mark.slow
def test_a_study_runs_on_the_embeddings(valve, sqlite):
    labelled = texts(12)
    with thread_server(sqlite) as server, working(server), client_of(server) as client:
        dataset = upload(client, labelled)
        settings = {"seeds": 1, "oracles": ["ideal"], "session": {"model": "knn", "initial": 3}}
        study = client.studies.create(dataset.id, **settings)
        eventually(lambda: list(client.sessions.list(study_id=study.id)))
        (run,) = client.sessions.list(study_id=study.id)
        assert run.answers == 0
        valve.let_through()
        client.studies.wait(study.id)
        assert switches(client, run) == []


def test_a_clone_has_every_cell_and_image_and_outlives_its_original(hub, database):
    def zip_of(start):
        lines = [f"{n}.png,apple oak {n},{n}.50,{'ab'[n % 2]}" for n in range(start, start + 4)]
        files = {f"{n}.png": swatch("red", n % 6) for n in range(start, start + 4)}
        return zipped(files | {"t.csv": "\n".join(["file,text,price,label", *lines]).encode()})

    def exported(dataset):
        session = client.sessions.create(dataset.id, model="knn", initial=0)
        return client.labels.export(session.id)

    with thread_server(database) as server, client_of(server) as client:
        plain = client.datasets.upload(zip_of(0), column_types=["text:text"])
        plain = client.datasets.add_rows(plain.id, zip_of(4))
        rows, table = list(client.datasets.rows(plain.id)), exported(plain)
        clone = client.datasets.clone(plain.id, text_model=MODEL)
        client.datasets.delete(plain.id, force=True)
        assert (clone.embedded, clone.columns) == (8, plain.columns)
        assert (list(client.datasets.rows(clone.id)), exported(clone)) == (rows, table)
        assert {colour_of(client.datasets.image(row.values["file"])) for row in rows} == {"red"}


def test_images_get_no_suggestion_until_they_are_embedded(sqlite, monkeypatch):
    """A stand-in for the encoder gives each image's colour."""
    ready = threading.Event()

    def colours(_, files, background=False):
        assert ready.wait(60)
        return np.eye(3, dtype=np.float32)[[list(COLOURS).index(colour_of(x)) for x in files]]

    monkeypatch.setattr(ImageModel, "latest", lambda name: ImageModel(name, "commit"))
    monkeypatch.setattr(ImageModel, "embed", colours)
    with thread_server(sqlite) as server, working(server), client_of(server) as client:
        with pytest.raises(InvalidInput, match="came in a zip"):
            client.datasets.upload(texts(), image_model="tests/colours")
        dataset = client.datasets.upload(swatch_zip(), image_model="tests/colours")
        assert "no suggestions" not in " ".join(dataset.notes)
        session = client.sessions.create(dataset.id, guard=False, blind_share=0)
        assert client.queries.next(session.id, "ann").queries[0].suggestion is None
        assert "still being embedded" in client.results.curve(session.id).note
        ready.set()
        client.datasets.wait(dataset.id)
        (query,) = client.queries.next(session.id, "bob").queries
        assert query.suggestion == colour_of(client.datasets.image(query.values["image"]))
