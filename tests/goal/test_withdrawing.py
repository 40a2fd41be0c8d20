"""What happens to a certificate when its grounds change."""

import pytest

from support.goals import ROWS, audit_answers, events_of, play, state_of, with_goal, wrong_share
from support.labelling import blobs, labels_of, truth, wrong


@pytest.fixture
def session(client):
    session = with_goal(client, spread=0.6)
    play(client, session, batch=1)
    assert state_of(client, session) == "met"
    return session


def test_an_undo_withdraws_it_and_the_answer_brings_it_back(client, session):
    last = audit_answers(client, session)[-1]
    client.queries.undo(last.query_id)
    assert state_of(client, session) == "auditing" and len(labels_of(client, session)) < ROWS
    assert [query.row_id for query in play(client, session, batch=1)] == [last.row_id]
    assert state_of(client, session) == "met" and len(events_of(client, session, "withdrawn")) == 1


def test_a_repair_withdraws_it(client, session):
    repair = client.guard.repair(session.id, "ann")
    now = client.results.certificate(session.id)
    assert (now.state, now.audited) == ("auditing", 0)
    client.guard.undo_repair(session.id, repair.id)
    assert state_of(client, session) == "met"


def test_a_few_added_rows_are_asked_and_the_audit_stands(client, session):
    client.datasets.add_rows(session.dataset_id, blobs(3, labelled=0, start=ROWS))
    assert not client.sessions.progress(session.id).finished
    assert state_of(client, session) == "auditing"
    assert len(play(client, session, batch=1)) == 3
    end = client.results.certificate(session.id)
    assert (end.state, end.audits, len(labels_of(client, session))) == ("met", 1, ROWS + 3)


@pytest.mark.parametrize("seed", [0, 1], ids=["copies", "new"])
def test_many_added_rows_get_an_audit_of_their_own(client, session, seed):
    client.datasets.add_rows(session.dataset_id, blobs(600, 0, seed, ROWS, spread=0.6))
    assert len(play(client, session)) < 300
    end = client.results.certificate(session.id)
    assert (end.state, end.rows) == ("met", 1200) and end.audits > 1
    assert wrong_share(client, session) <= end.error_bound


def test_imported_labels_that_nobody_has_checked_count_as_wrong(client, session):
    models = [each for each in labels_of(client, session).values() if each.source == "model"]
    client.labels.add(session.id, {each.row_id: wrong(each) for each in models[:100]})
    assert state_of(client, session) != "met"


def test_a_new_name_keeps_it_and_a_new_class_does_not(client, session):
    client.sessions.change(session.id, rename={"c": "z"})
    client.sessions.change(session.id, classes=["z", "a", "b"])
    assert state_of(client, session) == "met"
    client.sessions.change(session.id, classes=["z", "a", "b", "new"])
    assert state_of(client, session) == "learning"
    assert len(play(client, session)) > 30
    assert client.results.certificate(session.id).audits == 2


def test_a_merge_starts_a_new_audit(client, session):
    client.sessions.change(session.id, rename={"c": "b"})
    assert state_of(client, session) == "learning"
    play(client, session)
    assert {each.label for each in labels_of(client, session).values()} == {"a", "b"}
    assert state_of(client, session) == "met"


def test_the_owner_can_still_have_a_row_looked_at(client, session):
    row = next(each for each in labels_of(client, session).values() if each.source == "model")
    (query,) = client.queries.next(session.id, "ben", row_ids=[row.row_id]).queries
    reply = client.queries.answer(query.id, label=truth(query), next=True)
    assert reply.next.reason == "goal_met"
    assert labels_of(client, session)[row.row_id].annotator == "ben"
