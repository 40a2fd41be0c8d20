"""Rows that are added to a dataset while it has sessions."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from askance.errors import Conflict
from support.labelling import CLASSES, blobs, start, work


def rows(*labels, first=0):
    lines = [f"n{first + n},{n},{n},{label}" for n, label in enumerate(labels)]
    return "\n".join(["id,x,y,label", *lines]).encode()


def test_added_rows_join_the_blind_sample(client):
    session = start(client, blobs(40, labelled=0))
    assert len(work(client, session)) == 40
    client.datasets.add_rows(session.dataset_id, blobs(560, labelled=0, start=40, seed=1))
    work(client, session, 32)
    assert client.results.curve(session.id).points[-1].answers > 60
    assert client.sessions.order_blind_round(session.id, 100).blind_round == 100
    assert {query.suggestion for query in work(client, session, 5)} == {None}


def test_rows_added_one_at_a_time_join_it_too(client):
    session = start(client, blobs(4, labelled=0))
    work(client, session)
    for row in range(4, 24):
        client.datasets.add_rows(session.dataset_id, blobs(1, labelled=0, start=row, seed=row))
        client.queries.next(session.id, "ann")
    assert client.sessions.order_blind_round(session.id, 100).blind_round > 0


def test_a_session_created_while_rows_are_added_has_them(client):
    dataset = client.datasets.upload(blobs(3000), label_column="label")
    with ThreadPoolExecutor(4) as threads:
        for turn in range(4):
            adding = threads.submit(client.datasets.add_rows, dataset.id, rows(turn, first=turn))
            made = list(threads.map(client.sessions.create, [dataset.id] * 6))
            dataset = adding.result()
            for session in made:
                assert client.sessions.progress(session.id).rows == dataset.rows
                assert sorted(client.sessions.get(session.id).classes) == sorted(dataset.classes)


def test_an_append_that_one_session_refuses_changes_no_other(client):
    sessions = [start(client)]
    dataset_id = sessions[0].dataset_id
    sessions += [client.sessions.create(dataset_id) for _ in range(2)]
    for refusing in sessions:
        client.sessions.change(refusing.id, rename={"a": "b", "b": "a"})
        before = [client.sessions.get(each.id) for each in sessions]
        with pytest.raises(Conflict, match="stood for two classes"):
            client.datasets.add_rows(dataset_id, rows("a", "new"))
        assert [client.sessions.get(each.id) for each in sessions] == before
        assert client.datasets.get(dataset_id).rows == 60
        client.sessions.change(refusing.id, rename={"a": "b", "b": "a"})


@pytest.mark.parametrize(
    ("known", "typed"),
    [
        ("stage I-II", "stage I\N{EN DASH}II"),
        ("stage I-II", "stage I - II"),
        ("top_up", "top up"),
        ("bénin", "benin"),
        ("benign", "bening"),
    ],
)
def test_a_label_that_resembles_a_class_is_refused_until_it_is_confirmed(
    client, http, known, typed
):
    session = start(client, rows(known, "other"))
    path, file = f"/datasets/{session.dataset_id}/rows", {"file": rows(typed, first=2)}
    refusal = http.post(path, files=file)
    assert (refusal.status_code, refusal.json()["type"]) == (409, "urn:askance:new-classes")
    assert refusal.json()["classes"] == [{"label": typed, "resembles": known}]
    assert client.sessions.get(session.id) == session
    assert http.post(path, files=file, data={"new_classes": "allow"}).json()["rows"] == 3
    assert client.sessions.get(session.id).classes == [*session.classes, typed]


def test_a_label_is_compared_with_the_classes_that_only_a_session_has(client):
    session = start(client, blobs(labelled=0), classes=["mild", "severe"])
    with pytest.raises(Conflict, match='resembles "severe"'):
        client.datasets.add_rows(session.dataset_id, rows("Severe"))
    assert client.datasets.add_rows(session.dataset_id, rows("severe"), new_classes="refuse")


def test_a_plainly_different_label_becomes_a_class_and_the_notes_say_so(client):
    known = ["stage II", "A+", "relevant", "1-2", "1"]
    new = ["stage III", "A-", "irrelevant", "12", "-1"]
    dataset_id = start(client, rows(*known)).dataset_id
    with pytest.raises(Conflict, match="not classes yet"):
        client.datasets.add_rows(dataset_id, rows(*new, first=5), new_classes="refuse")
    dataset = client.datasets.add_rows(dataset_id, rows(*new, first=5))
    assert set(dataset.classes) == {*known, *new}
    assert all(label in dataset.notes[-1] for label in new)


@pytest.mark.parametrize("other", [{"name": "second"}, {"text_model": "some/model"}])
def test_one_idempotency_key_cannot_make_two_different_datasets(http, other):
    headers, file = {"Idempotency-Key": f"upload {other}"}, {"file": rows(*CLASSES)}

    def upload(**fields):
        return http.post("/datasets", files=file, data={"name": "first"} | fields, headers=headers)

    assert upload().json()["id"] == upload().json()["id"]
    refusal = upload(**other)
    assert refusal.status_code == 422 and "Idempotency-Key" in refusal.json()["detail"]
