"""What follows an alarm, through the API."""

from random import Random

import pytest

from askance.errors import NotFound
from support.annotators import checks_in, follow, guarded, report_of, until_flagged
from support.labelling import labels_of, truth, work, wrong

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def suspects(client, session):
    return {row_id for row_id, label in labels_of(client, session).items() if label.suspect}


def erring(share):
    random = Random(0)
    return lambda query: wrong(query) if random.random() < share else truth(query)


def perverse(query):
    return next(name for name in "abc" if name not in (truth(query), query.suggestion))


@pytest.fixture
def caught(client):
    """A session where ann turned to wrong answers beside bob, and the rows she got wrong."""
    session = guarded(client)
    work(client, session, 25)
    work(client, session, 5, "bob")
    done = until_flagged(client, session, perverse)
    done += work(client, session, 20, decide=perverse)
    checks = checks_in(client, session)
    return session, {query.row_id for query in done if query.id not in checks}


def test_a_harmful_annotator_is_held_and_another_redoes_their_rows(client, caught):
    session, spoiled = caught
    assert client.queries.next(session.id, "ann").reason == "annotator_held"
    marked = suspects(client, session)
    assert spoiled and spoiled <= marked
    assert len(marked) <= len(spoiled) + 12
    assert marked <= {query.row_id for query in work(client, session, len(marked) + 6, "bob")}
    assert not suspects(client, session)
    (repair,) = client.guard.repairs(session.id)
    assert (repair.suspect, repair.relabelled, repair.weight) == (len(marked), len(marked), 0)


def test_one_call_undoes_it_all_and_the_guard_starts_afresh(client, caught):
    session, spoiled = caught
    assert client.guard.undo_repair(session.id, 1).undone
    assert client.guard.undo_repair(session.id, 1).undone
    assert not suspects(client, session)
    assert spoiled <= labels_of(client, session).keys()
    assert len(work(client, session, 15)) == 15
    assert not suspects(client, session)
    work(client, session, 40, decide=wrong)
    assert report_of(client, session).standing == "held"
    assert [repair.undone for repair in client.guard.repairs(session.id)] == [True, False]


def test_a_release_keeps_the_repair(client, caught):
    session, spoiled = caught
    assert client.guard.release(session.id, "ann").standing == "active"
    assert len(work(client, session, 10)) == 10
    assert spoiled <= suspects(client, session)


def test_the_last_one_who_can_work_is_not_held(client, caught):
    session, _ = caught
    assert len(work(client, session, 30, "bob", wrong)) == 30
    assert report_of(client, session, "bob").verdict == "flagged"


def test_a_lone_follower_goes_on_blind_and_redoes_their_own_rows(client):
    session = guarded(client)
    client.queries.next(session.id, "a visitor who never answers")
    until_flagged(client, session, follow)
    assert report_of(client, session).standing == "blind"
    assert suspects(client, session)
    assert {query.suggestion for query in work(client, session, 15)} == {None}
    assert not suspects(client, session)
    work(client, session, 1, "bob")
    assert len(work(client, session, 5)) == 5


def test_a_lone_half_right_annotator_keeps_working_and_their_labels_keep_training(client):
    session = guarded(client)
    assert len(work(client, session, 90, decide=erring(0.55))) == 90
    (repair,) = client.guard.repairs(session.id)
    assert repair.suspect > 20
    assert repair.weight > 0.8


def test_a_lone_harmful_annotator_is_held_once_someone_else_arrives(client):
    session = guarded(client)
    work(client, session, 20, decide=wrong)
    marked = suspects(client, session)
    work(client, session, 1, "bob")
    assert len(work(client, session, 10, decide=wrong)) < 10
    work(client, session, len(marked) + 15, "bob")
    assert marked and not suspects(client, session)


@pytest.mark.parametrize(
    ("on_flag", "standing"), [("hold", "held"), ("blind", "blind"), ("report", "active")]
)
def test_the_owner_chooses_what_an_alarm_does(client, on_flag, standing):
    session = guarded(client, guard={"on_flag": on_flag})
    until_flagged(client, session, follow)
    assert report_of(client, session).standing == standing
    assert bool(suspects(client, session)) == (on_flag != "report")
    repair = client.guard.repair(session.id, "ann")
    assert repair == client.guard.repair(session.id, "ann")
    assert (repair.id, repair.suspect) == (1, len(suspects(client, session)))


def test_the_owner_can_hold_and_repair_with_the_guard_off(client):
    session = guarded(client, guard=False)
    work(client, session, 5)
    (query,) = client.queries.next(session.id, "ann").queries
    assert client.guard.hold(session.id, "ann").standing == "held"
    assert client.sessions.progress(session.id).leased == 0
    assert client.queries.answer(query.id, label="a").state == "answered"
    assert client.guard.repair(session.id, "ann").suspect == 6
    client.guard.undo_repair(session.id, 1)
    assert report_of(client, session).standing == "held"


def test_unknown_names_are_refused(client):
    session = guarded(client)
    work(client, session, 1)
    with pytest.raises(NotFound, match="Use one of: ann"):
        client.guard.hold(session.id, "anne")
    with pytest.raises(NotFound, match="no repair 7"):
        client.guard.undo_repair(session.id, 7)
