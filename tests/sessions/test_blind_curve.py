"""The curve of a session with no labels to score on, and advice on every basis."""

import numpy as np
import pytest
from sqlalchemy import delete, func, select

from askance.errors import Conflict
from askance.learning import unseen
from askance.schemas.queries import BulkItem
from askance.store.schema import predictions
from support.labelling import CLASSES, blobs, start, truth, work, wrong


def answer_at_once(client, session, count, decide=truth, annotator="ann"):
    queries = client.queries.next(session.id, annotator, count=count).queries
    client.queries.answer_many(BulkItem(query_id=q.id, label=decide(q)) for q in queries)
    return queries


def test_only_answers_given_without_a_suggestion_count(client):
    session = start(client, blobs(400, labelled=6))
    asked = work(client, session, 120, decide=lambda query: query.suggestion or "a")
    blind = [query for query in asked if query.suggestion is None]
    curve = client.results.curve(session.id)
    assert curve.basis == "blind_agreement" and len(blind) == 15
    assert curve.points[-1].low <= curve.points[-1].accuracy < 0.9
    assert np.sum(client.results.confusion(session.id).matrix, axis=1).tolist() == [15, 0, 0]


def test_a_blind_round_narrows_the_interval_of_earlier_points_too(client):
    session = start(client, blobs(400, labelled=6))
    work(client, session, 64)
    before = client.results.curve(session.id).points
    assert client.sessions.order_blind_round(session.id, 80).blind_round == 80
    assert all(query.suggestion is None for query in answer_at_once(client, session, 80))
    after = client.results.curve(session.id).points
    assert after[-1].answers == 144 and after[1].answers == before[1].answers
    for then, now in [(before[1], after[1]), (before[-1], after[-1])]:
        assert now.high - now.low < (then.high - then.low) / 1.3
    with pytest.raises(Conflict, match="needs no blind round"):
        client.sessions.order_blind_round(start(client).id, 5)


def test_old_blind_answers_score_todays_model(client):
    session = start(client, blobs(400, labelled=0, spread=0.4))
    client.labels.add(session.id, {"r9000": "a"})
    client.sessions.order_blind_round(session.id, 30)
    answer_at_once(client, session, 30)  # The model of their time knew one class.
    confusion = client.results.confusion(session.id)
    assert np.sum(confusion.matrix) == 30 and confusion.accuracy > 0.9
    assert client.results.curve(session.id).points[-1].accuracy > 0.9


def test_no_model_is_scored_on_a_row_that_it_trained_on(client):
    random = np.random.default_rng(0)
    session = start(client, blobs(400, labelled=6), neighbours=1)
    client.sessions.order_blind_round(session.id, 90)
    answer_at_once(client, session, 90, lambda _: str(random.choice(CLASSES)))
    last = client.results.curve(session.id).points[-1]
    assert last.low < 1 / 3 < last.high < 0.55
    assert client.results.confusion(session.id).accuracy < 0.5


def test_the_curve_is_stored_and_does_not_depend_on_when_it_was_read(client, server, monkeypatch):
    curves = []
    for reads in (True, False):
        session = start(client, blobs(300, labelled=6))
        for step in range(4):
            answer_at_once(client, session, 24)
            if reads:
                client.results.curve(session.id)
            if step == 1:
                client.datasets.add_rows(session.dataset_id, blobs(30, 0, start=300))
            if step == 2:
                client.sessions.change(session.id, rename={"a": "c"})
        curves.append(client.results.curve(session.id))
        with server.service.store.write() as db:
            mine = predictions.c.session_id == session.id
            assert 0 < db.scalar(select(func.count()).where(mine)) <= 2 * len(curves[-1].points)
    assert curves[0] == curves[1]
    with server.service.store.write() as db:
        db.execute(delete(predictions))
    assert client.results.curve(session.id) == curves[0]
    server.service.cache.drop(session.id)
    monkeypatch.delattr(unseen, "fit")
    assert client.results.curve(session.id) == curves[0]
    assert client.results.confusion(session.id).accuracy


def test_a_repair_takes_blind_answers_out(client):
    session = start(client, blobs(400, labelled=9, spread=0.4))
    for name, count, decide in [("ann", 30, truth), ("bob", 20, wrong)]:
        client.sessions.order_blind_round(session.id, count)
        answer_at_once(client, session, count, decide, name)
    assert client.results.curve(session.id).points[-1].accuracy < 0.7
    client.guard.repair(session.id, "bob")
    assert np.sum(client.results.confusion(session.id).matrix) == 30
    assert client.results.curve(session.id).points[-1].accuracy > 0.85


@pytest.mark.parametrize(
    ("labelled", "settings", "basis"),
    [
        (6, {}, "blind_agreement"),
        (66, {"holdout": 60}, "holdout"),
        (None, {"initial": 6}, "all_rows"),
    ],
)
def test_every_basis_gets_advice(client, labelled, settings, basis):
    session = start(client, blobs(500, labelled, spread=0.4), **settings)
    answer_at_once(client, session, 48)
    early = client.results.curve(session.id)
    assert early.advice != "stop" and not early.plateaued
    assert early.advice == "go_on" or "after 40 more labels" in early.note
    answer_at_once(client, session, 60)
    late = client.results.curve(session.id)
    assert (late.basis, late.advice, late.plateaued) == (basis, "stop", True)
    assert late.expected_gain < 0.02 and "stopped helping" in late.note


def test_a_session_that_keeps_no_rows_is_not_told_to_order_a_round(client):
    curve = client.results.curve(start(client, blobs(labelled=6), blind_share=0).id)
    assert curve.advice == "unsure" and "`blind_share`" in curve.note
