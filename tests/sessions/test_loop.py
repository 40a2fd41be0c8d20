"""Asking and answering."""

import time

import pytest

from askance.errors import Conflict, InvalidInput, NotFound
from askance.schemas.queries import BulkItem
from support.labelling import CLASSES, blobs, labels_of, one, start, truth, work, wrong


def other_than(label):
    return CLASSES[CLASSES.index(label) - 1]


def test_agreeing_stores_the_suggestion(client):
    session = start(client)
    query = one(client, session)
    receipt = client.queries.answer(query.id, agree=True)
    assert (receipt.state, receipt.label) == ("answered", query.suggestion)
    label = labels_of(client, session)[query.row_id]
    assert (label.label, label.source, label.annotator) == (query.suggestion, "answer", "ann")


def test_disagreeing_takes_one_step_or_two(client):
    session = start(client)
    first = one(client, session)
    assert client.queries.answer(first.id, agree=False, label="b").label == "b"
    second = one(client, session)
    waiting = client.queries.answer(second.id, agree=False, next=True)
    assert (waiting.state, waiting.label) == ("awaiting_label", None)
    assert [(q.id, q.state) for q in waiting.next.queries] == [(second.id, "awaiting_label")]
    assert client.queries.answer(second.id, label=second.suggestion).state == "answered"
    assert client.queries.answer(second.id, agree=False).label == second.suggestion


def test_the_same_answer_twice_is_one_and_another_is_refused(client):
    session = start(client)
    query = one(client, session)
    first = client.queries.answer(query.id, agree=True, next=True)
    again = client.queries.answer(query.id, label=query.suggestion, next=True)
    assert (again.label, again.next.queries[0].id) == (first.label, first.next.queries[0].id)
    for other in ({"label": other_than(query.suggestion)}, {"skip": True}, {"agree": False}):
        with pytest.raises(Conflict, match="revise"):
            client.queries.answer(query.id, **other)
    assert client.sessions.get(session.id).answers == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({}, "empty"),
        ({"label": "bening"}, 'Label "bening" is not a class of this session. Use one of: a, b, c'),
        ({"skip": True, "label": "a"}, "skip takes no"),
        ({"agree": "yes"}, "`agree`"),
        ({"lable": "a"}, "`lable` is not a field"),
    ],
)
def test_a_bad_answer_names_the_cause_and_changes_nothing(client, answer, cause):
    session = start(client)
    query = one(client, session)
    before = client.sessions.get(session.id)
    with pytest.raises(InvalidInput, match=cause):
        client.queries.answer(query.id, **answer)
    assert client.sessions.get(session.id) == before


def test_agreeing_with_another_label_is_refused(client):
    query = one(client, start(client))
    with pytest.raises(InvalidInput, match="not the suggestion"):
        client.queries.answer(query.id, agree=True, label=other_than(query.suggestion))


def test_an_unknown_query_is_not_found(client):
    session = start(client)
    for query_id in ("nothing", f"{session.id}-7", f"{session.id}-x", "se_0-0"):
        with pytest.raises(NotFound, match="no query"):
            client.queries.answer(query_id, agree=True)


def test_a_reload_gives_the_same_query_and_one_lease(client):
    session = start(client)
    queries = [one(client, session) for _ in range(5)]
    assert len({query.id for query in queries}) == 1
    assert queries[-1].expires_at > queries[0].expires_at
    assert client.sessions.progress(session.id).leased == 1


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_draining_the_pool_serves_each_id_once_with_its_own_answer(client, model):
    session = start(client, blobs(30, labelled=0), model=model)
    asked = work(client, session)
    assert len({query.row_id for query in asked}) == len(asked) == 30
    stored = {row_id: label.label for row_id, label in labels_of(client, session).items()}
    assert stored == {query.row_id: truth(query) for query in asked}
    stop = client.queries.next(session.id, "ann")
    assert (stop.reason, stop.remaining, stop.retry_after) == ("pool_empty", 0, None)


def test_a_batch_larger_than_the_pool_is_short(client):
    session = start(client, blobs(12), initial=4)
    queries = client.queries.next(session.id, "ann", count=50).queries
    assert len({query.row_id for query in queries}) == len(queries) == 8
    client.queries.answer_many(BulkItem(query_id=query.id, agree=True) for query in queries)
    assert client.queries.next(session.id, "ann").reason == "pool_empty"


def test_the_last_row_leased_to_another_is_not_the_end(client):
    session = start(client, blobs(7), initial=6)
    one(client, session, "first")
    reply = client.queries.next(session.id, "second")
    assert (reply.reason, reply.remaining) == ("all_leased", 1)
    assert reply.retry_after > 0


def test_a_late_answer_is_kept_and_the_first_answer_stands(client):
    session = start(client, blobs(7), initial=6, lease_seconds=0.01, label_rule="first")
    slow = one(client, session, "slow")
    time.sleep(0.02)
    quick = one(client, session, "quick")
    assert quick.row_id == slow.row_id
    client.queries.answer(slow.id, label="a")
    client.queries.answer(quick.id, label="b")
    assert labels_of(client, session)[slow.row_id].annotator == "slow"
    answers = [e for e in client.sessions.history(session.id) if e.type == "answer"]
    assert [(e.annotator, e.label) for e in answers] == [("slow", "a"), ("quick", "b")]


def test_agreeing_stores_what_was_shown_after_the_model_changed(client):
    session = start(client, initial=3)
    query = one(client, session)
    changed = other_than(query.suggestion)
    work(client, session, annotator="other", decide=lambda _: changed)
    assert client.results.predict(session.id, [query.values])[0].label == changed
    assert client.queries.answer(query.id, agree=True).label == query.suggestion


def test_skipping_everything_ends_clearly_and_trains_nothing(client):
    session = start(client, blobs(10), initial=5, budget=2)
    skipped = []
    while queries := client.queries.next(session.id, "ann").queries:
        assert client.queries.answer(queries[0].id, skip=True).state == "skipped"
        skipped.append(queries[0].row_id)
    assert len(set(skipped)) == len(skipped) == 5
    stop = client.queries.next(session.id, "ann")
    assert (stop.reason, stop.remaining) == ("pool_empty", 5)
    assert len(labels_of(client, session)) == 5
    assert one(client, session, "other").row_id in skipped


def test_the_budget_counts_live_leases(client):
    session = start(client, budget=3)
    queries = client.queries.next(session.id, "ann", count=5).queries
    assert len(queries) == 3
    waiting = client.queries.next(session.id, "other")
    assert waiting.reason == "budget_spent" and waiting.retry_after
    work(client, session)
    stop = client.queries.next(session.id, "ann")
    assert (stop.reason, stop.remaining, stop.retry_after) == ("budget_spent", 51, None)
    assert list(client.sessions.history(session.id))[-1].type == "finished"
    client.sessions.change(session.id, budget=4)
    assert len(work(client, session)) == 1


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_undo_puts_everything_back_and_keeps_both_records(client, model):
    session = start(client, model=model, budget=6)
    work(client, session, 5)
    rows = [row.values for row in client.datasets.rows(session.dataset_id)]

    def state():
        return (
            client.results.predict(session.id, rows),
            client.results.curve(session.id),
            client.sessions.progress(session.id),
            client.labels.export(session.id),
        )

    before = state()
    (query,) = work(client, session, 1, decide=wrong)
    assert state() != before
    assert client.queries.undo(query.id).state == "undone"
    assert state() == before
    with pytest.raises(Conflict, match="undone"):
        client.queries.answer(query.id, label=wrong(query))
    told = [e.type for e in client.sessions.history(session.id) if e.query_id == query.id]
    assert told == ["query", "answer", "undo"]


def test_undo_can_ask_the_same_row_again_first(client):
    session = start(client)
    query = one(client, session)
    client.queries.answer(query.id, label="a", next=True)
    (again,) = client.queries.undo(query.id, ask_again=True).next.queries
    assert (again.row_id, again.suggestion) == (query.row_id, query.suggestion)
    assert client.queries.undo(query.id, ask_again=True).next.queries[0].id == again.id
    assert one(client, session).id == again.id != query.id


def test_revising_changes_the_label(client):
    session = start(client)
    query = one(client, session)
    with pytest.raises(Conflict, match="no label to revise"):
        client.queries.revise(query.id, "a")
    client.queries.answer(query.id, label="a", note="unsure")
    assert client.queries.revise(query.id, "b").label == "b"
    assert labels_of(client, session)[query.row_id].label == "b"
    assert client.queries.get(query.id).note == "unsure"


def test_a_bulk_call_spans_sessions_with_a_result_for_each_item(client):
    first, second = one(client, start(client)), one(client, start(client))
    results = client.queries.answer_many(
        [
            BulkItem(query_id=first.id, agree=True, next=True),
            BulkItem(query_id="nothing-0", agree=True),
            BulkItem(query_id=second.id, label="zebra"),
            BulkItem(query_id=second.id, label="c"),
        ]
    )
    assert [result.problem and result.problem.status for result in results] == [
        None,
        404,
        422,
        None,
    ]
    assert results[0].receipt.next.queries[0].id != first.id
    assert results[3].receipt.label == "c"


def test_an_integration_names_who_answered(client):
    session = start(client, label_rule="first")
    query = one(client, session, "tool")
    first = client.queries.answer(query.id, label="a", annotator="one")
    second = client.queries.answer(query.id, label="b", annotator="two")
    assert first.query_id == query.id != second.query_id
    assert client.queries.answer(query.id, label="b", annotator="two") == second
    assert labels_of(client, session)[query.row_id].annotator == "one"
    assert client.sessions.get(session.id).answers == 2


def test_a_session_without_suggestions_takes_labels_only(client):
    query = one(client, start(client, suggestions="never"))
    assert (query.suggestion, query.confidence) == (None, None)
    with pytest.raises(InvalidInput, match="No suggestion"):
        client.queries.answer(query.id, agree=True)
    assert client.queries.answer(query.id, label="a").state == "answered"


def test_a_paused_session_issues_nothing_but_keeps_answers(client):
    session = start(client)
    query = one(client, session)
    assert client.sessions.change(session.id, paused=True).paused
    assert client.queries.next(session.id, "ann").reason == "paused"
    assert client.queries.answer(query.id, agree=True).state == "answered"
    client.sessions.change(session.id, paused=False)
    assert one(client, session).id != query.id
