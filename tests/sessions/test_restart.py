"""A session is its events: a killed server, or another database, gives the same run."""

import pytest

from support.labelling import blobs, labels_of, one, start, work
from support.servers import client_of, thread_server


def test_a_killed_server_has_every_answer_the_open_query_and_the_curve(database, serve):
    def state(client):
        query = one(client, session)
        return query.id, query.state, labels_of(client, session), client.results.curve(session.id)

    first = serve(database, "--no-worker")
    with client_of(first) as client:
        session = start(client, preset="paper")
        work(client, session, 10)
        client.queries.answer(one(client, session).id, agree=False)
        before = state(client)
    first.kill()
    with client_of(serve(database, "--no-worker")) as client:
        assert state(client) == before


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_forgetting_a_session_after_every_answer_changes_nothing(client, server, tmp_path, model):
    def run(client, forget):
        session, seen = (
            start(client, blobs(90, spread=1.5), model=model, guard=True, initial=20),
            [],
        )
        for _ in range(20):
            seen += [(q.row_id, q.suggestion, q.confidence) for q in work(client, session, 1)]
            forget(session.dataset_id)
        return seen, client.results.curve(session.id)

    with thread_server(f"sqlite:///{tmp_path}/other.db") as other, client_of(other) as steady:
        assert run(client, server.service.cache.drop_dataset) == run(steady, lambda _: None)


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_a_session_that_grows_in_memory_equals_one_that_is_loaded(client, server, model):
    def run(forget):
        table, seen = blobs(80, labelled=40, spread=1.5), []
        session = start(client, table, model=model, guard=True, overlap=2, holdout=8)
        copy = table.splitlines()[5].partition(b",")[2].rpartition(b",")[0]
        for turn, rows in enumerate([1, 1, 3, 30, 1]):
            more = blobs(rows, labelled=turn % 2, start=100 * (turn + 1), seed=turn)
            client.datasets.add_rows(session.dataset_id, more + b"\nr%d,%s," % (turn, copy))
            for annotator in ("ann", "ben") * 3:
                queries = work(client, session, 1, annotator)
                seen += [(query.row_id, query.suggestion, query.confidence) for query in queries]
                forget(session.dataset_id)
        return seen, client.sessions.progress(session.id), labels_of(client, session)

    assert run(server.service.cache.drop_dataset) == run(lambda _: None)
