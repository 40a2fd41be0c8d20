"""Sessions share one process: its time, its memory, and the features of their dataset."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from askance import tables
from askance.api import gate
from askance.errors import AskanceError
from askance.learning import Features
from askance.quality.guard import reviewing
from askance.sessions import imports
from askance.sessions.runtime import learners
from askance.store import commits
from benchmarks.harness import peak_megabytes, upload
from benchmarks.synthetic import Synthetic
from support.labelling import blobs, one, start, truth, work
from support.servers import client_of, in_memory, thread_server


class Stall:
    """Holds up every call of a function, as a large input would, until it is let go."""

    def __init__(self, monkeypatch, owner, name):
        self.reached, self.let_go = threading.Event(), threading.Event()
        original = getattr(owner, name)

        def slowly(*arguments):
            self.reached.set()
            self.let_go.wait(60)
            return original(*arguments)

        monkeypatch.setattr(owner, name, slowly)


@pytest.mark.parametrize(
    ("owner", "name"),
    [(tables, "read_table"), (tables, "to_chunks"), (Features, "build"), (learners, "build")],
)
def test_a_slow_upload_or_fit_stalls_no_other_session(server, monkeypatch, owner, name):
    with client_of(server, timeout=20) as client, ThreadPoolExecutor() as threads:
        session = start(client)
        work(client, session, 1)
        stall = Stall(monkeypatch, owner, name)
        slow = threads.submit(lambda: one(client, start(client, model="auto")))
        try:
            assert stall.reached.wait(20)
            assert len(work(client, session, 3)) == 3
            assert not slow.done()
        finally:
            stall.let_go.set()
        assert slow.result().suggestion


def test_answers_are_stored_while_their_own_session_is_fitted(server, monkeypatch):
    with client_of(server, timeout=20) as client, ThreadPoolExecutor() as threads:
        session = start(client, model="auto")
        first, *queries = client.queries.next(session.id, "ann", 10).queries
        client.queries.answer(first.id, label=truth(first))
        stall = Stall(monkeypatch, learners, "fit")
        predicted = threads.submit(client.results.predict, session.id, [first.values])
        try:
            assert stall.reached.wait(20)
            for query in queries:
                client.queries.answer(query.id, label=truth(query))
        finally:
            stall.let_go.set()
        latest = client.results.predict(session.id, [first.values])
        assert latest != predicted.result()
        server.service.cache.drop(session.id)
        assert latest == client.results.predict(session.id, [first.values])


def test_sessions_share_features_and_go_on_after_being_dropped(tmp_path, monkeypatch):
    builds, build = [], Features.build
    monkeypatch.setattr(Features, "build", lambda *given: builds.append(1) or build(*given))
    database = f"sqlite:///{tmp_path}/askance.db"
    with thread_server(database, cache_megabytes=2) as server, client_of(server) as client:
        first = start(client, blobs(3000))
        held = in_memory(server, first.id)
        query = one(client, first)
        for _ in range(20):
            work(client, client.sessions.create(first.dataset_id, model="knn"), 1)
            assert server.service.cache.nbytes <= 2 * 1024**2
        assert one(client, first).id == query.id
        assert in_memory(server, first.id) is not held
        assert len(builds) == 1


@pytest.mark.slow
def test_a_thousand_sessions_level_off_near_the_bound_in_real_memory(tmp_path, serve):
    bound, peaks, database = 64, [], f"sqlite:///{tmp_path}/askance.db"
    server = serve(database, "--no-worker", ASKANCE_CACHE_MEGABYTES=str(bound))
    with client_of(server) as client:
        dataset_id = upload(client, Synthetic.make(10_000, 32))
        for number in range(1000):
            model = "knn" if number % 20 else "auto"
            session = client.sessions.create(dataset_id, model=model, initial=50, seed=number)
            work(client, session, 1, decide=lambda query: "0")
            peaks.append(peak_megabytes(server))
    print("Peak MB after 2, 500 and 1,000 sessions:", peaks[1], peaks[499], peaks[-1])
    assert peaks[-1] - peaks[1] < 1.5 * bound, "more than docs/operations.md says to allow"
    assert peaks[-1] - peaks[499] < 0.25 * bound, "memory goes on growing"


def test_a_slow_use_case_stalls_no_other_session(server, monkeypatch):
    with client_of(server, timeout=20) as client, ThreadPoolExecutor() as threads:
        busy, other = start(client), start(client)
        stall = Stall(monkeypatch, imports, "news")
        slow = threads.submit(client.labels.add, busy.id, {"r9000": "a"})
        try:
            assert stall.reached.wait(20)
            assert len(work(client, other, 3)) == 3 and not slow.done()
        finally:
            stall.let_go.set()
        assert slow.result().imported == 1


def test_stuck_fits_and_their_callers_leave_other_sessions_their_share(server, monkeypatch):
    let_go, build = threading.Event(), learners.build
    monkeypatch.setattr(gate, "CALLS_EACH", 2)

    def stuck_forests(recipe, *given):
        assert recipe.model != "forest" or let_go.wait(60)
        return build(recipe, *given)

    monkeypatch.setattr(learners, "build", stuck_forests)
    with client_of(server, timeout=20) as client, ThreadPoolExecutor(15) as threads:
        stuck = [start(client, model="forest") for _ in range(5)]
        calls = [threads.submit(one, client, each, name) for each in stuck for name in "abc"]
        try:
            assert len(work(client, start(client, model="auto"), 12)) == 12
            assert not any(call.done() for call in calls)
        finally:
            let_go.set()
        assert all(call.result().suggestion for call in calls)


def test_a_fault_in_one_session_fails_no_other_and_stores_nothing(server, monkeypatch):
    review = reviewing.review

    def faulty(guard, query):
        assert query.annotator != "unlucky"
        return review(guard, query)

    monkeypatch.setattr(reviewing, "review", faulty)
    with client_of(server) as client, ThreadPoolExecutor(3) as threads:
        broken, *sound = (start(client) for _ in range(3))
        others = [threads.submit(work, client, session, 30) for session in sound]
        query = one(client, broken, "unlucky")
        for _ in range(10):
            with pytest.raises(AskanceError, match="a fault in Askance"):
                client.queries.answer(query.id, label="a")
        assert [len(each.result()) for each in others] == [30, 30]
        assert client.queries.get(query.id).state == "open"


def test_a_reply_waits_for_the_sync_of_the_events_that_it_rests_on(server, monkeypatch):
    with client_of(server, timeout=20) as client, ThreadPoolExecutor() as threads:
        session = start(client)
        query = one(client, session)
        stall = Stall(monkeypatch, commits, "save")
        first = threads.submit(client.queries.answer, query.id, label="a")
        try:
            assert stall.reached.wait(20)
            retry = threads.submit(client.queries.answer, query.id, label="a")
            look = threads.submit(client.sessions.progress, session.id)
            assert not wait([first, retry, look], timeout=0.2).done
        finally:
            stall.let_go.set()
        assert first.result() == retry.result() and look.result().answers == 1


def test_an_added_row_costs_no_new_features_and_no_wait_for_a_fit(server, monkeypatch):
    with client_of(server, timeout=20) as client:
        session = start(client, blobs(400, labelled=200), model="auto", holdout=0)
        work(client, session, 1)
        held = in_memory(server, session.id)
        monkeypatch.setattr(Features, "build", lambda *_: pytest.fail("features were rebuilt"))
        monkeypatch.setattr(learners, "build", lambda *_: pytest.fail("a model was fitted"))
        for row in range(400, 403):
            client.datasets.add_rows(session.dataset_id, blobs(1, labelled=0, start=row, seed=row))
            assert len(work(client, session, 1)) == 1
        assert in_memory(server, session.id) is held
        assert client.sessions.progress(session.id).rows == 403
