"""Stored images: who gets them, what they give away, and that they stay and go with their rows."""

import csv
import io
from contextlib import closing

import pytest

from askance.datasets import images, loading
from askance.errors import InvalidInput, NotFound
from askance.store import Store
from askance.store import images as stored
from askance.store.backup import back_up, restore
from support.files import zipped
from support.images import COLOURS, colour_of, swatch, swatch_zip, swatches
from support.labelling import blobs, start
from support.operations import run_sql
from support.servers import client_of, thread_server


def files_of(client, dataset):
    return [client.datasets.image(row.values["image"]) for row in client.datasets.rows(dataset.id)]


def test_an_annotator_sees_the_image_and_no_path_and_the_export_has_it(client, server):
    dataset = client.datasets.upload(swatch_zip())
    assert (dataset.rows, dataset.labelled, dataset.classes) == (18, 12, sorted(COLOURS))
    session = client.sessions.create(dataset.id, guard=False)
    with client_of(server, client.keys.invite(session.id, "ann").key) as annotator:
        while queries := annotator.queries.next(session.id).queries:
            (query,) = queries
            assert not any(colour in query.model_dump_json() for colour in [*COLOURS, "png"])
            assert len(query.row_id) == len(query.row_name) == 12
            image = annotator.datasets.image(query.values["image"])
            annotator.queries.answer(query.id, label=colour_of(image))
    rows = list(csv.DictReader(io.StringIO(client.labels.export(session.id).decode())))
    assert sorted(row["image"] for row in rows) == sorted(swatches())
    assert all(row["label"] and row["image"].startswith(row["label"]) for row in rows)


def test_only_the_keys_of_the_datasets_sessions_get_an_image(client, server, http):
    dataset = client.datasets.upload(zipped({"a.png": swatch("red", 49)}))
    (address,) = (row.values["image"] for row in client.datasets.rows(dataset.id))
    own, other = client.sessions.create(dataset.id, classes=["a", "b"]), start(client)
    for invite in (client.keys.invite, client.keys.invite_reviewer):
        with client_of(server, invite(own.id, "ann").key) as allowed:
            assert allowed.datasets.image(address) == swatch("red", 49)
        with client_of(server, invite(other.id, "ann").key) as refused, pytest.raises(NotFound):
            refused.datasets.image(address)
    headers = http.get(address.removeprefix("/v1")).headers
    assert (headers["content-type"], headers["x-content-type-options"]) == ("image/png", "nosniff")
    assert headers["cache-control"] == "no-store"
    assert "sandbox" in headers["content-security-policy"]


def test_added_images_are_read_in_row_order_from_any_row(client, server, monkeypatch):
    monkeypatch.setattr(stored, "BATCH_BYTES", 200)
    monkeypatch.setattr(images, "ROWS_AT_ONCE", 4)
    files = {f"{n}.png": swatch("red", n % 5) for n in range(7)}
    table = "image,note\n" + "".join(f"{name},x\n" for name in [*files, "lost.png"])
    dataset = client.datasets.upload(zipped(files | {"list.csv": table}))
    more = {"0.png": swatch("blue"), "1.png": swatch("red", 1)}
    assert client.datasets.add_rows(dataset.id, zipped(more)).rows == 10
    rows = loading.corpus(server.service, dataset.id, 10).table
    expected = [*files.values(), None, *more.values()]
    for first in (0, 6):
        found = images.read(server.service.store, dataset.id, rows.values["image"][first:])
        assert list(found) == expected[first:]


def test_a_table_and_images_are_not_added_to_each_other(client):
    with pytest.raises(InvalidInput, match="send a zip of images"):
        client.datasets.add_rows(client.datasets.upload(swatch_zip()).id, b"image\nred/9.png\n")
    with pytest.raises(InvalidInput, match="send a table"):
        client.datasets.add_rows(client.datasets.upload(blobs()).id, swatch_zip())


def test_the_client_uploads_a_folder_and_adds_one_class_folder(client, tmp_path):
    for path, data in (swatches() | {".git/x.png": b"", ".DS_Store": b""}).items():
        (tmp_path / "shades" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "shades" / path).write_bytes(data)
    dataset = client.datasets.upload(tmp_path / "shades")
    assert (dataset.name, dataset.rows, dataset.labelled) == ("shades", 18, 12)
    assert client.datasets.add_rows(dataset.id, tmp_path / "shades" / "red").labelled == 16


def test_images_are_backed_up_and_deleted_with_their_own_dataset(database, tmp_path):
    with thread_server(database) as server, client_of(server) as client:
        dataset, twin = (client.datasets.upload(swatch_zip()) for _ in range(2))
        back_up(server.service.store, tmp_path / "backup")
        client.datasets.delete(twin.id)
        assert sorted(files := files_of(client, dataset)) == sorted(swatches().values())
        client.datasets.delete(dataset.id)
    assert run_sql(database, "SELECT count(*) FROM images") == [(0,)]
    with closing(Store(database)) as store:
        restore(store, tmp_path / "backup")
    with thread_server(database) as server, client_of(server) as client:
        assert files_of(client, dataset) == files
