import shutil
from contextlib import closing

import pytest
from sqlalchemy import make_url

from askance.errors import Unavailable
from askance.store import Store, engine
from benchmarks.supervised import Supervised
from support.labelling import blobs, one, start, truth, work
from support.operations import administer, run_sql
from support.servers import client_of, thread_server

MARKER = "Zebulon-Quixote"


def test_commits_are_synced_whatever_the_server_prefers(database):
    if database.startswith("sqlite"):
        assert run_sql(database, "PRAGMA synchronous") == [(2,)]
    else:
        administer(f"ALTER DATABASE {make_url(database).database} SET synchronous_commit = off")
        assert run_sql(database, "SHOW synchronous_commit") == [("on",)]


def test_a_snapshot_sees_one_moment_and_a_failed_write_leaves_nothing(database):
    run_sql(database, "CREATE TABLE numbers (n INTEGER)")
    with closing(Store(database)) as store:
        with store.snapshot() as db:
            assert db.exec_driver_sql("SELECT * FROM numbers").all() == []
            run_sql(database, "INSERT INTO numbers VALUES (1)")
            assert db.exec_driver_sql("SELECT * FROM numbers").all() == []
        with pytest.raises(ZeroDivisionError), store.write() as db:
            db.exec_driver_sql("INSERT INTO numbers VALUES (2)")
            raise ZeroDivisionError
    assert run_sql(database, "SELECT * FROM numbers") == [(1,)]


def marked_session(client):
    """The marker is in the row ids, the name, the instructions, a note and an annotator's name."""
    table = blobs(3000).replace(b"\nr", f"\n{MARKER}".encode())
    session = start(client, table, name=MARKER, instructions=MARKER)
    client.keys.invite(session.id, MARKER)
    client.queries.answer(one(client, session, MARKER).id, label="a", note=MARKER)
    return session


def traces(folder):
    return sum(file.read_bytes().count(MARKER.encode()) for file in folder.iterdir())


def test_deleting_a_dataset_leaves_no_row_and_no_byte_of_it(database, tmp_path):
    # Reading SQLite's files inside the server's process would drop its locks on them.
    with closing(Supervised(database)) as server, client_of(server) as client:
        session = marked_session(client)
        client.studies.create(session.dataset_id, name=MARKER, seeds=1, oracles=["ideal"])
        assert traces(tmp_path) or not database.startswith("sqlite")
        client.datasets.delete(session.dataset_id, force=True)
    assert traces(tmp_path) == 0
    for table in ("datasets", "parts", "chunks", "sessions", "events", "points", "studies"):
        assert run_sql(database, f"SELECT count(*) FROM {table}") == [(0,)], table


def test_a_delete_behind_a_backup_waits_for_nothing_and_is_scrubbed_after(tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "SCRUB_RETRY_SECONDS", 0)
    log = tmp_path / "askance.db-wal"
    with thread_server(f"sqlite:///{tmp_path}/askance.db") as server:
        with client_of(server, timeout=20) as client:
            other, session = start(client), marked_session(client)
            with server.service.store.snapshot() as db:
                db.exec_driver_sql("SELECT * FROM datasets").all()
                client.datasets.delete(session.dataset_id, force=True)
                assert MARKER.encode() in log.read_bytes()
            work(client, other, 1)
        assert traces(tmp_path) == 0


def test_an_upload_may_not_take_the_room_that_answers_need(tmp_path, monkeypatch):
    with thread_server(f"sqlite:///{tmp_path}/askance.db") as server, client_of(server) as client:
        session = start(client)
        monkeypatch.setattr(engine, "RESERVED_BYTES", 2 * shutil.disk_usage(tmp_path).total)
        with pytest.raises(Unavailable, match="disk is too full"):
            start(client)
        query = one(client, session)
        assert client.queries.answer(query.id, label=truth(query)).state == "answered"
