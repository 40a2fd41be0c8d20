"""Outside the paper's preset, no score counts a row as the model learned it by heart."""

import random

import pytest

from askance.schemas.queries import BulkItem
from support.labelling import blobs, start, work


def noise(rows, copies=1):
    """Labels that have nothing to do with the features, so that no model is over half right."""
    draw = random.Random(0)
    lines = [f"{draw.random():.5f},{draw.random():.5f},{draw.choice('ab')}" for _ in range(rows)]
    return "\n".join(["x,y,label", *lines * copies]).encode()


def label_all(client, table, **settings):
    dataset = client.datasets.upload(table, label_column="label")
    truth = {row.id: row.label for row in client.datasets.rows(dataset.id)}
    session = client.sessions.create(dataset.id, guard=False, **settings)
    while queries := client.queries.next(session.id, "ann", 50).queries:
        client.queries.answer_many(BulkItem(query_id=q.id, label=truth[q.row_id]) for q in queries)
    return client.results.curve(session.id), client.results.confusion(session.id)


@pytest.mark.parametrize(("model", "copies"), [("forest", 1), ("knn", 1), ("knn", 3)])
def test_a_model_that_only_memorises_scores_at_chance(client, model, copies):
    curve, confusion = label_all(client, noise(200, copies), model=model, neighbours=1)
    assert max(point.accuracy for point in curve.points) < 0.65
    assert 0.35 < confusion.accuracy == pytest.approx(curve.points[-1].accuracy)
    assert not (curve.counts_training_rows or confusion.counts_training_rows)


def test_the_paper_counts_them_and_says_so(client):
    curve, confusion = label_all(client, noise(100), preset="paper", budget=None, neighbours=1)
    assert curve.points[-1].accuracy == confusion.accuracy == 1
    assert curve.counts_training_rows and confusion.counts_training_rows


def test_a_model_that_learns_still_shows_it(client):
    session = start(client, blobs(120, spread=0.5), initial=3)
    work(client, session, 60)
    points = client.results.curve(session.id).points
    assert [point.answers for point in points] == list(range(61)) and points[-1].accuracy > 0.9


@pytest.mark.parametrize("model", ["knn", "forest"])
def test_a_row_whose_copy_has_trained_is_not_scored_as_unseen(client, model):
    dataset = client.datasets.upload(noise(150, copies=2), label_column="label")
    session = client.sessions.create(dataset.id, model=model, neighbours=1, initial=4)
    client.queries.next(session.id, "ann")
    for row in list(client.datasets.rows(dataset.id))[150::50]:
        client.labels.add(session.id, {row.id: row.label})
        client.results.curve(session.id)
    copies = list(client.datasets.rows(dataset.id))[150:]
    client.labels.add(session.id, {row.id: row.label for row in copies})
    last = client.results.curve(session.id).points[-1]
    assert 0.35 < last.accuracy == pytest.approx(client.results.confusion(session.id).accuracy)
    assert last.accuracy < 0.65 and last.unseen_accuracy is None
