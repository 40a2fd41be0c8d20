"""Answers that differ, notes, undos and what is left: all of it reaches the owner, and is true."""

import csv
import io
import random

import pytest
from sklearn.metrics import cohen_kappa_score

from askance.errors import Conflict
from support.labelling import blobs, labels_of, one, start, truth, work, wrong


def exported(client, session):
    text = client.labels.export(session.id).decode("utf-8-sig")
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text, newline=""))}


def test_a_dispute_and_its_notes_are_in_the_export_and_the_labels(client):
    session = start(client, blobs(labelled=0), overlap=2, blind_share=0)
    first = one(client, session)
    client.queries.answer(first.id, label="a", note="Hard to read")
    client.queries.answer(one(client, session, "ben").id, label="b", note="Two lines\nof note")
    skipped = one(client, session)
    client.queries.answer(skipped.id, skip=True, note="No image")
    rows = exported(client, session)
    disputed = rows[first.row_id]
    assert (disputed["label"], disputed["disputed"].lower()) == ("a", "true")
    assert disputed["answers"] == "ann: a\nben: b"
    assert disputed["notes"] == "ann: Hard to read\nben: Two lines\nof note"
    assert rows[skipped.row_id]["notes"] == "ann (skipped): No image"
    assert labels_of(client, session)[first.row_id].disputed
    notes = [(note.row_id, note.annotator, note.label) for note in client.labels.notes(session.id)]
    assert notes == [
        (first.row_id, "ann", "a"),
        (first.row_id, "ben", "b"),
        (skipped.row_id, "ann", None),
    ]


def test_a_settlement_can_be_seen_and_changed(client):
    session = start(client, blobs(labelled=0))
    client.labels.add(session.id, {"r9000": "a"}, annotator="first")
    client.labels.add(session.id, {"r9000": "b"}, annotator="second")
    for ruling in "bc":
        assert not client.labels.settle(session.id, "r9000", ruling).disputed
        (settled,) = client.labels.conflicts(session.id, settled=True)
        assert (settled.label, [each.label for each in settled.answers]) == (ruling, ["a", "b"])
    assert not list(client.labels.conflicts(session.id))
    assert exported(client, session)["r9000"]["answers"] == "first: a\nsecond: b"


def test_the_stamp_of_the_label_studio_bridge_is_no_note(client):
    session = start(client)
    stamp = "[Label Studio task 1 for se_1-0: annotation 2 by user 3 at 2026-01-01T00:00:00]"
    for note in (stamp, f"Blurred\n{stamp}"):
        client.queries.answer(one(client, session).id, label="a", note=note)
    assert [note.note for note in client.labels.notes(session.id)] == ["Blurred"]


def test_a_note_can_be_emptied_and_comes_back_with_its_row(client):
    session = start(client)
    (query,) = work(client, session, 1)
    client.queries.revise(query.id, truth(query), note="Added later")
    client.queries.revise(query.id, wrong(query))
    (again,) = client.queries.undo(query.id, ask_again=True).next.queries
    assert again.note == "Added later" and not list(client.labels.notes(session.id))
    client.queries.answer(again.id, label="a", note=again.note)
    client.queries.revise(again.id, "a", note="")
    assert client.queries.get(again.id).note is None


def test_an_undone_row_comes_back_or_nothing_changes(client):
    session = start(client)
    skipped = one(client, session)
    client.queries.answer(skipped.id, skip=True)
    last = work(client, session, 5)[-1]
    client.sessions.change(session.id, budget=2)
    (again,) = client.queries.undo(last.id, ask_again=True).next.queries
    assert again.row_id == last.row_id
    client.queries.answer(again.id, label=truth(again))
    with pytest.raises(Conflict, match="budget is spent"):
        client.queries.undo(skipped.id, ask_again=True)
    assert client.queries.get(skipped.id).state == "skipped"
    assert client.sessions.progress(session.id).answers == 5


def test_what_is_left_counts_second_answers_and_leased_rows(client):
    session = start(client, blobs(6, labelled=0), overlap=2)
    assert client.sessions.progress(session.id).owed == 12
    work(client, session)
    assert client.sessions.progress(session.id).owed == 6
    assert client.queries.next(session.id, "ben").yours_left == 6
    work(client, session, 5, "ben")
    last = client.queries.next(session.id, "ben")
    idle = client.queries.next(session.id, "ann")
    assert (last.yours_left, idle.yours_left, idle.finished) == (1, 0, False)
    assert client.queries.answer(last.queries[0].id, label="a", next=True).next.finished
    assert client.sessions.progress(session.id).owed == 0


def test_the_count_of_rows_left_gives_no_check_away_and_stays_near_the_truth(client):
    session = start(client, blobs(150, spread=1.5), guard=True, initial=45)
    counts = []
    while (offer := client.queries.next(session.id, "ann")).queries:
        counts.append(offer.yours_left)
        assert 0 <= client.sessions.progress(session.id).owed - offer.yours_left <= 10
        client.queries.answer(offer.queries[0].id, label=truth(offer.queries[0]))
    assert len(counts) > 105 and counts[:20] == list(range(105, 85, -1))


def test_ordered_classes_get_ordinal_alpha_and_weighted_kappa(client):
    grades, draw = ["none", "mild", "moderate", "severe", "critical"], random.Random(0)
    session = start(client, blobs(200, labelled=0), classes=sorted(grades))
    first = [draw.randrange(5) for _ in range(200)]
    second = [min(max(each + draw.choice([-1, 0, 1]), 0), 4) for each in first]
    for name, answers in (("first", first), ("second", second)):
        labels = {f"r{9000 - row}": grades[each] for row, each in enumerate(answers)}
        client.labels.add(session.id, labels, annotator=name)
    nominal = client.labels.agreement(session.id)
    client.sessions.change(session.id, classes=grades, ordered=True)
    ordinal = client.labels.agreement(session.id)
    assert ordinal.alpha > 0.8 and nominal.alpha < 0.45
    assert (nominal.level, ordinal.level) == ("nominal", "ordinal")
    weighted = cohen_kappa_score(first, second, weights="quadratic")
    assert ordinal.pairs[0].kappa == pytest.approx(weighted)
