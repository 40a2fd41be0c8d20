"""A study runs wherever the service does, and one that cannot go on says why."""

import os
import subprocess
import sys
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

from support.databases import POSTGRES
from support.labelling import start
from support.operations import administer, run_sql
from support.pgbouncer import behind_pgbouncer, needs_pgbouncer
from support.receiver import eventually
from support.servers import KEY, client_of, thread_server, working

on_postgres = pytest.mark.skipif(not POSTGRES, reason="no Postgres: set ASKANCE_TEST_POSTGRES")


def queue(client):
    settings = {"seeds": 2, "oracles": ["ideal"], "baselines": False, "session": {"budget": 5}}
    return client.studies.create(start(client).dataset_id, **settings)


def finished(client, study):
    eventually(lambda: client.studies.get(study.id).finished_at, seconds=20)
    return client.studies.get(study.id)


@contextmanager
def as_role_that_may_create_no_schema(database):
    """It has the database's own name, which is where Postgres sends it by default."""
    url = make_url(database)
    with psycopg.connect(database, autocommit=True) as administrator:
        administrator.execute(f"CREATE ROLE {url.database} LOGIN PASSWORD 'for-this-test'")
        try:
            administrator.execute(f"GRANT CREATE ON SCHEMA public TO {url.database}")
            yield url.set(username=url.database, password="for-this-test").render_as_string(False)
        finally:
            administrator.execute(f"DROP OWNED BY {url.database}; DROP ROLE {url.database}")


@contextmanager
def without_the_databases_name(database):
    name = make_url(database).database
    with as_role_that_may_create_no_schema(database) as url:
        administer(f"GRANT CREATE ON DATABASE {name} TO {name}")
        yield url.removesuffix(f"/{name}")


@on_postgres
@pytest.mark.parametrize("database", ["postgres"], indirect=True)
@pytest.mark.parametrize(
    "reached",
    [
        as_role_that_may_create_no_schema,
        without_the_databases_name,
        pytest.param(behind_pgbouncer, marks=needs_pgbouncer),
    ],
)
def test_a_study_runs_wherever_the_service_does(database, reached):
    with reached(database) as url, thread_server(url) as server, client_of(server) as client:
        with working(server), working(server):
            study = finished(client, queue(client))
        assert (study.status, study.results[0].runs) == ("done", 2)


def test_a_study_says_what_it_waits_for(database, monkeypatch):
    with thread_server(database) as server, client_of(server) as client:
        study = queue(client)

        def news():
            return [note for note in client.studies.get(study.id).notes if note not in study.notes]

        run_sql(database, "UPDATE studies SET created_at = '2020-01-01 00:00:00'")
        assert "askance worker" in "".join(news())
        monkeypatch.setattr("askance.worker.jobs.BEAT_SECONDS", 0)
        with working(server, "a-revoked-key"):
            eventually(lambda: "This key is unknown, revoked" in "".join(news()))
        with working(server):
            assert (finished(client, study).status, news()) == ("done", [])


@pytest.mark.parametrize("server", ["sqlite"], indirect=True)
@pytest.mark.parametrize("exists", [True, False])
def test_a_worker_refuses_a_database_that_is_not_its_services(server, tmp_path, exists):
    other = tmp_path / "other.db"
    if exists:
        other.touch()
    command = [sys.executable, "-m", "askance", "worker", "--url", server.url]
    environment = os.environ | {"ASKANCE_KEY": KEY, "ASKANCE_DATABASE_URL": f"sqlite:///{other}"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=20)
    assert (done.returncode, other.exists()) == (1, exists)
    assert f"{other}. " in done.stderr and "--database" in done.stderr
