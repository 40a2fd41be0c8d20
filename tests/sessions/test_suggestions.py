"""Suggestions from another model. The tables are synthetic, and so are the suggestions."""

import csv
import io

import numpy as np
import pytest
import skops.io

from askance.errors import InvalidInput
from support.files import zipped
from support.images import swatch
from support.labelling import CLASSES, blobs, one, start, truth, work

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

COLUMNS = {"suggestion_column": "guess", "confidence_column": "sure"}


def right(row):
    return CLASSES[row % 3]


def shifted(row):
    return CLASSES[(row + 1) % 3]


def with_guesses(guess, sure=lambda row: "0.90", rows=90, labelled=0, **shape):
    header, *lines = blobs(rows, labelled, **shape).decode().splitlines()
    lines = [f"{line},{guess(row)},{sure(row)}" for row, line in enumerate(lines)]
    return "\n".join([f"{header},guess,sure", *lines]).encode()


def begin(client, table, **settings):
    dataset = client.datasets.upload(table, label_column="label", id_column="id", **COLUMNS)
    defaults = {"classes": CLASSES, "guard": False, "model": "logistic"}
    return client.sessions.create(dataset.id, **(defaults | settings))


def batch(guess, rows=60):
    return [{"row_id": f"r{9000 - row}", "label": guess(row)} for row in range(rows)]


def exported(client, session):
    return list(csv.DictReader(io.StringIO(client.labels.export(session.id).decode())))


def test_a_column_suggests_from_the_first_query_and_labels_nothing(client):
    session = begin(client, with_guesses(right), model="auto", blind_share=0)
    query = one(client, session)
    assert query.suggestion == truth(query)
    assert set(query.values) == {"x", "y"}
    assert client.sessions.progress(session.id).remaining == 90
    assert not list(client.labels.list(session.id))


def test_cells_are_read_as_meant_and_exported_as_typed(client):
    guesses = ["A", " b.", '"""c"""', "", "no idea", "C"]
    sure = ["95%", "0.950", "95", "", "n/a", "low"]
    table = with_guesses(lambda row: guesses[row % 6], lambda row: sure[row % 6], rows=30)
    session = begin(client, table)
    report, rows = client.results.suggestions(session.id), exported(client, session)
    assert (report.name, report.suggested, report.with_confidence) == ("guess", 20, 20)
    assert report.not_classes == ["no idea"]
    assert [row["guess"] for row in rows[:6]] == ["A", " b.", '"c"', "", "no idea", "C"]
    assert [row["sure"] for row in rows[:6]] == sure
    assert [rows[row]["prediction"] for row in (0, 1, 2, 5)] == ["a", "b", "c", "c"]
    high, *same, low = (float(rows[row]["confidence"]) for row in (0, 1, 2, 5))
    assert same == [high, high] and low < high
    client.send_suggestions(session.id, batch(right, 30), name="another")
    assert client.results.suggestions(session.id).not_classes == []


def test_a_session_with_no_labels_takes_its_classes_from_the_suggestions(client):
    odd = {0: "A.", 1: "N/A", 4: "N/A", 7: "I cannot tell"}
    table = with_guesses(lambda row: odd.get(row, right(row)), lambda row: 7 if row else "very")
    dataset = client.datasets.upload(table, id_column="id", **COLUMNS)
    assert 'Read "very" in "sure" as no confidence.' in dataset.notes
    assert client.sessions.create(dataset.id).classes == CLASSES


def test_a_column_that_looks_like_guesses_is_pointed_out(client):
    table = with_guesses(right).replace(b"guess", b"gpt4_label")
    hint = "send suggestion_column=gpt4_label."
    assert hint in " ".join(client.datasets.upload(table).notes)
    assert hint not in " ".join(client.datasets.upload(table, suggestion_column="gpt4_label").notes)


def test_a_blind_round_measures_them_before_there_is_any_label(client):
    session = begin(client, with_guesses(right))
    client.sessions.order_blind_round(session.id, 2)
    queries = client.queries.next(session.id, "ann", 3).queries
    assert [query.suggestion for query in queries] == [None, None, truth(queries[2])]


def test_a_column_has_one_use(client):
    table = with_guesses(right)
    for options, cause in [
        ({"confidence_column": "sure"}, "needs a suggestion_column"),
        ({"suggestion_column": "guess", "show_columns": ["guess"]}, "no other use"),
        ({"suggestion_column": "guess", "label_column": "guess"}, "no other use"),
        ({"suggestion_column": "gues"}, "guess"),
    ]:
        with pytest.raises(InvalidInput, match=cause):
            client.datasets.upload(table, **options)
    with pytest.raises(InvalidInput, match="no other use"):
        client.datasets.upload(
            zipped({"1.png": swatch(), "t.csv": b"image,x\n1.png,3"}), suggestion_column="image"
        )
    with pytest.raises(InvalidInput, match="nothing to show"):
        client.datasets.upload(b"id,guess,sure\n1,a,0.9\n2,b,0.8", **COLUMNS)


@pytest.mark.parametrize("model", ["knn", "logistic"])
def test_suggestions_sent_later_serve_at_once_and_follow_their_classes(client, model):
    session = start(client, blobs(60, labelled=0, spread=9), model=model, blind_share=0)
    work(client, session, 2)
    sent = [
        *batch(right, 58),
        {"row_id": "r8942", "label": "?"},
        {"row_id": "r8941", "label": None},
    ]
    taken = client.send_suggestions(session.id, sent, name="other")
    assert (taken.suggested, taken.gaps, taken.not_classes) == (58, 2, ["?"])
    queries = client.queries.next(session.id, "ann", row_ids=["r8990", "r8989"], count=2).queries
    assert [query.suggestion for query in queries] == ["b", "c"]
    client.sessions.change(session.id, rename={"a": "c"})
    assert client.results.suggestions(session.id).name == "other"
    assert [row["prediction"] for row in exported(client, session)[12:15]] == ["c", "b", "c"]


def test_a_bad_batch_changes_nothing(client):
    session = start(client, blobs(30, labelled=0))
    for odd in [{"row_id": "r1"}, {"label": "b"}, {"confidence": 101}]:
        with pytest.raises(InvalidInput):
            client.send_suggestions(session.id, [*batch(right, 3), batch(right, 1)[0] | odd])
    assert client.results.suggestions(session.id).suggested == 0


@pytest.mark.parametrize(("guess", "spread"), [(right, 30), (shifted, 30), (lambda _: "a", 0.5)])
def test_the_better_of_the_two_models_is_suggested(client, guess, spread):
    """The features say nothing or everything. A suggestion that is always wrong says much, too."""
    session = begin(client, with_guesses(guess, labelled=45, spread=spread), holdout=0)
    hits = [row["prediction"] == right(n) for n, row in enumerate(exported(client, session))]
    assert np.mean(hits[45:]) > 0.9


def test_reliability_counts_blind_answers_alone(client):
    session = begin(client, with_guesses(lambda row: "b" if row % 3 == 0 else right(row)))
    work(client, session, 4, decide=lambda query: query.suggestion or truth(query))
    client.sessions.order_blind_round(session.id, 12)
    work(client, session, 12)
    asked = [event for event in client.sessions.history(session.id) if event.type == "answer"]
    blind = [event.label for event in asked if event.details["purpose"] == "blind"]
    report = client.results.suggestions(session.id)
    assert report.blind.agreement.count == report.session_agreement.count == len(blind) < 16
    assert report.blind.agreement.value == pytest.approx(1 - blind.count("a") / len(blind))
    a, b, _ = report.blind.classes
    assert (a.recall.value, a.precision, a.mistaken_for) == (0, None, "b")
    assert b.precision.count == blind.count("a") + blind.count("b")
    assert b.recall.low < b.recall.value == 1
    assert report.file is None
    assert report.annotators == {"ann": report.blind.agreement}


def test_new_rows_need_no_suggestion(client):
    session = begin(client, with_guesses(right, spread=0.5))
    rows = [{"x": 0, "y": 0}, {"x": 3, "y": 0}, {"x": 0, "y": 3}]
    assert [each.label for each in client.results.predict(session.id, rows)] == CLASSES
    content = client.results.model(session.id)
    model = skops.io.loads(content, trusted=skops.io.get_untrusted_types(data=content))
    assert list(model.predict([list(row.values()) for row in rows])) == CLASSES
    client.datasets.add_rows(session.dataset_id, blobs(3, labelled=0, start=90, spread=0.1))
    assert [row["prediction"] for row in exported(client, session)[90:]] == CLASSES


def test_rows_with_nothing_to_learn_from_still_get_their_suggestion(client):
    options = {"id_column": "id", "show_columns": ["x", "y"], "ignore_columns": ["label"]}
    dataset = client.datasets.upload(with_guesses(right), **options, **COLUMNS)
    queries = work(client, client.sessions.create(dataset.id, blind_share=0, guard=False), 4)
    assert [query.suggestion for query in queries] == [truth(query) for query in queries]


@pytest.mark.parametrize("model", ["knn", "logistic"])
def test_forgetting_a_session_between_batches_changes_nothing(client, server, model):
    def run(forget):
        session = start(
            client, blobs(60, labelled=15, spread=2), model=model, holdout=9, guard=True
        )
        seen = []
        for guess, rows in [(shifted, 20), (right, 50)]:
            for _ in range(3):
                seen += [(q.row_id, q.suggestion, q.confidence) for q in work(client, session, 1)]
                forget(session.dataset_id)
            client.send_suggestions(session.id, batch(guess, rows))
        return seen, client.results.curve(session.id)

    assert run(server.service.cache.drop_dataset) == run(lambda _: None)


def test_the_paper_preset_only_measures_them(client):
    plain = start(client, blobs(40), preset="paper")
    advised = begin(
        client, with_guesses(shifted, rows=40, labelled=40), preset="paper", model="knn"
    )
    first, second = (
        [(q.row_id, q.suggestion) for q in work(client, s, 6)] for s in (plain, advised)
    )
    assert first == second
    assert client.results.suggestions(advised.id).file.agreement.value == 0
