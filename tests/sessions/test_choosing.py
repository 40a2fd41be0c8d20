"""Rows that the owner chooses are what the annotator is asked next."""

import pytest

from askance.errors import Conflict, Forbidden, InvalidInput
from support.labelling import blobs, labels_of, one, start, truth, work, wrong
from support.servers import client_of, in_memory

CHOSEN = ["r8950", "r9000", "r8970"]


def ids(queries):
    return [query.row_id for query in queries]


def queue(client, session, rows, annotator="ann"):
    return client.queries.next(session.id, annotator, row_ids=rows).queries


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_chosen_rows_come_next_labelled_or_not(client, model):
    session = start(client, blobs(labelled=9), model=model, guard=True)
    open_before = one(client, session)
    rows = [row for row in CHOSEN if row != open_before.row_id]
    queued = queue(client, session, [*rows, rows[0]])
    assert ids(queued) == rows and all(query.suggestion for query in queued)
    assert [query.id for query in queue(client, session, rows)] == [query.id for query in queued]
    assert ids(work(client, session, len(rows) + 1)) == [*rows, open_before.row_id]
    assert labels_of(client, session)["r8950"].annotator == "ann"
    assert client.sessions.progress(session.id).queued == {}


def test_they_outlast_their_leases_and_a_restart(client, server):
    session = start(client, blobs(labelled=9), lease_seconds=1e-6)
    queue(client, session, CHOSEN)
    work(client, session, annotator="ben")
    server.service.cache.drop_dataset(session.dataset_id)
    progress = client.sessions.progress(session.id)
    assert (progress.leased, progress.owed, progress.finished) == (0, 3, False)
    assert client.queries.next(session.id, "ann").yours_left == 3
    assert ids(work(client, session)) == CHOSEN
    assert client.sessions.progress(session.id).finished


def test_a_batch_has_a_chosen_row_once(client):
    session = start(client, blobs(12, labelled=3), lease_seconds=1e-6, blind_share=0)
    queue(client, session, ["r8990"])
    queue(client, session, ["r9000"], "ben")
    batch = ids(client.queries.next(session.id, "ann", 20).queries)
    assert batch[0] == "r8990" and len(batch) == len(set(batch)) == 9


def test_a_refusal_names_its_cause_and_changes_nothing(client, server):
    session = start(client, blobs(labelled=9), budget=3)
    client.queries.answer(queue(client, session, ["r8960"])[0].id, label="b")
    position = client.sessions.get(session.id).position
    for rows, error, words in [
        (["r8950", "nope"], InvalidInput, 'no row "nope"'),
        ([], InvalidInput, "row_ids"),
        (["r8950", "r8960"], Conflict, "already answered these rows: .?r8960"),
        (CHOSEN, Conflict, "room for 2 more, and this takes 3"),
    ]:
        with pytest.raises(error, match=words):
            queue(client, session, rows)
    key = client.keys.invite(session.id, "ann").key
    with client_of(server, key) as annotator, pytest.raises(Forbidden):
        queue(annotator, session, ["r8950"])
    assert client.sessions.get(session.id).position == position
    client.guard.hold(session.id, "ann")
    with pytest.raises(Conflict, match="on hold"):
        queue(client, session, ["r8950"])
    client.sessions.change(session.id, paused=True)
    with pytest.raises(Conflict, match="paused"):
        queue(client, session, ["r8950"], "ben")


def test_the_suggestion_does_not_repeat_an_answer(client):
    session = start(client, blobs(labelled=30, spread=0.2), neighbours=1)
    (first,) = queue(client, session, ["r8950"])
    client.queries.answer(first.id, label=wrong(first))
    (second,) = queue(client, session, ["r8950"], "ben")
    assert second.suggestion == truth(second)


def test_a_chosen_row_is_never_in_the_blind_sample(client, server):
    session = start(client, blobs(labelled=9), blind_share=1)
    state = in_memory(server, session.id).state
    kept = [state.corpus.row_id(row) for row in state.pool.reserve[:2]]
    answered, skipped = queue(client, session, kept)
    client.queries.answer(answered.id, label=truth(answered))
    client.queries.answer(skipped.id, skip=True)
    work(client, session, annotator="ben")
    events = client.sessions.history(session.id)
    blind = {event.row_id for event in events if event.details.get("purpose") == "blind"}
    assert blind and blind.isdisjoint(kept)


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_a_row_that_was_just_added_can_be_chosen(client, model):
    session = start(client, blobs(labelled=9), model=model)
    work(client, session, 3)
    client.datasets.add_rows(session.dataset_id, blobs(1, labelled=0, start=60))
    assert ids(queue(client, session, ["r8940"])) == ["r8940"]


@pytest.mark.parametrize("way", ["taken back", "skipped"])
def test_the_session_finishes_once_the_queue_is_gone(client, way):
    session = start(client, blobs(9, labelled=3))
    (query,) = queue(client, session, ["r9000"], "ben")
    work(client, session)
    if way == "skipped":
        client.queries.answer(query.id, skip=True)
    else:
        client.queries.clear_queue(session.id, "ben")
    assert list(client.sessions.history(session.id))[-1].type == "finished"
    assert not work(client, session, annotator="ben")
