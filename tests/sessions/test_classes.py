"""Merging classes and removing unused ones, midway."""

import pytest

from askance.errors import InvalidInput
from support.annotators import follow, guarded, report_of, until_flagged
from support.labelling import CLASSES, blobs, labels_of, one, start, truth, work
from support.operations import everything
from support.servers import client_of, http_of, thread_server


def merged(query):
    return "c" if truth(query) == "a" else truth(query)


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_a_class_that_is_renamed_onto_another_is_merged_into_it(client, model):
    definitions = {"a": "The first", "c": "The third"}
    session = start(client, blobs(90, spread=0.4), model=model, definitions=definitions)
    before = work(client, session, 20)
    waiting = one(client, session)
    for _ in range(2):  # A retry changes nothing more.
        changed = client.sessions.change(session.id, rename={"a": "c"})
        assert (changed.classes, changed.definitions) == (["b", "c"], {"c": "The third"})
    assert client.queries.answer(waiting.id, label=truth(waiting)).label == merged(waiting)
    after = work(client, session, 20)
    assert sum(query.suggestion == merged(query) for query in after) >= 16
    labels = labels_of(client, session)
    assert all(labels[query.row_id].label == merged(query) for query in before + after)
    told = [event.label for event in client.sessions.history(session.id) if event.type == "answer"]
    assert told == [merged(query) for query in [*before, waiting, *after]]
    confusion = client.results.confusion(session.id)
    assert [each.support for each in confusion.per_class] == [30, 60] and confusion.accuracy > 0.9
    (prediction,) = client.results.predict(session.id, [{"x": 0, "y": 0}])
    assert (prediction.label, set(prediction.probabilities)) == ("c", {"b", "c"})


def test_a_merge_ends_a_conflict_between_the_two(client):
    session = start(client, blobs(labelled=0), overlap=2)
    client.labels.add(session.id, {"r9000": "a", "r8999": "a"}, annotator="first")
    client.labels.add(session.id, {"r9000": "b", "r8999": "c"}, annotator="second")
    client.sessions.change(session.id, rename={"b": "a"})
    assert [conflict.row_id for conflict in client.labels.conflicts(session.id)] == ["r8999"]


def test_rows_added_later_under_the_merged_name_join_its_class(client):
    session = start(client, blobs(labelled=9))
    client.sessions.change(session.id, rename={"a": "c"})
    client.datasets.add_rows(session.dataset_id, b"id,x,y,label\nnew,0,0,a")
    assert labels_of(client, session)["new"].label == "c"
    assert client.sessions.get(session.id).classes == ["b", "c"]


def test_a_class_can_be_removed_once_nothing_uses_it(client):
    session = start(
        client, blobs(labelled=9), classes=["typo", *CLASSES], definitions={"typo": "?"}
    )
    (query,) = work(client, session, 1, decide=lambda _: "typo")
    with pytest.raises(InvalidInput, match="Add: typo"):
        client.sessions.change(session.id, classes=CLASSES)
    client.queries.undo(query.id)
    changed = client.sessions.change(session.id, classes=CLASSES)
    assert (changed.classes, changed.definitions) == (CLASSES, {})
    with pytest.raises(InvalidInput, match="not a class"):
        client.queries.answer(one(client, session).id, label="typo")
    asked = work(client, session, 5)
    told = [event.label for event in client.sessions.history(session.id) if event.type == "answer"]
    assert told == ["typo", *map(truth, asked)]


def test_the_guide_has_a_new_version_when_a_class_changes(client):
    session = start(client)
    versions = [client.queries.next(session.id, "ann").guide_version]
    for change in ({"classes": CLASSES[::-1]}, {"definitions": {"a": "New"}}, {"budget": 50}):
        client.sessions.change(session.id, **change)
        versions.append(client.queries.next(session.id, "ann").guide_version)
    assert versions == [0, 1, 2, 2] and client.sessions.guide(session.id).version == 2


def test_the_guard_goes_on_after_a_merge_and_a_restart_changes_nothing(database):
    with thread_server(database) as server, client_of(server) as client, http_of(server) as http:
        session = guarded(client, classes=["unused", *CLASSES], guard={"on_flag": "report"})
        work(client, session, 15)
        client.queries.next(session.id, "ann", count=5)
        client.sessions.change(session.id, rename={"a": "c"}, classes=["b", "c"])
        work(client, session, 15)
        until_flagged(client, session, follow, "herd")
        assert report_of(client, session).verdict != "flagged"
        before = everything(http), list(client.guard.annotators(session.id))
    with thread_server(database) as server, client_of(server) as client, http_of(server) as http:
        assert (everything(http), list(client.guard.annotators(session.id))) == before


def test_the_retry_of_a_chain_of_renames_merges_nothing(client):
    session = start(client)
    for _ in range(2):
        changed = client.sessions.change(session.id, rename={"a": "b", "b": "c", "c": "d"})
        assert changed.classes == ["b", "c", "d"]


def test_points_from_before_a_merge_do_not_depend_on_whether_they_were_read(client):
    curves = []
    for reads in (True, False):
        session = start(client, blobs(90, spread=2))
        work(client, session, 10)
        if reads:
            client.results.curve(session.id)
        client.sessions.change(session.id, rename={"a": "c"})
        curves.append(client.results.curve(session.id))
    assert curves[0] == curves[1]
