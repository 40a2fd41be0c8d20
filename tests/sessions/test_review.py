"""Reviewing a file's labels. The tables are synthetic, and the reviewers simulated."""

import csv
import io
from random import Random

import numpy as np
import pytest
from scipy.stats import hypergeom

from askance.errors import Conflict, InvalidInput
from askance.quality.findings import interval
from support.labelling import CLASSES, blobs, labels_of, one, start, truth, work, wrong


def spoiled(rows=300, every=10, labelled=None, spread=0.6):
    """A table in which every so many labels are wrong, and the ids of those rows."""
    header, *lines = blobs(rows, labelled, spread=spread).decode().splitlines()
    cells = [line.split(",") for line in lines]
    for row in (mistakes := cells[:labelled:every]):
        row[-1] = CLASSES[CLASSES.index(row[-1]) - 1]
    return "\n".join([header, *map(",".join, cells)]).encode(), {row[0] for row in mistakes}


def review(client, table, **settings):
    return start(client, table, **{"review": True, "model": "logistic", **settings})


def flagged(client, session):
    return [each.annotator for each in client.guard.annotators(session.id) if each.flagged_at]


def purposes(client, session):
    history = client.sessions.history(session.id)
    return [event.details["purpose"] for event in history if event.type == "answer"]


def test_mistakes_come_first_and_the_export_has_both_labels(client):
    table, mistakes = spoiled()
    session = review(client, table)
    assert (session.initial, session.holdout) == (300, 0)
    assert client.sessions.progress(session.id).owed == 300
    assert mistakes <= {query.row_id for query in work(client, session, 35)}
    found = client.results.review(session.id)
    assert (found.labels, found.looks, found.read, found.changed) == (300, 35, 35, 30)
    assert (found.advice, found.mistakes_left) == ("go_on", None)
    assert found.recent_yield.value == 30 / 35
    rows = list(csv.DictReader(io.StringIO(client.labels.export(session.id).decode("utf-8-sig"))))
    assert {row["id"] for row in rows if row["label"] != row["original_label"]} == mistakes


def test_what_is_shown_of_a_row_does_not_depend_on_its_label(client):
    def shown(table):
        session = review(client, table)
        (query,) = client.queries.next(session.id, "ann", row_ids=["r9000"]).queries
        return query.values, query.suggestion, query.confidence, query.label

    assert shown(blobs(60, spread=0.6)) == shown(spoiled(60, every=60)[0])


def test_an_answer_stands_over_the_file_and_the_model_until_it_is_undone(client):
    session = review(client, blobs(60, spread=0.3))
    (query,) = work(client, session, 1, decide=wrong)
    assert labels_of(client, session)[query.row_id].label == wrong(query)
    client.queries.undo(query.id)
    assert labels_of(client, session)[query.row_id].label == truth(query)
    assert client.results.review(session.id).read == 0


def test_a_blind_sample_follows_a_low_yield_and_then_come_the_rows_with_no_label(client):
    session = review(client, spoiled(400, labelled=380)[0])
    while (found := client.results.review(session.id)).advice == "go_on":
        work(client, session, 1)
    assert (found.changed, found.advice, found.mistakes_left) == (38, "unsure", None)
    assert {query.suggestion for query in work(client, session, 100)} == {None}
    found = client.results.review(session.id)
    assert (found.advice, found.sample.read, found.sample.differing) == ("stop", 100, 0)
    left = found.mistakes_left
    assert left.value == left.low == 0 < left.high < 10
    assert left.among == 380 - found.read
    work(client, session, 21)
    assert purposes(client, session)[-121:] == ["sample"] * 100 + ["learn"] * 20 + ["review"]


def test_an_ordered_sample_measures_what_is_left_and_follows_later_finds(client):
    session = review(client, spoiled(every=5)[0])
    assert client.results.order_sample(session.id, 100).sample.waiting == 100
    work(client, session, 100)
    for more in (0, 5):
        found = client.results.review(session.id)
        left, hits = found.mistakes_left, found.sample.differing
        assert (found.changed, left.among) == (hits + more, 200 - more)
        assert left.value == 3 * hits - found.changed
        assert left.high == interval(300, 100, hits, hits)[1] - found.changed
        work(client, session, 5)


def test_skipped_rows_of_a_sample_may_all_be_mistakes(client):
    session = review(client, blobs(100, spread=0.3))
    client.results.order_sample(session.id, 20)
    work(client, session, 10)
    for _ in range(10):
        client.queries.answer(one(client, session).id, skip=True)
    left = client.results.review(session.id).mistakes_left
    assert left.low == 0 < 50 < left.high


@pytest.mark.parametrize("mistakes", [0, 7, 60, 400])
def test_the_interval_covers_the_truth(mistakes):
    bounds = np.array([interval(1000, 60, hits, hits) for hits in range(61)])
    covers = (bounds[:, 0] <= mistakes) & (mistakes <= bounds[:, 1])
    assert hypergeom.pmf(range(61), 1000, mistakes, 60) @ covers >= 0.95
    assert np.diff(bounds).max() < 270
    assert interval(1000, 1000, mistakes, mistakes) == (mistakes, mistakes)


@pytest.mark.parametrize("overlap", [1, 2])
def test_a_team_reads_every_label_as_often_as_asked_and_finishes(client, overlap):
    session, asked = review(client, spoiled(30)[0], overlap=overlap), []
    for name in ("ann", "ben", "cy") * 10:
        assert client.sessions.progress(session.id).owed == 30 * overlap - len(asked)
        for query in client.queries.next(session.id, name, count=4).queries:
            client.queries.answer(query.id, label=truth(query))
            asked.append(query.row_id)
    assert (len(asked), len(set(asked))) == (30 * overlap, 30)
    assert client.sessions.progress(session.id).finished
    assert client.results.review(session.id).advice == "stop"


def test_a_batch_has_no_row_twice_even_with_many_checks(client):
    session = review(client, spoiled(90)[0], guard={"tolerance": 0.2})
    work(client, session, 6, decide=wrong)
    rows = [query.row_id for query in client.queries.next(session.id, "ann", count=84).queries]
    assert len(set(rows)) == len(rows) > 70


def test_a_perfect_reviewer_is_not_flagged(client):
    session = review(client, spoiled(every=4, spread=1.2)[0], guard=True)
    work(client, session, 200)
    assert not flagged(client, session)
    assert purposes(client, session).count("check") < 10


@pytest.mark.parametrize(
    "decide",
    [
        lambda query: query.suggestion or truth(query),
        lambda query: Random(query.row_id).choice(CLASSES),
    ],
    ids=["takes every suggestion", "guesses"],
)
def test_a_careless_reviewer_is_flagged_and_their_changes_are_repaired(client, decide):
    session, asked = review(client, spoiled(spread=1.2)[0], guard=True), []
    for _ in range(70):
        asked += work(client, session, 1, "careless", decide) + work(client, session, 1)
    assert flagged(client, session) == ["careless"]
    work(client, session, 70)
    labels = labels_of(client, session)
    assert sum(labels[query.row_id].label != truth(query) for query in asked) <= 2


def test_forgetting_a_review_after_every_answer_changes_nothing(client, server):
    def run(forget):
        session, seen = review(client, spoiled(120, 4, spread=1.2)[0], guard=True), []
        for turn in range(50):
            if turn == 40:
                client.results.order_sample(session.id, 5)
            seen += [(q.row_id, q.suggestion, q.confidence) for q in work(client, session, 1)]
            forget(session.dataset_id)
        return seen, client.results.review(session.id)

    assert run(server.service.cache.drop_dataset) == run(lambda _: None)


def test_added_labels_are_reviewed_and_outdate_the_sample(client):
    session = review(client, blobs(90, spread=0.3))
    client.results.order_sample(session.id, 5)
    work(client, session, 5)
    client.datasets.add_rows(session.dataset_id, b"id,x,y,label\nr8001,0,0,b")
    found = client.results.review(session.id)
    assert (found.labels, found.sample, found.mistakes_left) == (91, None, None)
    assert one(client, session).row_id == "r8001"


def test_an_import_is_no_look_and_a_ruling_is(client):
    session = review(client, blobs(30, spread=0.3))
    client.labels.add(session.id, {"r9000": "a"}, annotator="machine", trusted=False)
    client.labels.settle(session.id, "r8999", "c")
    found = client.results.review(session.id)
    assert (found.read, found.changed) == (1, 1)
    assert len(work(client, session)) == 29


def test_classes_can_be_merged_midway(client):
    session = review(client, spoiled(90)[0])
    work(client, session, 12)
    client.sessions.change(session.id, rename={"c": "b"})
    work(client, session, 3, decide=lambda query: min(truth(query), "b"))
    assert client.results.review(session.id).changed == 6


def test_no_score_counts_training_rows(client):
    session = review(client, spoiled(every=4)[0], model="forest")
    curve = client.results.curve(session.id)
    assert not curve.counts_training_rows
    assert curve.points[-1].accuracy < 0.76
    held = review(client, spoiled()[0], holdout=50)
    assert client.results.curve(held.id).basis == "holdout"
    assert client.results.review(held.id).labels == 250


def test_a_table_with_nothing_to_learn_from_is_read_with_no_suggestions(client):
    lines = [f"r{9000 - n},scan_{n}.png,{CLASSES[n % 3]}" for n in range(30)]
    asked = work(client, review(client, "\n".join(["id,file,label", *lines]).encode()))
    assert (len(asked), {query.suggestion for query in asked}) == (30, {None})


@pytest.mark.parametrize(
    ("labelled", "settings", "cause"),
    [
        (0, {}, "no labels"),
        (9, {"label_rule": "first"}, "first"),
        (9, {"preset": "paper"}, "paper"),
    ],
)
def test_a_review_that_could_change_nothing_is_refused(client, labelled, settings, cause):
    with pytest.raises(InvalidInput, match=cause):
        review(client, blobs(20, labelled), **settings)


def test_another_session_has_no_review(client):
    with pytest.raises(Conflict, match="`review`"):
        client.results.review(start(client).id)
