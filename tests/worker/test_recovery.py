"""A study that is cut off gives the report and the answers of one that is not."""

import os
import signal
import subprocess
import sys
import time

import pytest

from askance.simulation import run_study
from support.servers import KEY, client_of, working

# 24 runs in batches of 13, so that the cut falls in the team's runs, with the guard off and on.
STUDY = {
    "seeds": 3,
    "baselines": False,
    "oracles": [
        "ideal",
        {"name": "recorded", "bias": "hot_hand"},
        {"team": ["representative", "recorded", {"name": "recorded", "error_rate": 0.1}]},
    ],
    "session": {"initial": 40, "budget": 60},
    "sweep": {"guard": [False, True]},
}
CALM = []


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


def recorded(client, dataset_id):
    """Synthetic answers by two people, one of them careless, that leave some rows to be skipped."""
    rows = list(client.datasets.rows(dataset_id))
    return [
        {"row_id": row.id, "annotator": name, "answer": rows[n - back].label}
        for n, row in enumerate(rows)
        for name, back in (("careful", 0), ("careless", n % 2))
        if n % 20
    ]


def begin(client):
    dataset_id = client.datasets.load_demo("synthetic-enzymes").id
    return client.studies.create(dataset_id, recorded_answers=recorded(client, dataset_id), **STUDY)


def undisturbed(client, dataset_id):
    """The study is run calmly once: its findings must be the same on every service and database."""
    if not CALM:
        answers = recorded(client, dataset_id)
        CALM.append(run_study(client, dataset_id, recorded_answers=answers, **STUDY))
    return CALM[0]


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
    calm = undisturbed(client, study.dataset_id)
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
