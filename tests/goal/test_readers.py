"""Audits by simulated annotators who slip, disagree, skip or rubber-stamp."""

from collections import Counter
from random import Random

import pytest

from support.goals import audit_answers, events_of, play, state_of, with_goal, wrong_share
from support.labelling import CLASSES, blobs, labels_of, start, truth, wrong


def slipping(rate, seed):
    random = Random(seed)
    return lambda query: wrong(query) if random.random() < rate else truth(query)


def test_a_team_reads_each_row_twice_and_a_third_reader_settles_a_slip(client):
    session = with_goal(client)
    play(client, session, {name: slipping(0.06, name) for name in ("ann", "ben", "cat")}, batch=3)
    end, read = client.results.certificate(session.id), audit_answers(client, session)
    assert (end.state, end.readings, end.readers) == ("met", 3, ["ann", "ben", "cat"])
    assert "majority of three" in end.reference and 0 < end.disagreement.value < 0.3
    assert wrong_share(client, session) <= end.error_bound
    assert max(Counter((each.row_id, each.annotator) for each in read).values()) == 1
    assert end.differing < sum(each.label != truth(each) for each in read)


def test_a_team_that_disagrees_too_much_is_told_early_what_would_help(client):
    session = with_goal(client, spread=1.3, error=0.03)
    team = {name: slipping(0.3, name) for name in ("ann", "ben", "cat")}
    assert len(play(client, session, team, until="out_of_reach", batch=3)) < 200
    now = client.results.certificate(session.id)
    assert (now.obstacle, now.answers_needed) == ("disagreement", None)
    assert now.disagreement.low > 0.06 and "three people answer each row" in now.note
    assert client.queries.next(session.id, "dan").queries, "people can go on labelling"
    client.sessions.change(session.id, goal={"error": 0.6})
    assert state_of(client, session) != "out_of_reach"


def test_a_rubber_stamp_gets_no_certificate_even_with_the_guard_off(client):
    for guard in (True, False):
        session, random = with_goal(client, rows=200, guard=guard), Random(0)
        play(client, session, {"ann": lambda q, r=random: q.suggestion or r.choice(CLASSES)})
        assert state_of(client, session) == "out_of_reach"
        assert not events_of(client, session, "certified")
        assert client.sessions.progress(session.id).finished


def test_a_flagged_annotators_answers_do_not_count(client):
    session = with_goal(client)
    play(client, session, {"ann": truth, "herd": lambda q: q.suggestion or truth(q)}, batch=2)
    end, flagged = client.results.certificate(session.id), events_of(client, session, "flagged")
    assert [each.annotator for each in flagged] == ["herd"]
    assert (end.state, end.readers) == ("met", ["ann"])
    assert wrong_share(client, session) <= end.error_bound


def test_skipping_the_rows_that_the_model_gets_wrong_does_not_help(client):
    """A third of the rows are skipped, so nothing is known of them."""
    session = with_goal(client, rows=240)
    play(client, session, {"ann": lambda query: None if truth(query) == "c" else truth(query)})
    now = client.results.certificate(session.id)
    assert (now.state, now.obstacle) == ("out_of_reach", "unresolved") and now.error_bound > 0.3
    play(client, session, {"ben": truth})
    assert wrong_share(client, session) <= client.results.certificate(session.id).error_bound <= 0.1


def test_an_audit_that_finds_the_model_overconfident_fails_and_learning_goes_on(client):
    session = with_goal(client, rows=1500, spread=0.6, model="auto", guard=False)

    def far_end_differs(query):
        return "c" if query.values["x"] > 3.1 else truth(query)

    play(client, session, until="auditing")
    play(client, session, {"ann": far_end_differs})
    end, closed = client.results.certificate(session.id), events_of(client, session, "audit_closed")
    assert (end.state, end.audits) == ("met", len(closed) + 1) and closed
    assert end.answers < 1000


def with_wrong_labels(client, **settings):
    """Nearly every row has a label in the file, and a third of those are wrong."""
    lines = blobs(300, labelled=297, spread=0.5).decode().splitlines()
    lines[1:] = [line[:-1] + "a" if line.endswith("b") else line for line in lines[1:]]
    given = {"model": "logistic", "goal": {"error": 0.15}, "holdout": 0} | settings
    return start(client, "\n".join(lines).encode(), **given)


def test_settling_the_samples_conflicts_does_not_hide_the_errors_elsewhere(client):
    session = with_wrong_labels(client)
    for _ in range(12):
        for query in client.queries.next(session.id, "ann", 8).queries:
            client.queries.answer(query.id, label=truth(query))
        for conflict in client.labels.conflicts(session.id):
            client.labels.settle(session.id, conflict.row_id, "a")
    now = client.results.certificate(session.id)
    assert now.state != "met" and now.differing > 10 and "settled rows" in now.reference


@pytest.mark.parametrize("rule", ["first", "likeliest"])
def test_the_files_labels_are_audited_too(client, rule):
    session = with_wrong_labels(client, label_rule=rule)
    play(client, session, until="out_of_reach")
    now = client.results.certificate(session.id)
    assert wrong_share(client, session) <= now.error_bound
    assert now.state == "met" or now.obstacle == "unresolved"
    assert rule == "likeliest" or now.state != "met"


def test_the_reference_says_when_one_person_gave_every_reading(client):
    session = with_goal(client, budget=30)
    play(client, session, {"ann": truth, "ben": truth}, batch=3)
    client.sessions.change(session.id, budget=None)
    play(client, session)
    end = client.results.certificate(session.id)
    assert (end.state, end.readings) == ("met", 3) and "one person gave them all" in end.reference


def test_a_reader_waits_for_a_colleague_rather_than_read_a_row_twice(client):
    session = with_goal(client, rows=30)
    play(client, session, dict.fromkeys(["ann", "ben"], truth), until="auditing", batch=1)
    again = [query.row_id for query in play(client, session)]
    reply = client.queries.next(session.id, "ann")
    assert (reply.reason, reply.finished) == ("all_leased", False) and len(again) == len(set(again))
    play(client, session, dict.fromkeys(["ben", "ann"], truth))
    assert state_of(client, session) == "met"


def test_sharper_definitions_bring_the_goal_back_within_reach(client):
    session = with_goal(client, error=0.05, spread=0.6, guard=False)
    play(
        client, session, {name: slipping(0.4, name) for name in "xy"}, until="out_of_reach", batch=4
    )
    client.sessions.change(session.id, definitions={"a": "Near the origin"})
    assert state_of(client, session) == "learning"
    play(client, session, dict.fromkeys("xy", truth))
    assert (
        wrong_share(client, session) <= client.results.certificate(session.id).error_bound <= 0.05
    )


def test_splitting_a_class_is_not_taken_for_disagreement(client):
    session = with_goal(client, rows=300, spread=0.6, classes=["a", "b"])
    play(client, session, {"ann": lambda query: min(truth(query), "b")})
    client.sessions.change(session.id, classes=CLASSES)
    assert len(events_of(client, session, "withdrawn")) == 1
    play(client, session)
    end = client.results.certificate(session.id)
    assert end.state == "met" and wrong_share(client, session) <= end.error_bound


def test_a_table_of_imported_labels_is_audited_and_finishes_once(client):
    session = with_goal(client, rows=21)
    client.labels.add(session.id, {f"r{9000 - row}": CLASSES[row % 3] for row in range(21)})
    assert (
        client.queries.next(session.id, "ann").queries and state_of(client, session) == "auditing"
    )
    play(client, session)
    assert [e.details["reason"] for e in events_of(client, session, "finished")] == ["goal_met"]
    assert len(labels_of(client, session)) == 21


def test_disagreement_is_measured_where_everyone_answers_every_row(client):
    session = with_goal(client, spread=1.3, error=0.03, overlap=2, guard=False)
    team = {name: slipping(0.3, name) for name in "xy"}
    assert len(play(client, session, team, until="out_of_reach", batch=4)) < 200
    assert client.results.certificate(session.id).audits == 0


def test_one_bad_annotator_does_not_put_the_goal_out_of_reach(client):
    session = with_goal(client, error=0.05)
    play(client, session, {"ann": truth, "ben": truth, "bad": slipping(0.67, 0)}, batch=3)
    end = client.results.certificate(session.id)
    assert (end.state, end.readers) == ("met", ["ann", "ben"])
    assert not events_of(client, session, "obstacle")
