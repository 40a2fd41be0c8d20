"""A text model is pinned and its embeddings are stored, against a hub on loopback."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from askance.errors import InvalidInput
from askance.store import Store
from askance.store.backup import back_up, restore
from support.databases import KINDS
from support.hub import MODEL, running_hub, texts
from support.labelling import work
from support.operations import run_sql
from support.servers import client_of, http_of, thread_server

SLOW, POSTGRES = pytest.mark.slow, KINDS[1]
READING = {"label_column": "label", "id_column": "id", "column_types": ["text:text"]}
NEW_ROWS = [{"text": "apple oak plum"}, {"text": "red elm"}, {"text": None}]
EMBEDDED = "SELECT first_row, embedded_rows FROM parts WHERE embedded_rows > 0 ORDER BY first_row"


@pytest.fixture
def hub():
    with running_hub() as running:
        yield running


@pytest.fixture
def replica(serve, hub, tmp_path, monkeypatch):
    """Start a server with the named cache of models, as `replica(database, "home")`."""
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_CACHE"):
        monkeypatch.delenv(name, raising=False)

    def start(database, home):
        (tmp_path / home).mkdir(exist_ok=True)
        return serve(database, "--no-worker", **hub.environment(tmp_path / home))

    return start


@pytest.fixture
def no_model(monkeypatch):
    """Servers in the test's own process can neither fetch a model nor run one."""
    for library in ("huggingface_hub", "onnxruntime"):
        monkeypatch.setitem(sys.modules, library, None)


def export(server, session):
    with http_of(server) as http:
        return http.get(f"/sessions/{session.id}/export?format=csv").raise_for_status().content


def test_a_change_upstream_changes_no_dataset_and_nothing_reports_on_its_use(
    replica, hub, tmp_path
):
    database, first = f"sqlite:///{tmp_path}/askance.db", hub.main
    with client_of(replica(database, "one")) as client:
        dataset = client.datasets.upload(texts(), text_model=MODEL, **READING)
        session = client.sessions.create(dataset.id, model="logistic", guard=False)
        predictions = client.results.predict(session.id, NEW_ROWS)
    hub.publish()
    with client_of(replica(database, "two")) as client:
        assert client.results.predict(session.id, NEW_ROWS) == predictions
        assert client.datasets.add_rows(dataset.id, texts(9, start=30)).text_model_revision == first
        assert run_sql(database, EMBEDDED) == [(0, 30), (30, 9)]
        assert not any(hub.main in path for path in hub.paths)
        later = client.datasets.upload(texts(), text_model=MODEL, **READING)
        assert later.text_model_revision == hub.main
        with pytest.raises(InvalidInput, match='"tests/absent" could not be loaded'):
            client.datasets.upload(texts(), text_model="tests/absent", **READING)
    assert [path for path in hub.paths if "/tests/" not in path] == []
    # ONNX Runtime's telemetry begins by writing a device id into the home folder.
    assert [each.name for each in (tmp_path / "two").iterdir()] == ["huggingface"]


@pytest.mark.parametrize("database", [pytest.param("sqlite", marks=SLOW), POSTGRES], indirect=True)
def test_a_restored_dataset_needs_no_model_until_rows_are_added(
    replica, database, tmp_path, no_model
):
    first = replica(f"sqlite:///{tmp_path}/first.db", "home")
    with client_of(first) as client:
        dataset = client.datasets.upload(texts(), text_model=MODEL, **READING)
        session = client.sessions.create(dataset.id, guard=False)
        work(client, session, 3)
        client.datasets.add_rows(dataset.id, texts(9, start=30))
        work(client, session, 3)
    with closing(Store(first.database)) as source, closing(Store(database)) as target:
        back_up(source, tmp_path / "backup.db")
        restore(target, tmp_path / "backup.db")
    with thread_server(database) as server, client_of(server) as client:
        assert export(server, session) == export(first, session)
        assert len(work(client, session, 3)) == 3
        with pytest.raises(InvalidInput, match=r"\[embeddings\]"):
            client.datasets.add_rows(dataset.id, texts(9, start=39))
        assert client.datasets.get(dataset.id).rows == 39
        client.datasets.delete(dataset.id, force=True)
    assert run_sql(database, "SELECT 1 FROM parts UNION SELECT 1 FROM chunks") == []


@pytest.mark.parametrize(
    ("database", "homes"),
    [("sqlite", ["one"]), pytest.param("postgres", ["one", "two"], marks=[SLOW, *POSTGRES.marks])],
    indirect=["database"],
)
def test_a_dataset_with_no_revision_keeps_the_cached_one_from_its_first_use_on(
    replica, hub, database, homes, tmp_path, no_model
):
    """Schema 0003 stored the model's name and nothing else."""
    first, cached = replica(database, "one"), hub.main
    with client_of(first) as client:
        dataset = client.datasets.upload(texts(), text_model=MODEL, **READING)
        session = client.sessions.create(dataset.id, guard=False)
        work(client, session, 3)
    before = export(first, session)
    first.kill()
    unpinned = "text_model_revision = NULL, text_model_usage = NULL, embedded = 0"
    run_sql(database, f"UPDATE datasets SET {unpinned}")
    run_sql(database, "DELETE FROM parts WHERE embedded_column IS NOT NULL")
    shutil.copytree(tmp_path / "one", tmp_path / "two", symlinks=True)
    hub.publish()
    with ThreadPoolExecutor(2) as threads:
        replicas = list(threads.map(lambda home: replica(database, home), homes))
        assert set(threads.map(lambda each: export(each, session), replicas)) == {before}
    assert run_sql(database, EMBEDDED) == [(0, 30)]
    with thread_server(database) as server, client_of(server) as client:
        assert client.datasets.get(dataset.id).text_model_revision == cached
        assert export(server, session) == before
