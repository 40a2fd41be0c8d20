import stat
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from askance.errors import AskanceError, Conflict, InvalidInput
from askance.store import Store, datasets
from askance.store.backup import back_up, restore
from askance.store.migrate import migrate, revisions, upgrade
from support.databases import KINDS, fresh_database
from support.labelling import blobs, start, work
from support.operations import askance, everything, run_sql
from support.receiver import eventually
from support.servers import client_of, http_of, thread_server


def run(job, database, path):
    with closing(Store(database)) as store:
        return job(store, path)


@pytest.fixture(params=KINDS)
def target(request, tmp_path):
    with fresh_database(request.param, tmp_path / "target") as url:
        yield url


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    with thread_server(f"sqlite:///{folder}/askance.db") as server, client_of(server) as client:
        work(client, start(client), 5)
        back_up(server.service.store, folder / "backup.db")
    return folder / "backup.db"


def test_a_restore_shows_the_same_and_goes_on_alike(database, target, tmp_path, monkeypatch):
    monkeypatch.setenv("PGTZ", "Asia/Kolkata")
    with thread_server(database) as server, client_of(server) as client, http_of(server) as http:
        session = start(client, guard=True, instructions="Größe \U0001f9ec")
        invited = client.keys.invite(session.id, "ann")
        work(client, session, 12)
        before = everything(http)
        assert run(back_up, database, tmp_path / "backup.db") == (1, 1, 12)
        later = [query.row_id for query in work(client, session, 5)]
    assert run(restore, target, tmp_path / "backup.db") == (1, 1, 12)
    with thread_server(target) as server, http_of(server) as http:
        assert everything(http) == before
        with client_of(server, invited.key) as client:
            assert [query.row_id for query in work(client, session, 5)] == later


@pytest.mark.parametrize(
    "database",
    ["sqlite", pytest.param("postgres", marks=[pytest.mark.slow, *KINDS[1].marks])],
    indirect=True,
)
def test_the_commands_back_up_one_moment_of_a_busy_service(database, tmp_path):
    path, done = tmp_path / "backup.db", threading.Event()
    with thread_server(database) as server, client_of(server) as client:
        session = start(client, blobs(20_000))

        def annotate():
            while not done.wait(0.005):
                work(client, session, 1)

        with ThreadPoolExecutor() as threads:
            working = threads.submit(annotate)
            result = askance("backup", path, "--database", database)
            done.set()
            working.result()
        history = list(client.sessions.history(session.id))
    assert "1 dataset, 1 session" in result.stdout, result.stderr
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    target = f"sqlite:///{tmp_path}/restored.db"
    assert "1 dataset, 1 session" in askance("restore", path, "--database", target).stdout
    with thread_server(target) as server, client_of(server) as client:
        position = client.sessions.get(session.id).position
        assert position > 0
        assert list(client.sessions.history(session.id)) == history[: position + 1]


def test_restore_refuses_data_but_not_a_server_that_was_only_started(saved, target):
    with thread_server(target) as server, client_of(server) as client:
        client.keys.create_owner()
        run(restore, target, saved)
        assert len(list(client.sessions.list())) == 1
        with pytest.raises(Conflict, match="already has datasets"):
            run(restore, target, saved)


def test_a_backup_leaves_an_earlier_schema_alone_and_a_restore_migrates_it(database, tmp_path):
    path, target = tmp_path / "backup.db", f"sqlite:///{tmp_path}/restored.db"
    with closing(Store(database)) as store, store.write() as db:
        upgrade(db, revisions()[0])
    run_sql(database, "INSERT INTO claims VALUES ('a', 'b', 'c')")
    run(back_up, database, path)
    content = path.read_bytes()
    run(restore, target, path)
    assert path.read_bytes() == content
    assert run_sql(database, "SELECT * FROM alembic_version") == [(revisions()[0],)]
    assert run_sql(target, "SELECT * FROM claims, alembic_version") == [(*"abc", revisions()[-1])]


def test_memory_does_not_grow_with_the_data(database, tmp_path):
    with closing(Store(database)) as store:
        migrate(store)
        datasets.fill_part(store, datasets.begin_part(store), [bytes(2**20)] * 30)
        tracemalloc.start()
        try:
            back_up(store, tmp_path / "backup.db")
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < (tmp_path / "backup.db").stat().st_size / 3


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"x,label\n" * 100, "not a database"),
        (lambda whole: b"", "no Askance tables"),
        (lambda whole: whole[: len(whole) // 2], "malformed"),
        (lambda whole: whole.replace(revisions()[-1].encode(), b"9999"), "Upgrade Askance"),
    ],
)
def test_a_bad_backup_is_refused(saved, spoil, cause, tmp_path):
    (tmp_path / "bad.db").write_bytes(spoil(saved.read_bytes()))
    with pytest.raises(AskanceError, match=cause):
        run(restore, f"sqlite:///{tmp_path}/askance.db", tmp_path / "bad.db")


def test_a_backup_that_cannot_be_made_leaves_no_file(saved, tmp_path):
    source = f"sqlite:///{saved.parent}/askance.db"
    with pytest.raises(Conflict, match="overwrites nothing"):
        run(back_up, source, saved)
    with pytest.raises(InvalidInput, match="No such file or directory"):
        run(back_up, source, tmp_path / "missing" / "backup.db")
    typo = askance("backup", tmp_path / "backup.db", "--database", f"sqlite:///{tmp_path}/typo.db")
    assert "There is no database" in typo.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_study_that_was_running_finishes_after_a_restore(tmp_path, serve):
    source, target = (f"sqlite:///{tmp_path}/{name}.db" for name in ("source", "target"))
    with client_of(serve(source)) as client:
        study = client.studies.create(start(client).dataset_id, seeds=8)
        eventually(lambda: client.studies.get(study.id).progress > 0)
        run(back_up, source, tmp_path / "backup.db")
        expected = client.studies.wait(study.id).results
    run(restore, target, tmp_path / "backup.db")
    assert run_sql(target, "SELECT status FROM studies") == [("running",)]
    with client_of(serve(target)) as client:
        assert client.studies.wait(study.id).results == expected
