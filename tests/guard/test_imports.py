"""Imported sources are judged and repaired. The labels are simulated."""

from random import Random

import pytest

from support.annotators import report_of
from support.labelling import CLASSES, blobs, labels_of, start, work

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

TRUTH = {f"r{9000 - n}": CLASSES[n % 3] for n in range(150)}
SHARED, ALONE = list(TRUTH)[:120], list(TRUTH)[120:]


def imported(client, **settings):
    """Two sources are right on the shared rows, and a third guesses at every row."""
    session = start(client, blobs(150, labelled=0, spread=0.5), **{"guard": True, **settings})
    random = Random(0)
    client.labels.add(session.id, {row: random.choice(CLASSES) for row in TRUTH}, annotator="spam")
    for name in ("first", "second"):
        client.labels.add(session.id, {row: TRUTH[row] for row in SHARED}, annotator=name)
    return session


def verdicts(client, session):
    return {each.annotator: each.verdict for each in client.guard.annotators(session.id)}


def test_a_source_that_guesses_is_flagged_and_its_rows_are_asked_again(client, server):
    session = imported(client)
    assert verdicts(client, session) == {"spam": "flagged", "first": "no_sign", "second": "no_sign"}
    report, labels = report_of(client, session, "spam"), labels_of(client, session)
    assert report_of(client, session, "first").check_accuracy.value > 0.95
    assert (report.imported, report.answers, report.onset) == (150, 0, 0)
    assert all(labels[row].label == TRUTH[row] and not labels[row].disputed for row in SHARED)
    assert all(labels[row].suspect for row in ALONE)
    progress = client.sessions.progress(session.id)
    assert (progress.remaining, progress.owed, progress.finished) == (0, 30, False)
    server.service.cache.drop(session.id)
    assert (report_of(client, session, "spam"), labels_of(client, session)) == (report, labels)
    assert set(ALONE) <= {query.row_id for query in work(client, session)}
    assert {row: each.label for row, each in labels_of(client, session).items()} == TRUTH
    (repair,) = client.guard.repairs(session.id)
    assert (repair.suspect, repair.relabelled) == (150, 150)


def test_the_model_stands_in_for_a_worthless_label_until_someone_answers(client):
    session = imported(client, guard=False)
    by_model = [each for each in labels_of(client, session).values() if each.source == "model"]
    assert len(by_model) >= 10 and {each.row_id for each in by_model} <= set(ALONE)
    assert all(each.label == TRUTH[each.row_id] for each in by_model)
    assert {(each.suspect, each.annotator) for each in by_model} == {(True, None)}
    row = by_model[0].row_id
    (query,) = client.queries.next(session.id, "ann", row_ids=[row]).queries
    client.queries.answer(query.id, label=TRUTH[row])
    assert labels_of(client, session)[row].source != "model"


def test_a_merge_that_makes_the_import_right_gives_it_the_row_back(client):
    session = imported(client, guard=False)
    client.sessions.change(session.id, rename={"a": "c", "b": "c"})
    assert {each.source for each in labels_of(client, session).values()} == {"imported"}


def test_an_undone_repair_stays_undone(client):
    session = imported(client)
    client.guard.undo_repair(session.id, 1)
    client.labels.add(session.id, TRUTH, annotator="third")
    assert not any(each.suspect for each in labels_of(client, session).values())
    assert [repair.undone for repair in client.guard.repairs(session.id)] == [True]
    assert "overruled" in report_of(client, session, "spam").explanation


def test_an_owner_who_only_wants_reports_can_repair_by_hand(client):
    session = imported(client, guard={"on_flag": "report"})
    assert verdicts(client, session)["spam"] == "flagged"
    assert not list(client.guard.repairs(session.id))
    planned = client.guard.repair(session.id, "spam", dry_run=True)
    assert client.guard.repair(session.id, "spam") == planned and planned.suspect == 150


def test_imports_are_judged_once_the_guard_is_switched_on(client):
    session = imported(client, guard=False)
    assert "flagged" not in verdicts(client, session).values()
    client.sessions.change(session.id, guard=True)
    assert verdicts(client, session)["spam"] == "flagged"


def test_what_a_held_source_sends_is_suspect(client):
    session = start(client, blobs(labelled=0))
    client.labels.add(session.id, {"r9000": "a"}, annotator="vendor")
    client.guard.hold(session.id, "vendor")
    client.labels.add(session.id, {"r8999": "b"}, annotator="vendor")
    labels = labels_of(client, session)
    assert (labels["r9000"].suspect, labels["r8999"].suspect) == (False, True)
    assert work(client, session, 1)[0].row_id == "r8999"
