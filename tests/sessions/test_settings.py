"""What a session's settings resolve to, and which are refused."""

import pytest

from askance.errors import InvalidInput
from support.labelling import blobs, labels_of, start


def rows_from(client, session, source):
    return {row for row, label in labels_of(client, session).items() if label.source == source}


def test_the_paper_preset(client):
    dataset = client.datasets.load_demo("synthetic-enzymes")
    session = client.sessions.create(dataset.id, preset="paper")
    assert (session.model, session.strategy, session.neighbours) == ("knn", "least_confidence", 5)
    assert (session.initial, session.holdout, session.budget) == (16, 0, 80)
    assert not (session.guard or session.merge_copies)
    assert client.sessions.get(session.id) == session


def test_a_given_setting_overrides_the_preset(client):
    session = start(client, preset="paper", strategy="entropy", budget=None, initial=7)
    assert (session.strategy, session.budget, session.initial) == ("entropy", None, 7)


def test_the_defaults_on_a_fully_labelled_file(client):
    dataset = client.datasets.upload(blobs(65), label_column="label")
    session = client.sessions.create(dataset.id)
    assert (session.model, session.initial, session.budget) == ("auto", 7, None)
    assert (session.guard.tolerance, session.guard.alpha) == (None, 0.05)
    assert session.label_rule == "likeliest"


@pytest.mark.parametrize(("labelled", "holdout"), [(20, 0), (100, 30)])
def test_every_label_of_a_partly_labelled_file_is_trusted(client, labelled, holdout):
    session = start(client, blobs(150, labelled=labelled))
    assert (session.initial, session.holdout) == (labelled - holdout, holdout)
    assert len(labels_of(client, session)) == labelled
    assert client.results.curve(session.id).basis == ("holdout" if holdout else "blind_agreement")


def test_the_seed_alone_picks_the_initial_rows(client):
    def drawn(**settings):
        return rows_from(client, start(client, **settings), "initial")

    assert drawn(seed=1) == drawn(seed=1, model="forest", budget=9) != drawn(seed=2)


def test_rows_can_be_named(client):
    session = start(client, initial=["r9000", "r8999"], holdout=["r8990"])
    assert rows_from(client, session, "initial") == {"r9000", "r8999"}
    assert rows_from(client, session, "holdout") == {"r8990"}
    assert session.holdout == ["r8990"]


def test_copies_never_sit_on_both_sides(client):
    lines = [f"r{row},{row % 20},0.5,{'abc'[row % 20 % 3]}" for row in range(60)]
    table = "\n".join(["id,x,y,label", *lines]).encode()
    session = start(client, table, initial=20, holdout=12, merge_copies=False)
    initial, held = (
        {int(row[1:]) % 20 for row in rows_from(client, session, source)}
        for source in ("initial", "holdout")
    )
    assert session.holdout == 12 and len(held) == 4 and not initial & held


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"initial": 61}, "only 60 labelled rows"),
        ({"initial": 2.5}, "whole count"),
        ({"initial": ["nobody"]}, 'no row "nobody"'),
        ({"initial": ["r9000"], "holdout": ["r9000"]}, "Take it out of one"),
        ({"budget": -1}, "`budget`"),
        ({"budget": True}, "`budget`"),
        ({"classes": ["a", "b"]}, "Add: c"),
        ({"classes": ["a", "b", "c", "a"]}, "twice: a"),
        ({"classes": None, "ordered": True}, "least to most severe"),
        ({"model": "svm"}, "Use one of: auto, knn"),
        ({"guard": {"alpha": 2}}, "`guard.alpha`"),
        ({"group_column": "site"}, "Use one of: x, y"),
        ({"definitions": {"z": "?"}}, "the classes are"),
    ],
)
def test_unusable_settings_are_refused(client, settings, cause):
    with pytest.raises(InvalidInput, match=cause):
        start(client, **settings)


def test_an_unlabelled_file_needs_classes(client):
    with pytest.raises(InvalidInput, match="Name them in `classes`"):
        start(client, blobs(labelled=0), classes=None)


def test_an_idempotency_key_tells_a_lifted_budget_from_the_presets(client):
    dataset_id = start(client).dataset_id
    client.sessions.create(dataset_id, idempotency_key=dataset_id, preset="paper")
    with pytest.raises(InvalidInput, match="Idempotency-Key"):
        client.sessions.create(dataset_id, idempotency_key=dataset_id, preset="paper", budget=None)
