"""A reviewer settles conflicts under their own name, and rules on nothing else."""

import json

import pytest

from askance.errors import Forbidden, InvalidInput
from support.labelling import blobs, labels_of, start
from support.servers import client_of


@pytest.fixture
def session(client):
    """Two conflicts, r8990 and r8989, and a row on which both sources agree."""
    made = start(client, blobs(labelled=3))
    client.labels.add(made.id, {"r8990": "a", "r8989": "a", "r8988": "a"}, annotator="first")
    client.labels.add(made.id, {"r8990": "b", "r8989": "b", "r8988": "a"}, annotator="second")
    return made


@pytest.fixture
def reviewer(client, server, session):
    with client_of(server, client.keys.invite_reviewer(session.id, "Dr Ode").key) as connected:
        yield connected


def test_a_ruling_is_recorded_under_the_reviewers_name(client, server, session, reviewer):
    assert [each.row_id for each in reviewer.labels.conflicts(session.id)] == ["r8990", "r8989"]
    for ruling in "aac":
        assert reviewer.labels.settle(session.id, "r8990", ruling).annotator == "Dr Ode"
    server.service.cache.drop_dataset(session.dataset_id)
    label = labels_of(client, session)["r8990"]
    assert (label.label, label.source, label.annotator) == ("c", "settled", "Dr Ode")
    rows = map(json.loads, client.labels.export(session.id, "jsonl").splitlines())
    assert [row["id"] for row in rows if row["annotator"] == "Dr Ode"] == ["r8990"]
    theirs = [e for e in client.sessions.history(session.id) if e.annotator == "Dr Ode"]
    assert [event.details["labels"] for event in theirs] == [{"r8990": "a"}, {"r8990": "c"}]
    (settled,) = reviewer.labels.conflicts(session.id, settled=True)
    assert settled.settled_by == "Dr Ode"


@pytest.mark.parametrize("row_id", ["r9000", "r8988", "r8950", "no such row"])
def test_a_reviewer_rules_on_conflicts_only(session, reviewer, row_id):
    with pytest.raises(Forbidden, match="not a conflict"):
        reviewer.labels.settle(session.id, row_id, "c")


def test_the_owner_has_the_last_word(client, session, reviewer):
    reviewer.labels.settle(session.id, "r8990", "b")
    assert client.labels.settle(session.id, "r8990", "b").annotator == "owner"
    with pytest.raises(Forbidden, match="the owner has settled"):
        reviewer.labels.settle(session.id, "r8990", "a")
    assert not list(reviewer.labels.conflicts(session.id, settled=True))


def test_a_reviewer_needs_a_name_of_their_own(client, http, session):
    for name in (None, "owner"):
        with pytest.raises(InvalidInput):
            client.keys.invite_reviewer(session.id, name)
    made = http.post("/keys", json={"role": "reviewer", "session_id": session.id, "name": "Ode"})
    assert made.json()["annotator"] == "Ode"
