"""Ids that would give away a check or a class are kept from annotators."""

import random

import pytest

from support.servers import client_of

ROWS = 200


def table(labels, id_of=lambda row: f"S{row + 1}", header="sample_id"):
    draw = random.Random(0)
    lines = [
        f"{id_of(n)},{draw.random():.4f},{draw.random():.4f},{x}" for n, x in enumerate(labels)
    ]
    return "\n".join([f"{header},x,y,label", *lines]).encode()


def mixed(labelled):
    draw = random.Random(1)
    return [draw.choice("ab") if labelled(row) else "" for row in range(ROWS)]


FIRST_ARE_LABELLED = mixed(lambda row: row < 40)
SORTED_BY_CLASS = ["a"] * (ROWS // 2) + ["b"] * (ROWS // 2)
SCATTERED = random.Random(2).sample(FIRST_ARE_LABELLED, ROWS)


@pytest.fixture
def invite(client, server):
    """Start a session on a file, and give it with an annotator's client."""
    opened = []

    def start(file, **settings):
        dataset = client.datasets.upload(file, label_column="label")
        session = client.sessions.create(dataset.id, model="knn", **settings)
        opened.append(client_of(server, client.keys.invite(session.id, "ann").key))
        return session, opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.mark.parametrize("labels", [FIRST_ARE_LABELLED, SORTED_BY_CLASS])
def test_no_call_gives_an_annotator_an_id_that_tells(client, invite, labels):
    session, annotator = invite(table(labels))
    first, second = annotator.queries.next(session.id, count=2).queries
    seen = [first, *annotator.queries.answer(first.id, label="a", next=True).next.queries]
    seen += annotator.queries.undo(first.id, ask_again=True).next.queries
    seen += [annotator.queries.get(second.id), *annotator.queries.list(session.id)]
    real = {query.id: query for query in client.queries.list(session.id)}
    for query in seen:
        assert set(query.values) == {"x", "y"}
        assert query.row_id == query.row_name == real[query.id].row_name != real[query.id].row_id
        assert real[query.id].values["sample_id"] == f"S{real[query.id].row_id}"
    assert len({query.row_id for query in seen}) == 2
    assert [column.name for column in annotator.sessions.guide(session.id).columns] == ["x", "y"]


def test_ids_that_tell_nothing_are_shown(client, invite):
    session, annotator = invite(table(SCATTERED))
    (query,) = annotator.queries.next(session.id).queries
    assert query.values["sample_id"] == f"S{query.row_id}"


def test_an_id_whose_letters_tell_gets_an_alias_wherever_its_row_stands(invite):
    file = table(SCATTERED, lambda row: f"{row}-{'gold' if SCATTERED[row] else 'new'}", "id")
    session, annotator = invite(file)
    assert "-" not in annotator.queries.next(session.id).queries[0].row_id


def test_trusted_labels_that_come_later_count_too(client, invite):
    session, annotator = invite(table([""] * ROWS), classes=["a", "b"])
    assert "sample_id" in annotator.queries.next(session.id).queries[0].values
    client.labels.add(session.id, dict(enumerate(FIRST_ARE_LABELLED[:40], 1)), trusted=True)
    assert "sample_id" not in annotator.queries.next(session.id).queries[0].values


def test_a_file_name_that_says_what_to_judge_is_kept(invite):
    session, annotator = invite(table(SORTED_BY_CLASS, lambda row: f"call_{row}.wav", "file"))
    (query,) = annotator.queries.next(session.id).queries
    assert query.values["file"].endswith(".wav") and len(query.row_id) == 12


def test_the_owner_has_the_last_word(client, invite):
    session, annotator = invite(table(SORTED_BY_CLASS), aliases="never")
    assert "sample_id" in annotator.queries.next(session.id).queries[0].values
    session, annotator = invite(table(SCATTERED))
    client.sessions.change(session.id, aliases="always")
    (query,) = annotator.queries.next(session.id).queries
    assert "sample_id" not in query.values and len(query.row_id) == 12
