"""Changing the overlap midway."""

import pytest

from support.labelling import blobs, one, start, work, wrong


@pytest.fixture(params=["in memory", "reloaded"])
def left(request, client, server):
    def owed_and_finished(session):
        if request.param == "reloaded":
            server.service.cache.drop_dataset(session.dataset_id)
        progress = client.sessions.progress(session.id)
        return progress.owed, progress.finished

    return owed_and_finished


def finishes(client, session):
    return sum(event.type == "finished" for event in client.sessions.history(session.id))


def test_raising_it_reopens_a_finished_session(client, left):
    session = start(client, blobs(9, labelled=3))
    rows = {query.row_id for query in work(client, session)}
    assert left(session) == (0, True)
    assert client.sessions.change(session.id, overlap=2).overlap == 2
    assert left(session) == (6, False)
    assert not work(client, session)
    assert {query.row_id for query in work(client, session, annotator="ben")} == rows
    assert left(session) == (0, True)
    assert finishes(client, session) == 2


def test_lowering_it_finishes_the_session_and_keeps_every_answer(client, left):
    session = start(client, blobs(9, labelled=3), overlap=3)
    work(client, session)
    work(client, session, 2, "ben", wrong)
    on_screen = one(client, session, "ben")
    assert left(session) == (10, False)
    client.sessions.change(session.id, overlap=2)
    assert left(session) == (4, False)
    assert one(client, session, "ben").id == on_screen.id
    client.sessions.change(session.id, overlap=1)
    assert left(session) == (0, True)
    assert finishes(client, session) == 1
    assert not work(client, session, annotator="cat")
    client.queries.answer(on_screen.id, label=wrong(on_screen))
    assert len(list(client.labels.conflicts(session.id))) == 3


def test_it_holds_for_unanswered_and_imported_rows_too(client, left):
    session = start(client, blobs(9, labelled=3))
    client.labels.add(session.id, {"r8995": "c"})
    one(client, session)
    client.sessions.change(session.id, overlap=2)
    assert left(session) == (11, False)
    assert len(work(client, session) + work(client, session, annotator="ben")) == 11
    assert left(session) == (0, True)
