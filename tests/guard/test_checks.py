"""Checks as annotators and owners meet them, through the API."""

import pytest

from askance.schemas.queries import BulkItem
from support.annotators import FIXED, checks_in, follow, guarded, report_of, until_flagged
from support.labelling import blobs, labels_of, one, start, truth, work, wrong

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def test_an_honest_annotator_is_checked_lightly_and_drains_the_pool(client):
    session = guarded(client, rows=150)
    before = labels_of(client, session)
    done = work(client, session)
    report, checks = report_of(client, session), checks_in(client, session)
    assert (report.verdict, report.answers, report.checks) == ("no_sign", len(done), len(checks))
    assert 5 <= len(checks) <= 15
    assert len({query.row_id for query in done}) == len(done)
    assert {query.row_id for query in done if query.id in checks} <= before.keys()
    assert len(labels_of(client, session)) == 150
    assert client.sessions.progress(session.id).finished


def test_checks_look_like_other_queries_and_change_no_label(client):
    session = guarded(client, guard={"on_flag": "report"}, label_rule="first")
    before = labels_of(client, session)
    done = work(client, session, 40, decide=wrong)
    checks = checks_in(client, session)
    ordinary = {query.confidence for query in done if query.id not in checks}
    assert {query.confidence for query in done if query.id in checks} <= ordinary
    assert len(checks) >= 3
    assert before.items() <= labels_of(client, session).items()


def test_annotators_are_told_once(client):
    session = guarded(client)
    assert "wrong on purpose" in client.queries.next(session.id, "ann").notice
    work(client, session, 1)
    assert client.queries.next(session.id, "ann").notice is None


def test_an_owner_can_forbid_wrong_suggestions(client):
    session = guarded(client, guard={"wrong_suggestions": False})
    assert "wrong on purpose" not in client.queries.next(session.id, "ann").notice
    done = until_flagged(client, session, wrong)
    checks = checks_in(client, session)
    assert all(query.suggestion == truth(query) for query in done if query.id in checks)


def test_checks_have_no_suggestion_where_no_query_has(client):
    done = until_flagged(client, guarded(client, suggestions="never"), wrong)
    assert {(query.suggestion, query.confidence) for query in done} == {(None, None)}


def test_an_undo_or_a_revision_erases_no_evidence(client):
    session = guarded(client, guard={"on_flag": "report"})
    for _ in range(15):
        query = one(client, session)
        client.queries.answer(query.id, label=wrong(query))
        client.queries.revise(query.id, truth(query))
        (again,) = client.queries.undo(query.id, ask_again=True).next.queries
        client.queries.answer(again.id, label=truth(again))
    report = report_of(client, session)
    assert (report.verdict, report.answers, report.check_accuracy.value) == ("flagged", 15, 0)


def test_a_large_batch_does_not_use_up_the_trusted_rows(client):
    session = guarded(client)
    queries = client.queries.next(session.id, "ann", 150).queries
    assert len({query.row_id for query in queries}) == 150
    assert 2 <= len(checks_in(client, session)) <= 10


def test_a_follower_is_caught_in_batches(client):
    session = guarded(client)
    for _ in range(3):
        queries = client.queries.next(session.id, "ann", 20).queries
        client.queries.answer_many(BulkItem(query_id=q.id, label=follow(q)) for q in queries[::-1])
    assert report_of(client, session).diagnosis == "follows_suggestions"


@pytest.mark.parametrize(("decide", "flagged"), [(follow, True), (truth, False)])
def test_with_no_trusted_rows_following_still_shows(client, decide, flagged):
    session = start(client, blobs(200, labelled=0), guard=FIXED)
    work(client, session, 80, decide=decide)
    report = report_of(client, session)
    assert report.verdict == ("flagged" if flagged else "too_little_evidence")
    assert "no trusted labels" in report.explanation
    labels = labels_of(client, session).values()
    sound = [label for label in labels if not label.suspect]
    assert len(sound) > 50
    assert all(label.label == "abc"[(9000 - int(label.row_id[1:])) % 3] for label in sound)


def test_skipping_wrong_suggestions_is_not_following(client):
    session = start(client, blobs(200, labelled=0), guard=True)
    work(client, session, 6)
    for _ in range(120):
        query = one(client, session)
        knows = query.suggestion in (None, truth(query))
        client.queries.answer(query.id, **({"label": truth(query)} if knows else {"skip": True}))
    report = report_of(client, session)
    assert report.verdict != "flagged"
    assert report.follows_drawn.count >= 3


def test_people_behind_a_shared_lease_holder_are_told_apart(client):
    session = guarded(client, rows=150)
    for _ in range(150):
        queries = client.queries.next(session.id, "tool", 6).queries
        for query, (name, decide) in zip(queries, [("ann", follow), ("bob", truth)], strict=False):
            client.queries.answer(query.id, label=decide(query), annotator=name)
    reports = {each.annotator: each for each in client.guard.annotators(session.id)}
    assert reports.keys() == {"ann", "bob"}
    assert reports["ann"].flagged_at <= 40
    assert reports["bob"].verdict != "flagged"
    assert client.queries.next(session.id, "tool").reason == "pool_empty"
    late = [each for each in labels_of(client, session).values() if each.annotator == "ann"]
    assert sum(not each.suspect for each in late) <= 10


def test_reordered_classes_give_the_order_of_severity(client):
    session = guarded(client, ordered=True, guard={"on_flag": "report"})
    client.sessions.change(session.id, classes=["c", "b", "a"])
    work(client, session, 30, decide=lambda query: {"c": "b", "b": "a", "a": "a"}[truth(query)])
    assert report_of(client, session).diagnosis == "leans_severe"


def test_with_the_guard_off_the_report_says_so(client):
    session = guarded(client, guard=False)
    work(client, session, 10, decide=follow)
    report = report_of(client, session)
    assert (report.verdict, report.answers, report.checks) == ("too_little_evidence", 10, 0)
    assert "guard is off" in report.explanation
