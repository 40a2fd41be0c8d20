"""A study that is cut off gives the report and the answers of one that is not."""

import os
import signal
import subprocess
import sys
import time

import pytest

from askance.simulation import run_study
from support.servers import KEY, client_of, working

STUDY = {
    "seeds": 5,
    "baselines": False,
    "oracles": ["hot_hand", {"team": ["representative", {"name": "ideal", "error_rate": 0.1}]}],
    "session": {"initial": 40, "budget": 60},
    "sweep": {"guard": [False, True]},
}


@pytest.fixture
def work():
    started = []

    def start(server):
        command = [sys.executable, "-m", "askance", "worker", "--url", server.url]
        environment = {**os.environ, "ASKANCE_KEY": KEY, "ASKANCE_DATABASE_URL": server.database}
        started.append(subprocess.Popen(command, env=environment))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def begin(client):
    return client.studies.create(client.datasets.load_demo("synthetic-enzymes").id, **STUDY)


def until_midway(client, study):
    """Wait until some runs are stored and others have only part of their answers."""
    deadline = time.monotonic() + 180
    while not (
        any(0 < session.answers < 40 for session in client.sessions.list(study_id=study.id))
        and any(client.studies.runs(study.id))
    ):
        assert time.monotonic() < deadline and client.studies.get(study.id).finished_at is None
        time.sleep(0.05)


def assert_undisturbed(client, study):
    deadline = time.monotonic() + 180

    def not_late(_):
        assert time.monotonic() < deadline

    client.studies.wait(study.id, not_late)
    calm = run_study(client, study.dataset_id, **STUDY)
    assert client.studies.report(study.id) == calm.report
    assert client.studies.answers(study.id) == b"".join(calm.answers())
    sessions = list(client.sessions.list(study_id=study.id))
    assert [session.answers for session in sessions] == [60] * study.runs


@pytest.mark.slow
def test_a_killed_server_takes_its_study_up_on_another_port(database, serve):
    first = serve(database)
    with client_of(first) as client:
        study = begin(client)
        until_midway(client, study)
        first.kill()
    with client_of(serve(database)) as client:
        assert client.studies.get(study.id).status == "running"
        assert_undisturbed(client, study)


@pytest.mark.parametrize("how", ["SIGKILL", pytest.param("SIGTERM", marks=pytest.mark.slow)])
def test_a_second_worker_finishes_the_study(database, serve, work, how, monkeypatch):
    monkeypatch.setattr("askance.worker.jobs.SILENCE_SECONDS", 0.2 if how == "SIGKILL" else 1000)
    server = serve(database, "--no-worker")
    with client_of(server) as client:
        study, first = begin(client), work(server)
        until_midway(client, study)
        first.send_signal(signal.Signals[how])
        assert first.wait(timeout=20) == (0 if how == "SIGTERM" else -signal.SIGKILL)
        assert client.studies.get(study.id).status == "running"
        with working(server):
            assert_undisturbed(client, study)


@pytest.mark.slow
def test_a_frozen_worker_that_wakes_up_changes_nothing(database, serve, work):
    if database.startswith("sqlite"):
        pytest.skip("a frozen process may hold SQLite's only write lock")
    server = serve(database, "--no-worker")
    with client_of(server) as client:
        study, first = begin(client), work(server)
        until_midway(client, study)
        first.send_signal(signal.SIGSTOP)
        time.sleep(0.5)
        frozen = list(client.sessions.list(study_id=study.id))
        work(server)
        for _ in range(3000):
            if list(client.sessions.list(study_id=study.id)) != frozen:
                break
            time.sleep(0.02)
        first.send_signal(signal.SIGCONT)
        assert_undisturbed(client, study)
        first.terminate()
        assert first.wait(timeout=20) == 0


@pytest.mark.slow
def test_a_worker_whose_service_moved_hands_the_study_over(database, serve, work):
    first = serve(database, "--no-worker")
    with client_of(first) as client:
        study = begin(client)
        work(first)
        until_midway(client, study)
        first.kill()
    with client_of(serve(database)) as client:
        assert_undisturbed(client, study)
