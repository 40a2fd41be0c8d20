"""From no labels to a certified table."""

import csv
import io

import pytest

from askance.errors import Conflict, InvalidInput
from support.goals import ROWS, audit_answers, events_of, play, state_of, with_goal, wrong_share
from support.labelling import CLASSES, blobs, labels_of, start, truth
from support.servers import client_of, thread_server


def test_a_session_stops_by_itself_with_every_row_labelled_within_its_bound(client):
    session = with_goal(client)
    first = client.results.certificate(session.id)
    assert (first.state, first.error_bound, first.audited) == ("learning", None, 0)
    asked = play(client, session)

    end, reply = client.results.certificate(session.id), client.queries.next(session.id, "ann")
    assert (end.state, end.confidence, end.answers_needed, end.readers) == ("met", 0.95, 0, ["ann"])
    assert wrong_share(client, session) <= end.error_bound <= 0.1
    assert (reply.reason, reply.finished, reply.remaining) == ("goal_met", True, 0)
    assert len(asked) < ROWS / 3
    labels, answered = labels_of(client, session), {query.row_id for query in asked}
    assert len(labels) == ROWS == client.sessions.progress(session.id).labelled
    assert {row for row, each in labels.items() if each.source != "model"} == answered
    assert end.by_model == ROWS - len(answered)
    assert all(0.33 < each.probability <= 1 and not each.suspect for each in labels.values())
    exported = list(
        csv.DictReader(io.StringIO(client.labels.export(session.id).decode("utf-8-sig")))
    )
    assert {(r["id"], r["label"], r["source"]) for r in exported} == {
        (row, each.label, each.source) for row, each in labels.items()
    }
    read = audit_answers(client, session)
    assert len(read) == end.audited and all(e.details["suggestion"] is None for e in read)
    assert [e.details["reason"] for e in events_of(client, session, "finished")] == ["goal_met"]


def test_a_restart_at_any_stage_changes_nothing(database):
    def run(stops):
        with thread_server(database) as server, client_of(server) as client:
            session = with_goal(client, rows=300, error=0.15)
        asked = []
        for until in stops:
            with thread_server(database) as server, client_of(server) as client:
                asked += [query.row_id for query in play(client, session, until=until)]
                end = client.results.certificate(session.id), labels_of(client, session)
        return asked, end

    assert run(["auditing", "met", None]) == run([None])


def test_the_estimate_is_near_the_outcome_and_a_tighter_goal_costs_more(client):
    session = with_goal(client, rows=1500, spread=1.0, budget=200)
    play(client, session)
    early = client.results.certificate(session.id)
    costs = [cost.answers_needed for cost in early.costs]
    assert costs == sorted(costs, reverse=True) and costs[0] > 2 * costs[-1]
    assert "budget is spent" in early.note
    client.sessions.change(session.id, budget=None)
    assert 0.6 < (200 + early.answers_needed) / (200 + len(play(client, session))) < 1.6


def test_the_goal_can_be_set_tightened_loosened_and_removed_midway(client):
    session = with_goal(client, goal=None, budget=40)
    play(client, session)
    with pytest.raises(Conflict, match="no goal"):
        client.results.certificate(session.id)
    assert client.sessions.change(session.id, goal={"error": 0.2}, budget=None).goal.error == 0.2
    play(client, session)
    client.sessions.change(session.id, goal={"error": 0.04})
    assert state_of(client, session) != "met" and len(labels_of(client, session)) < ROWS
    play(client, session)
    assert (
        wrong_share(client, session) <= client.results.certificate(session.id).error_bound <= 0.04
    )
    client.sessions.change(session.id, goal={"error": 0.1})
    assert state_of(client, session) == "met"
    client.sessions.change(session.id, goal=None)
    assert client.queries.next(session.id, "ann").queries and len(labels_of(client, session)) < ROWS


def test_the_misses_of_a_class_can_be_bounded_and_follow_its_name(client):
    session = with_goal(client, goal={"misses": {"b": 0.1}})
    play(client, session)
    end = client.results.certificate(session.id)
    found = [e.label == "b" for e in labels_of(client, session).values() if truth(e) == "b"]
    assert (end.state, end.error_bound, len(found)) == ("met", None, ROWS / 3)
    assert 1 - sum(found) / len(found) <= end.miss_bounds["b"] <= 0.1
    assert client.sessions.change(session.id, rename={"b": "x"}).goal.misses == {"x": 0.1}
    assert client.results.certificate(session.id).miss_bounds == {"x": end.miss_bounds["b"]}


def test_copies_count_for_as_many_rows_as_they_are(client):
    lines = blobs(300, labelled=0, spread=0.6).decode().splitlines()
    lines += [f"r{6000 - 3 * n},3.1,0.1," for n in range(200)]  # Where the class is b, these are a.
    session = start(client, "\n".join(lines).encode(), model="logistic", goal={"error": 0.1})
    play(client, session)
    assert wrong_share(client, session) <= client.results.certificate(session.id).error_bound <= 0.1
    assert len(labels_of(client, session)) == 500


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_a_table_that_cannot_be_learned_is_read_by_people(client, model):
    session = with_goal(client, rows=120, spread=50, model=model)
    asked = play(client, session)
    end = client.results.certificate(session.id)
    assert end.state == "met" and wrong_share(client, session) <= end.error_bound
    assert len(asked) < 1.4 * 120


def test_the_hidden_labels_of_a_file_play_no_part(client):
    session = start(client, blobs(300, spread=0.7), model="logistic", goal={"error": 0.15})
    play(client, session)
    rows = list(csv.DictReader(io.StringIO(client.labels.export(session.id).decode("utf-8-sig"))))
    assert {row["source"] for row in rows} == {"initial", "answer", "model"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"goal": {}}, "needs `error` or `misses`"),
        ({"goal": {"error": 5}}, "less than 1"),
        ({"goal": {"misses": {"z": 0.1}}}, "misses of z"),
        ({"goal": {"error": 0.1}, "preset": "paper"}, "both a goal and the paper"),
        ({"goal": {"error": 0.1}, "review": True}, "both a goal and a review"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(client, settings, message):
    with pytest.raises(InvalidInput, match=message):
        start(client, classes=CLASSES, **settings)


def test_a_large_table_is_audited_once_the_model_has_stopped_improving(client):
    """Half of the allowance is errors that no model avoids. People would take 1,500 to halve it."""
    session = with_goal(client, rows=30_000, spread=0.8, error=0.1, guard=False)
    assert len(play(client, session, batch=25)) < 900
    assert wrong_share(client, session) <= client.results.certificate(session.id).error_bound <= 0.1


def test_where_people_must_label_most_rows_their_blind_answers_spare_the_audit(client):
    session = with_goal(client, spread=1.8, error=0.05)
    asked = play(client, session)
    unaided = {
        e.row_id for e in events_of(client, session, "answer") if e.details["purpose"] == "unaided"
    }
    assert len(unaided) > 100 and all(q.suggestion is None for q in asked if q.row_id in unaided)
    assert not unaided & {event.row_id for event in audit_answers(client, session)}
    assert (
        wrong_share(client, session) <= client.results.certificate(session.id).error_bound <= 0.05
    )
    assert b"so that the audit need not ask again" in client.results.report(session.id)
