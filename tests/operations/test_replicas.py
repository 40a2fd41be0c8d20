"""Several servers on one database behave as one."""

import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from askance.errors import NotFound, Unauthorized
from askance.sessions.runtime import learners
from benchmarks.supervised import Supervised
from support.labelling import blobs, labels_of, one, start, truth, work, wrong
from support.servers import client_of, in_memory, thread_server


@pytest.fixture
def second(server):
    """Another server on the database of `server`, with a memory of its own."""
    with thread_server(server.database) as running:
        yield running


@pytest.fixture
def other(second):
    with client_of(second) as connected:
        yield connected


def story(clients, answers, **settings):
    """Two annotators, one of whom turns bad. Each call goes to any one of the clients."""
    draws, seen = random.Random(0), []
    session = start(clients[0], blobs(300, spread=0.8), guard=True, **settings)
    for turn in range(answers):
        annotator = ("ann", "ben")[turn % 2]
        for query in draws.choice(clients).queries.next(session.id, annotator).queries:
            label = wrong(query) if annotator == "ben" and turn > 8 else truth(query)
            draws.choice(clients).queries.answer(query.id, label=label)
            if turn % 11 == 5:
                draws.choice(clients).queries.undo(query.id)
            seen.append((annotator, query.row_id, query.suggestion, query.confidence))
    views = [
        (c.results.curve(session.id), list(c.guard.annotators(session.id)), labels_of(c, session))
        for c in clients
    ]
    assert views[0] == views[-1]
    return seen, *views[0]


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_two_replicas_give_the_queries_and_curve_of_one(client, other, model):
    alone = story([client], 50, model=model)
    assert story([client, other], 50, model=model) == alone
    assert [report.verdict == "flagged" for report in alone[2]] == [False, True]


def test_a_replica_catches_up_instead_of_rebuilding(client, other, second, monkeypatch):
    session = start(client, blobs(300))
    work(other, session, 1)
    work(client, session, 1)
    held = in_memory(second, session.id)
    monkeypatch.setattr(learners, "build", lambda *_: pytest.fail("a learner was rebuilt"))
    done = work(client, session, 20) + work(other, session, 1)
    assert in_memory(second, session.id) is held
    assert len({query.row_id for query in done}) == 21


def test_a_replica_learns_of_added_rows_revoked_keys_and_deletions(client, other, second):
    session = start(client, blobs(6, labelled=3))
    invited = client.keys.invite(session.id, "ann")
    with client_of(second, invited.key) as annotator:
        assert len(work(annotator, session)) == 3
        client.datasets.add_rows(session.dataset_id, blobs(2, labelled=0, start=6, seed=1))
        assert len(work(annotator, session)) == 2
        client.keys.revoke(invited.id)
        with pytest.raises(Unauthorized):
            annotator.queries.next(session.id)
    client.datasets.delete(session.dataset_id, force=True)
    with pytest.raises(NotFound):
        other.queries.next(session.id, "ann")
    with pytest.raises(NotFound):
        list(other.datasets.rows(session.dataset_id))


def rush(clients, session, rounds):
    """Every client asks at the same moment, and then answers."""
    together = threading.Barrier(len(clients), timeout=60)

    def annotate(number):
        rows = []
        for _ in range(rounds):
            together.wait()
            query = one(clients[number], session, f"annotator {number}")
            clients[number - 1].queries.answer(query.id, label=truth(query))
            rows.append(query.row_id)
        return rows

    with ThreadPoolExecutor(len(clients)) as threads:
        return [row for rows in threads.map(annotate, range(len(clients))) for row in rows]


def test_eight_annotators_at_once_through_two_processes_get_eight_rows(server, client):
    with closing(Supervised(server.database)) as second, client_of(second) as other:
        session = start(client, blobs(200), model="auto")
        assert len(set(rush([client, other] * 4, session, rounds=5))) == 40
        assert other.sessions.get(session.id).answers == 40


@pytest.mark.slow
def test_two_api_processes_behind_one_port(database, serve):
    server = serve(database, "--workers", "2", "--no-worker")
    with ExitStack() as stack:
        stack.callback(server.stop)
        clients = [stack.enter_context(client_of(server)) for _ in range(8)]
        assert len(set(rush(clients, start(clients[0], blobs(500)), rounds=40))) == 320


@pytest.mark.slow
def test_two_workers_on_two_replicas_give_the_study_of_one(database, serve, monkeypatch):
    def results(client, dataset_id):
        arms = {"oracles": ["herding", "hot_hand"], "sweep": {"guard": [False, True]}}
        studies = [client.studies.create(dataset_id, seeds=3, **arms) for _ in range(3)]
        return [client.studies.wait(study.id).results for study in studies]

    alone = serve(database)
    with client_of(alone) as client:
        dataset_id = start(client).dataset_id
        expected = results(client, dataset_id)
    alone.stop()
    monkeypatch.setenv("ASKANCE_KEY", alone.key)
    with ExitStack() as stack:
        for replica in [serve(database, "--no-worker") for _ in range(2)]:
            command = ["-m", "askance", "worker", "--database", database, "--url", replica.url]
            worker = stack.enter_context(subprocess.Popen([sys.executable, *command]))
            stack.callback(worker.send_signal, signal.SIGTERM)
        assert results(stack.enter_context(client_of(replica)), dataset_id) == expected
