"""Nothing that an annotator is shown comes from an answer for that row."""

import random

import pytest

from support.labelling import CLASSES, blobs, one, start, truth, work, wrong

MODELS = ["knn", "auto"]


def guesses(seed=0):
    """An annotator who answers at random, and the same each time for a row."""
    return lambda query: random.Random(f"{seed} {query.row_id}").choice(CLASSES)


def share_repeated(queries, decide):
    shown = [query for query in queries if query.suggestion]
    assert len(shown) > 0.8 * len(queries) > 0
    return sum(query.suggestion == decide(query) for query in shown) / len(shown)


def accepting(query):
    return query.suggestion or "a"


@pytest.mark.parametrize("model", MODELS)
def test_a_second_reader_is_not_shown_the_first_readers_answer(client, model):
    session = start(client, blobs(90, labelled=0), model=model, overlap=2, neighbours=1)
    for query in client.queries.next(session.id, "first", count=90).queries:
        client.queries.answer(query.id, label=guesses()(query))
    assert share_repeated(work(client, session, 90, "second", accepting), guesses()) < 0.5
    assert client.labels.agreement(session.id).alpha < 0.25


def test_nor_when_the_two_work_in_step(client):
    session = start(client, blobs(60, labelled=0), overlap=2, neighbours=1)
    second = []
    while work(client, session, 1, "first", guesses()):
        second += work(client, session, 1, "second", accepting)
    assert len(second) == 60 and share_repeated(second, guesses()) < 0.5


def test_nor_an_imported_label_and_the_suggestion_is_still_of_use(client):
    session = start(client, blobs(90, labelled=0, spread=0.5), overlap=2, neighbours=1)
    queries = client.queries.next(session.id, "lister", count=90).queries
    for query in queries:
        client.queries.answer(query.id, skip=True)
    slips = {query.row_id for query in queries[::9]}
    given = {q.row_id: wrong(q) if q.row_id in slips else truth(q) for q in queries}
    client.labels.add(session.id, given)
    asked = client.queries.next(session.id, "second", count=90).queries
    assert share_repeated([query for query in asked if query.row_id in slips], wrong) < 0.4
    assert share_repeated(asked, truth) > 0.75


def test_nor_a_suspect_answer_when_its_row_is_asked_again(client):
    session = start(client, blobs(60, labelled=0), neighbours=1)
    work(client, session, 60, "first", guesses())
    assert client.guard.repair(session.id, "first").weight == 1  # Nobody can take over yet.
    asked = client.queries.next(session.id, "second", count=60).queries
    assert len(asked) == 60 and share_repeated(asked, guesses()) < 0.5


def test_nor_an_answer_that_was_undone_after_the_model_learned_it(client):
    table = blobs(310, labelled=300, spread=0.3)
    session = start(client, table, model="forest", holdout=0, blind_share=0)
    asked = work(client, session, decide=wrong)
    client.sessions.change(session.id, classes=[*CLASSES, "d"])  # This forces a refit.
    client.queries.undo(asked[0].id)
    client.queries.answer(one(client, session, "first").id, skip=True)
    for query in asked[1:]:
        client.queries.undo(query.id)
    again = client.queries.next(session.id, "second", count=10).queries
    assert len(again) == 10 and share_repeated(again, wrong) < 0.3


def test_second_answers_are_not_asked_in_the_order_of_the_file(client):
    session = start(client, blobs(60, labelled=0), overlap=2)
    client.labels.add(session.id, {f"r{9000 - row}": "a" for row in range(60)})
    rows = [9000 - int(q.row_id[1:]) for q in client.queries.next(session.id, "ann", 10).queries]
    assert max(rows) - min(rows) > 30


def test_with_nothing_to_learn_from_there_are_no_suggestions(client, http):
    lines = [f"https://example.com/{n}.png,{'ab'[n % 2] if n < 6 else ''}" for n in range(30)]
    dataset = client.datasets.upload("\n".join(["image,label", *lines]).encode(), label_column="2")
    session = client.sessions.create(dataset.id)
    asked = work(client, session, decide=lambda query: "ab"[(int(query.row_id) - 1) % 2])
    assert len(asked) >= 24 and {(q.suggestion, q.confidence) for q in asked} == {(None, None)}
    curve = client.results.curve(session.id)
    assert not curve.points and "no model" in curve.note
    assert client.results.confusion(session.id).accuracy is None
    assert http.get(f"/sessions/{session.id}/model").status_code == 409
    exported = http.get(f"/sessions/{session.id}/export?format=jsonl").text
    assert exported.count('"prediction":null') == 30


def test_an_undone_answers_note_goes_to_nobody_but_its_author(client):
    session = start(client)
    query = one(client, session)
    client.queries.answer(query.id, label="a", annotator="ben", note="Surely a")
    (again,) = client.queries.undo(query.id, ask_again=True).next.queries
    assert again.note is None
