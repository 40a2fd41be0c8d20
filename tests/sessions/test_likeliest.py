"""The likeliest label stands. The tables are synthetic, and the annotators simulated."""

import csv
import io

import pytest

from askance.errors import InvalidInput
from support.labelling import CLASSES, blobs, labels_of, start, truth, work, wrong
from support.servers import client_of

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

FILED = "r9000"
"""A row whose label in the file is "a"."""


def bare(rows=60, labelled=0):
    """With nothing to learn from, the votes alone decide."""
    labels = [CLASSES[n % 3] if n < labelled else "" for n in range(rows)]
    lines = [f"r{9000 - n},call_{n:04}.wav,{label}" for n, label in enumerate(labels)]
    return "\n".join(["id,file,label", *lines]).encode()


def answer(client, session, annotator, row_id, label):
    (query,) = client.queries.next(session.id, annotator, row_ids=[row_id]).queries
    return client.queries.answer(query.id, label=label).query_id


def team_of_three(client, table=None, **settings):
    """The first to answer each row is always wrong."""
    session = start(client, table or blobs(30, labelled=0), overlap=3, **settings)
    for name, decide in [("ann", wrong), ("ben", truth), ("cy", truth)]:
        done = work(client, session, annotator=name, decide=decide)
    return session, done


def outvoted_file(client, **settings):
    """Four who are right on 30 other rows say that the file is wrong on one."""
    session = start(client, bare(33, labelled=3), overlap=4, **settings)
    names = ["ann", "ben", "cy", "dee"]
    for name in names:
        work(client, session, annotator=name)
    return session, [answer(client, session, name, FILED, "b") for name in names]


@pytest.mark.parametrize("table", [None, bare(30)], ids=["features", "no features"])
def test_two_outvote_the_first_answer(client, table):
    session, done = team_of_three(client, table)
    labels = labels_of(client, session)
    assert session.label_rule == "likeliest" and len(done) == 30
    assert all(labels[query.row_id].label == truth(query) for query in done)
    assert {(each.annotator, each.disputed) for each in labels.values()} == {("ben", True)}
    assert all(0.5 < each.probability <= 1 for each in labels.values())
    progress = client.sessions.progress(session.id)
    assert (progress.remaining, progress.owed, progress.finished) == (0, 0, True)


@pytest.mark.parametrize("settings", [{"label_rule": "first"}, {"preset": "paper", "budget": None}])
def test_the_owner_can_keep_the_first_answer(client, settings):
    session, _ = team_of_three(client, blobs(30, labelled=3), initial=3, **settings)
    answered = [each for each in labels_of(client, session).values() if each.source == "answer"]
    assert len(answered) == 27
    assert {(each.annotator, each.probability) for each in answered} == {("ann", None)}


def test_the_likeliest_label_trains_and_the_history_tells_of_it(client):
    session, done = team_of_three(client)
    predicted = client.results.predict(session.id, [{"x": 0, "y": 0}, {"x": 3, "y": 0}])
    assert [each.label for each in predicted] == ["a", "b"]
    told = {}
    for event in client.sessions.history(session.id):
        told |= event.details["labels"] if event.type == "weighed" else {}
    assert told == {query.row_id: truth(query) for query in done}


def test_a_revision_an_undo_and_a_ruling_each_move_the_label(client):
    session = start(client, bare())
    first = answer(client, session, "ann", FILED, "a")
    second, third = (answer(client, session, name, FILED, "b") for name in ("ben", "cy"))

    def standing():
        label = labels_of(client, session)[FILED]
        return label.label, label.disputed

    assert standing() == ("b", True)
    client.queries.revise(third, "a")
    assert standing() == ("a", True)
    client.queries.undo(first)
    client.queries.undo(third)
    assert standing() == ("b", False)
    assert client.labels.settle(session.id, FILED, "c").probability == 1
    answer(client, session, "dee", FILED, "b")
    client.queries.undo(second)
    assert standing() == ("c", False) and labels_of(client, session)[FILED].probability == 1


def test_one_answer_against_the_file_is_a_conflict_and_changes_nothing(client):
    session = start(client, bare(labelled=9))
    query_id = answer(client, session, "ann", FILED, "b")
    (conflict,) = client.labels.conflicts(session.id)
    assert (conflict.label, conflict.file_label) == ("a", "a")
    assert [each.label for each in conflict.answers] == ["b"]
    assert labels_of(client, session)[FILED].source == "initial"
    client.queries.undo(query_id)
    assert not list(client.labels.conflicts(session.id))


def test_enough_answers_overturn_the_file_until_they_are_taken_back(client):
    session, given = outvoted_file(client)
    label, (conflict,) = labels_of(client, session)[FILED], client.labels.conflicts(session.id)
    assert (label.label, label.source, conflict.file_label) == ("b", "answer", "a")
    row = next(csv.DictReader(io.StringIO(client.labels.export(session.id).decode("utf-8-sig"))))
    assert (row["label"], row["original_label"]) == ("b", "a")
    assert float(row["probability"]) == label.probability
    for query_id in given:
        client.queries.undo(query_id)
    label = labels_of(client, session)[FILED]
    assert (label.label, label.source, label.disputed) == ("a", "initial", False)


def test_a_settled_conflict_still_shows_the_files_label(client, server):
    session, _ = outvoted_file(client)
    with client_of(server, client.keys.invite_reviewer(session.id, "rey").key) as rey:
        rey.labels.settle(session.id, FILED, "c")
        (settled,) = rey.labels.conflicts(session.id, settled=True)
    assert (settled.label, settled.file_label, settled.settled_by) == ("c", "a", "rey")
    assert client.labels.add(session.id, {FILED: "c"}, trusted=True).unchanged == 1


def test_a_conflict_on_a_held_out_row_can_be_settled_either_way(client):
    session = start(client, blobs(labelled=12), holdout=[FILED, "r8999"])
    before = client.results.curve(session.id).points[-1].accuracy
    answer(client, session, "ann", FILED, "b")
    for label in "bca":
        assert client.labels.settle(session.id, FILED, label).label == label
        assert client.results.curve(session.id).points[-1].accuracy == before
    with pytest.raises(InvalidInput, match="held out"):
        client.labels.settle(session.id, "r8999", "c")


def test_a_merge_ends_the_disputes_between_its_classes(client):
    session, done = team_of_three(client, classes=["spare", *CLASSES])
    client.sessions.change(session.id, rename={"a": "b"}, classes=["b", "c"])
    labels = labels_of(client, session)
    assert all(labels[query.row_id].label == max(truth(query), "b") for query in done)
    assert all(labels[query.row_id].disputed == (truth(query) != "b") for query in done)
    assert client.sessions.progress(session.id).class_counts == {"b": 20, "c": 10}


def test_copies_and_added_rows_follow_the_likeliest_label(client):
    table = b"id,text,label\n" + b"\n".join(b"%d,words about %d," % (n, n) for n in range(20))
    dataset = client.datasets.upload(table, id_column="id", label_column="label")
    session = client.sessions.create(dataset.id, classes=CLASSES, guard=False, model="knn")
    client.datasets.add_rows(dataset.id, b"id,text,label\n20,words about 0,\n21,other words,c")
    for name, label in [("ann", "a"), ("ben", "b"), ("cy", "b")]:
        answer(client, session, name, "0", label)
    answer(client, session, "ann", "21", "a")
    labels = labels_of(client, session)
    assert (labels["20"].label, labels["20"].source) == ("b", "copy")
    assert labels["20"].probability == labels["0"].probability
    assert (labels["21"].label, labels["21"].source, labels["21"].disputed) == (
        "c",
        "initial",
        True,
    )


def test_a_repair_takes_votes_out_and_its_undo_puts_them_back(client):
    session = start(client, bare())
    for name, label in [("ann", "a"), ("ben", "b"), ("cy", "b")]:
        answer(client, session, name, FILED, label)
    before = labels_of(client, session)
    repair = client.guard.repair(session.id, "cy")
    assert labels_of(client, session)[FILED].probability < before[FILED].probability
    client.guard.undo_repair(session.id, repair.id)
    assert labels_of(client, session) == before


def test_a_label_that_only_a_suspect_gave_is_not_called_impossible(client):
    session = start(client, bare())
    answer(client, session, "ann", FILED, "a")
    client.guard.repair(session.id, "ann")
    assert labels_of(client, session)[FILED].probability == pytest.approx(1 / 3, abs=0.01)


@pytest.mark.parametrize("count", [1, 1000])
def test_any_number_of_classes_will_do(client, count):
    classes = [f"class {n}" for n in range(count)]
    session = start(client, blobs(30, labelled=0), classes=classes, overlap=4, guard=True)

    def decide(query):
        return classes[CLASSES.index(truth(query)) % count]

    for _ in range(40):
        for name in ("ann", "ben", "cy", "dee"):
            work(client, session, 1, name, decide)
    labels = labels_of(client, session)
    assert len(labels) == 30 and all(0.9 < each.probability <= 1 for each in labels.values())
    assert all(each.verdict != "flagged" for each in client.guard.annotators(session.id))
