"""Curves, confusion matrices and predictions."""

import csv
import io
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale
from sqlalchemy import delete

from askance.errors import Conflict, InvalidInput
from askance.learning.calibration import SHARPNESSES, sharpened
from askance.plugins import MODELS
from askance.schemas.queries import BulkItem
from askance.store.schema import points
from support.labelling import CLASSES, blobs, labels_of, one, start, truth, work

ROW = {"x": 0.1, "y": 2.9}


def test_the_papers_curve_matches_scikit_learn_at_every_point(client):
    table = blobs(90, spread=2).replace(b",c", b",b")
    session = start(client, table, preset="paper", classes=["a", "b"])
    rows = list(client.datasets.rows(session.dataset_id))
    features = scale([[row.values["x"], row.values["y"]] for row in rows])
    labels, ids = np.array([row.label for row in rows]), [row.id for row in rows]
    known = [ids.index(row_id) for row_id in labels_of(client, session)]
    asked = work(client, session, decide=lambda query: labels[ids.index(query.row_id)])
    curve = client.results.curve(session.id)
    assert curve.basis == "all_rows"
    assert [point.answers for point in curve.points] == list(range(46))
    for point, query in zip(curve.points, [*asked, None], strict=True):
        model = KNeighborsClassifier(5).fit(features[known], labels[known])
        assert point.accuracy == pytest.approx(model.score(features, labels))
        if query is not None:
            least = np.delete(model.predict_proba(features).max(axis=1), known).min()
            assert query.confidence == pytest.approx(least)
            known.append(ids.index(query.row_id))


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_the_confusion_matrix_agrees_with_the_curve_on_the_holdout(client, model):
    session = start(client, model=model, holdout=21, classes=["c", "a", "b"])
    held = [label for label in labels_of(client, session).values() if label.source == "holdout"]
    asked = work(client, session)
    assert not {label.row_id for label in held} & {query.row_id for query in asked}
    last, confusion = (
        client.results.curve(session.id).points[-1],
        client.results.confusion(session.id),
    )
    assert (confusion.basis, confusion.classes) == ("holdout", ["c", "a", "b"])
    assert last.low < last.accuracy == np.trace(confusion.matrix) / 21 <= last.high
    supports = [sum(label.label == name for label in held) for name in confusion.classes]
    assert [sum(row) for row in confusion.matrix] == supports


@pytest.mark.parametrize("model", ["knn", "logistic"])
def test_lost_points_are_worked_out_again(client, server, model):
    session = start(client, model=model)
    work(client, session, 12)
    before = client.results.curve(session.id)
    client.queries.next(session.id, "ann")
    with server.service.store.write() as db:
        assert db.execute(delete(points).filter_by(session_id=session.id)).rowcount > 2
    server.service.cache.drop(session.id)
    assert client.results.curve(session.id) == before


def test_the_curve_comes_as_csv_and_svg(client):
    session = start(client)
    work(client, session, 3)
    rows = list(csv.DictReader(io.StringIO(client.results.curve_file(session.id, "csv").decode())))
    shown = client.results.curve(session.id).points
    assert [float(row["accuracy"]) for row in rows] == [point.accuracy for point in shown]
    assert b"<svg" in client.results.curve_file(session.id, "svg")


def test_hidden_labels_steer_nothing(client):
    def asked(table):
        session = start(client, table, model="auto", guard=True, initial=initial)
        return [(q.row_id, q.suggestion, q.confidence) for q in work(client, session, 15)]

    lines = blobs().split(b"\n")
    initial = [line.split(b",")[0].decode() for line in lines[1:10]]
    scrambled = lines[:10] + [line[:-1] + b"a" for line in lines[10:]]
    assert asked(blobs()) == asked(b"\n".join(scrambled))


def test_with_no_labels_there_is_no_suggestion_and_no_model(client):
    session = start(client, blobs(labelled=0), model="auto")
    query = one(client, session)
    assert query.suggestion is None
    with pytest.raises(InvalidInput, match="No suggestion"):
        client.queries.answer(query.id, agree=True)
    with pytest.raises(Conflict, match="no labels yet"):
        client.results.predict(session.id, [ROW])
    curve = client.results.curve(session.id)
    assert not curve.points and "Too few" in curve.note
    assert {truth(query) for query in work(client, session, 5)} == set(CLASSES)


@pytest.mark.parametrize("model", MODELS.built_in)
def test_few_labels_and_missing_classes_work_also_after_an_undo(client, model):
    session = start(client, model=model, initial=["r8999"])

    def check():
        (prediction,) = client.results.predict(session.id, [ROW])
        assert list(prediction.probabilities) == CLASSES
        assert math.fsum(prediction.probabilities.values()) == pytest.approx(1)
        assert client.results.curve(session.id).points
        return prediction.label

    assert check() == "b"
    for query in work(client, session, 4):
        check()
        client.queries.undo(query.id)
    assert check() == "b" and one(client, session).suggestion


def test_empty_cells_are_imputed_and_misspelt_columns_refused(client):
    session = start(client, blobs() + b"\nr1,,2.5,c\nr2,3.1,,b", initial=40)
    assert client.results.predict(session.id, [{"x": None, "y": 4, "id": "new"}])[0].label == "c"
    with pytest.raises(InvalidInput, match=r"no column why\. Use: x, y"):
        client.results.predict(session.id, [{"x": 1, "why": 2}])


def test_groups_get_their_own_accuracy_and_share_of_queries(client):
    header, *lines = blobs().decode().split("\n")
    table = [f"{header},site"] + [f"{line},{'NS'[n % 4 == 0]}" for n, line in enumerate(lines)]
    session = start(client, "\n".join(table).encode(), group_column="site")
    south = sum(query.values["site"] == "S" for query in work(client, session, 10))
    groups = client.results.groups(session.id).groups
    assert [(g.group, g.rows, g.answers) for g in groups] == [
        ("N", 45, 10 - south),
        ("S", 15, south),
    ]
    pooled = sum(group.accuracy.value * group.share_of_rows for group in groups)
    assert pooled == pytest.approx(client.results.curve(session.id).points[-1].accuracy)


def test_300_answers_at_once_cost_one_refit(client):
    session = start(client, blobs(400), model="forest")
    queries = client.queries.next(session.id, "ann", count=300).queries
    client.queries.answer_many(BulkItem(query_id=q.id, label=truth(q), next=True) for q in queries)
    assert [event.type for event in client.sessions.history(session.id)].count("fit") == 2
    assert [point.answers for point in client.results.curve(session.id).points] == [0, 300]


def test_knn_has_a_point_for_every_answer_of_a_large_batch(client):
    def curve(send):
        session = start(client, blobs(300))
        queries = client.queries.next(session.id, "ann", count=250).queries
        send([BulkItem(query_id=query.id, label=truth(query)) for query in queries])
        return client.results.curve(session.id).points

    def in_fives(items):
        for first in range(0, len(items), 5):
            client.queries.answer_many(items[first : first + 5])

    whole = curve(client.queries.answer_many)
    assert len(whole) == 251 and whole == curve(in_fives)


def test_answers_during_fits_are_all_kept_and_predictions_use_the_last(client):
    session = start(client, blobs(200), model="forest")
    with ThreadPoolExecutor(6) as pool:
        asked = [
            q for some in pool.map(lambda n: work(client, session, 6, n), "uvwxyz") for q in some
        ]
    assert len({query.row_id for query in asked}) == 36
    twin = start(client, blobs(200), model="forest", initial=list(labels_of(client, session)))
    rows = [query.values for query in asked]
    ours, theirs = (
        np.array([list(p.probabilities.values()) for p in client.results.predict(each.id, rows)])
        for each in (session, twin)
    )
    powers = SHARPNESSES.round(3)  # Only ours has answers to calibrate on.
    assert any(np.allclose(ours, sharpened(theirs, power)) for power in powers)
