"""What someone who is held or flagged can still do to their labels, and what delays an alarm."""

import pytest

from askance.errors import Conflict
from support.annotators import checks_in, follow, guarded, report_of, until_flagged
from support.labelling import blobs, labels_of, one, start, truth, work, wrong


def ordinary(client, session, queries):
    checks = checks_in(client, session)
    return [query for query in queries if query.id not in checks]


def test_someone_who_is_held_cannot_revise_or_undo(client):
    session = start(client)
    first, second = work(client, session, 2)
    client.queries.undo(second.id)
    client.guard.hold(session.id, "ann")
    before = client.sessions.get(session.id)
    for call in (
        lambda: client.queries.revise(first.id, wrong(first)),
        lambda: client.queries.revise(first.id, truth(first), note="A new note"),
        lambda: client.queries.undo(first.id),
        lambda: client.queries.undo(first.id, ask_again=True),
        lambda: client.queries.undo(second.id, ask_again=True),
    ):
        with pytest.raises(Conflict, match="on hold"):
            call()
    assert client.queries.undo(second.id).state == "undone"  # a retry of what was done before
    assert client.sessions.get(session.id) == before
    client.guard.release(session.id, "ann")
    assert client.queries.revise(first.id, wrong(first)).label == wrong(first)


@pytest.mark.parametrize("guard", [True, False])
def test_answers_sent_while_held_are_kept_as_suspect_and_asked_again(client, guard):
    session = start(client, blobs(labelled=0), guard=guard)
    work(client, session, 3, "ben")
    (sound,) = work(client, session, 1)
    stocked = client.queries.next(session.id, "ann", count=5).queries
    client.guard.hold(session.id, "ann")
    for query in stocked:
        client.queries.answer(query.id, label=wrong(query))
    suspect = {row for row, label in labels_of(client, session).items() if label.suspect}
    first = {query.row_id for query in stocked if query.id not in checks_in(client, session)}
    assert suspect == first and len(first) >= 3 and sound.row_id not in suspect
    assert suspect <= {query.row_id for query in work(client, session, 8, "ben")}


def test_a_revision_made_while_flagged_is_suspect(client):
    session = guarded(client, guard={"on_flag": "blind"})
    early = ordinary(client, session, work(client, session, 20))
    until_flagged(client, session, follow)
    relabelled, annotated = early[:2]
    client.queries.revise(relabelled.id, wrong(relabelled))
    client.queries.revise(annotated.id, truth(annotated), note="Only a note")
    labels = labels_of(client, session)
    assert labels[relabelled.row_id].suspect and not labels[annotated.row_id].suspect


def test_and_so_is_one_made_between_the_onset_and_the_alarm(client):
    session = guarded(client, guard={"on_flag": "hold"})
    early = ordinary(client, session, work(client, session, 30))
    work(client, session, 2, decide=wrong)
    client.queries.revise(early[0].id, wrong(early[0]))
    until_flagged(client, session, wrong)
    labels = labels_of(client, session)
    assert labels[early[0].row_id].suspect and not labels[early[1].row_id].suspect


def test_an_undo_does_not_bring_back_a_suggestion_that_they_may_no_longer_see(client):
    session = guarded(client, guard={"on_flag": "blind"})
    last = until_flagged(client, session, follow)[-1]
    (again,) = client.queries.undo(last.id, ask_again=True).next.queries
    assert last.suggestion and (again.row_id, again.suggestion) == (last.row_id, None)


@pytest.mark.parametrize("initial", [45, 6])
@pytest.mark.parametrize(("count", "left"), [(5, 1), (5, 3), (40, 1)])
def test_tests_that_are_left_open_delay_an_alarm_only_briefly(client, count, left, initial):
    session = guarded(client, rows=300, initial=initial, guard={"on_flag": "report"})
    kept = set()
    while report_of_any(client, session) != "flagged":
        queries = client.queries.next(session.id, "ann", count).queries
        tests = [query.id for query in queries if query.id in checks_in(client, session)]
        kept |= set([each for each in tests if each not in kept][: left - len(kept)])
        for query in queries:
            if query.id not in kept:
                client.queries.answer(query.id, label=follow(query))
        assert report_of(client, session).answers < 100
    assert kept


def report_of_any(client, session):
    return next((report.verdict for report in client.guard.annotators(session.id)), None)


def test_repairing_again_after_an_undo_marks_what_the_report_says(client):
    session = guarded(client, guard={"on_flag": "hold"})
    work(client, session, 30)
    until_flagged(client, session, wrong)
    (first,) = client.guard.repairs(session.id)
    marked = labels_of(client, session)
    client.guard.undo_repair(session.id, first.id)
    position = client.sessions.get(session.id).position
    planned = client.guard.repair(session.id, "ann", dry_run=True)
    assert client.sessions.get(session.id).position == position
    assert client.guard.repair(session.id, "ann") == planned
    assert planned.onset == first.onset == report_of(client, session).onset > 20
    assert planned.suspect == first.suspect and labels_of(client, session) == marked


def test_the_owner_can_say_where_a_repair_starts(client):
    session = start(client)
    queries = work(client, session, 10)
    assert client.guard.repair(session.id, "ann", onset=7).suspect == 3
    suspect = {row for row, label in labels_of(client, session).items() if label.suspect}
    assert suspect == {query.row_id for query in queries[7:]}


def test_undoing_a_repair_says_what_will_change_and_keeps_the_corrections(client):
    session = guarded(client, guard={"on_flag": "hold"})
    work(client, session, 12, "ben")
    work(client, session, 12)
    until_flagged(client, session, wrong)
    corrected = ordinary(client, session, work(client, session, 2, "ben"))
    assert one(client, session, "ben") and corrected
    planned = client.guard.undo_repair(session.id, 1, dry_run=True)
    assert (planned.relabelled, planned.releases, planned.undone) == (len(corrected), True, False)
    assert report_of(client, session).standing == "held"
    client.guard.undo_repair(session.id, 1)
    labels = labels_of(client, session)
    assert [labels[query.row_id].annotator for query in corrected] == ["ben"] * len(corrected)
    assert not any(label.suspect for label in labels.values())
    assert report_of(client, session).standing == "active"


def test_undoing_and_repeating_a_repaired_answer_leaves_it_suspect(client):
    session = start(client, blobs(labelled=0))
    (query,) = work(client, session, 1, decide=wrong)
    client.guard.repair(session.id, "ann")
    (again,) = client.queries.undo(query.id, ask_again=True).next.queries
    client.queries.answer(again.id, label=wrong(again))
    assert labels_of(client, session)[query.row_id].suspect
