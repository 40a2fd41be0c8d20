"""Searching a dataset's rows, and a session's."""

import pytest

from support.labelling import blobs, start

TABLE = """id,text,amount,day,secret,intent
k1,My TOP-UP failed,12.5,2024-01-31,hush,card
k2,Where is my card?,-3,2024-02-01,hush,top_up
k3,Can I top up at the CAFÉ,125,2024-02-02,hush,
k4,100% (a.*b) \\E,7,2024-02-03,hush,card
"""


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("topup", "k1 k2 k3"),
        (" Top_Up ", "k1 k2 k3"),
        ("café", "k3"),
        ("cafe\u0301", "k3"),
        ("12.5", "k1"),
        ("-3", "k1 k2"),
        ("2024-02", "k2 k3 k4"),
        ("00:00", ""),
        ("K4", "k4"),
        (".*", "k4"),
        ("% (", "k4"),
        ("\\E", "k4"),
        ("hush", ""),
        ("", "k1 k2 k3 k4"),
    ],
)
def test_what_a_search_finds(client, search, found):
    options = {"label_column": "intent", "id_column": "id", "ignore_columns": ["secret"]}
    dataset = client.datasets.upload(TABLE.encode(), **options)
    assert [row.id for row in client.datasets.rows(dataset.id, search)] == found.split()


def test_pages_of_matches_join_up(client, http, monkeypatch):
    monkeypatch.setattr("askance.tables.searching.BLOCK_ROWS", 7)
    path, found, cursor = f"/datasets/{start(client).dataset_id}/rows", [], ""
    while cursor is not None:
        page = http.get(path, params={"search": "B", "limit": 6, "cursor": cursor}).json()
        found, cursor = found + [row["id"] for row in page["items"]], page["next_cursor"]
    assert found == [f"r{9000 - row}" for row in range(1, 60, 3)]


def test_a_session_is_searched_by_its_own_labels_too(client):
    session = start(client, blobs(labelled=0), classes=["top_up", "card"])
    client.labels.add(session.id, {"r8990": "top_up", "r8991": "card"}, annotator="ann")
    client.queries.next(session.id, "ben", row_ids=["r8990"])
    (row,) = client.sessions.rows(session.id, "topup")
    assert (row.row_id, row.label, row.file_label) == ("r8990", "top_up", None)
    assert (row.answered_by, row.queued_for) == (["ann"], ["ben"])
    assert not list(client.sessions.rows(session.id, "nothing"))
