"""What each released schema stored opens whole. `support.fixture` makes the files."""

import gzip
import hashlib
import json
import re
from contextlib import closing

import pytest

from askance.state.codec import KINDS
from askance.store import Store
from askance.store.backup import copy, opened, tables_of
from askance.store.migrate import revisions, upgrade
from support.fixture import FOLDER
from support.labelling import truth
from support.servers import client_of, http_of, thread_server

RELEASED = sorted(path.name.partition(".")[0] for path in FOLDER.glob("*.sqlite.gz"))


def unpacked(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


def load_unmigrated(database, path, revision):
    """Give Postgres the old schema and rows, so that its own migrations meet the data."""
    with closing(Store(database)) as store, store.write() as db, opened(path, "ro") as source:
        upgrade(db, revision)
        copy(source, db, tables_of(source))


def estimates_in(reply, place):
    """The fields that are worked out from the answers when they are read, by today's method."""
    if reply.get("basis") == "blind_agreement":
        return reply.keys() - {"basis", "classes"}
    return {"advice", "expected_gain", "plateaued", "note"} if place.endswith("/curve") else set()


def assert_kept(then, now, place):
    """Later versions may show more fields, and nothing less."""
    if isinstance(then, dict):
        for name in then.keys() - estimates_in(then, place):
            assert_kept(then[name], now[name], f"{place} {name}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for number, pair in enumerate(zip(then, now, strict=True)):
            assert_kept(*pair, f"{place} {number}")
    elif place.endswith(" probability"):  # It is not stored, but estimated when it is read.
        assert (now is None) == (then is None), place
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), place


def test_the_present_schema_has_a_fixture_with_every_kind_of_event():
    shown = json.loads(unpacked(f"{revisions()[-1]}.json"))["shown"]
    histories = [page["items"] for path, page in shown.items() if path.endswith("/history")]
    assert {event["type"] for history in histories for event in history} == set(KINDS)


@pytest.mark.parametrize("revision", RELEASED)
def test_a_released_database_opens_whole_and_goes_on(database, revision, tmp_path):
    record, path = json.loads(unpacked(f"{revision}.json")), tmp_path / "askance.db"
    path.write_bytes(unpacked(f"{revision}.sqlite"))
    if not database.endswith(str(path)):
        load_unmigrated(database, path, revision)
    with thread_server(database) as server, http_of(server) as http:
        for call, shown in record["shown"].items():
            assert_kept(shown, http.get(call).raise_for_status().json(), call)
        for address in re.findall(r"/images/\w+", json.dumps(record["shown"])):
            assert hashlib.sha256(http.get(address).content).hexdigest()[:32] in address
        with client_of(server, record["key"]) as client:
            (query,) = client.queries.next(client.keys.me().session_id).queries
            assert client.queries.answer(query.id, label=truth(query), next=True).next.queries
