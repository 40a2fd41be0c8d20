"""Input past a limit is refused by a server that has little memory to spare."""

import io
import json
import resource
import socket
import sys
import zipfile
from pathlib import Path

import httpx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from askance import limits
from askance.cli.local import ServiceProcess
from support.labelling import start, work
from support.servers import KEY, client_of, http_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")

SPARE_BYTES = 700 * 1024**2


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('capped')}/askance.db"
    server = ServiceProcess(database, KEY, ["--no-worker"])
    try:
        with client_of(server, timeout=60) as client:
            server.session = start(client, instructions="warm")
            work(client, server.session, 1)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            cap = 1024 * int(status.partition("VmData:")[2].split()[0]) + SPARE_BYTES
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))
            yield server
            assert len(list(client.datasets.list())) == len(work(client, server.session, 1)) == 1
    finally:
        server.kill()


def parquet(rows, columns):
    """Small when packed: every cell is 0."""
    file, zeros = io.BytesIO(), pa.repeat(pa.scalar(0, pa.int8()), rows)
    pq.write_table(pa.table({f"c{n}": zeros for n in range(columns)}), file)
    return file.getvalue()


def unpacks_too_far():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("xl/workbook.xml", "<workbook/>")
        archive.writestr("xl/worksheets/sheet1.xml", "<worksheet/>")
        archive.infolist()[-1].file_size = limits.UNPACKED_BYTES + 1
    return file.getvalue()


def csv(header, lines):
    return "\n".join([header, *lines]).encode()


FILES = {
    "rows.csv": (limits.ROWS, lambda: b"x,label\n" + b"1,a\n" * (limits.ROWS + 1)),
    "rows.parquet": (limits.ROWS, lambda: parquet(limits.ROWS + 1, 1)),
    "columns.csv": (
        limits.COLUMNS,
        lambda: csv("label" + "".join(f",c{n}" for n in range(12_000)), ["1" + ",1" * 12_000] * 3),
    ),
    "cell.csv": (limits.CELL_CHARACTERS, lambda: csv("x,label", ["1,a", "y" * 30_000_000 + ",b"])),
    "classes.csv": (limits.CLASSES, lambda: csv("x,label", [f"1,c{n}" for n in range(50_000)])),
    "unpacked.xlsx": (limits.UNPACKED_BYTES >> 30, unpacks_too_far),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit(capped, name):
    limit, make = FILES[name]
    with http_of(capped) as http:
        options = {"label_column": "label"} if name.endswith(".csv") else {}
        reply = http.post("/datasets", files={"file": (name, make())}, data=options)
    assert reply.status_code in (413, 422), reply.text
    assert f"{limit:,}" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("kind", "size"),
    [("multipart/form-data; boundary=x", limits.UPLOAD_BYTES), ("text/plain", limits.JSON_BYTES)],
)
def test_a_body_declared_too_long_is_refused_unread(capped, kind, size):
    address = httpx.URL(capped.url)
    head = (
        f"POST /v1/datasets HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {KEY}\r\n"
        f"Content-Type: {kind}\r\nContent-Length: {size + 1}\r\n\r\n"
    )
    with socket.create_connection((address.host, address.port), timeout=30) as call:
        call.sendall(head.encode())
        assert b" 413 " in call.recv(1000)


def test_a_body_of_no_declared_length_is_counted(capped):
    pieces = (b" " * 1024**2 for _ in range(1 + limits.JSON_BYTES // 1024**2))
    with http_of(capped) as http:
        reply = http.post("/sessions", content=pieces, headers={"Content-Type": "application/json"})
    assert reply.status_code == 413


CALLS = {
    "count": ("/sessions/{id}/next", {"annotator": "ann", "count": limits.BATCH + 1}, limits.BATCH),
    "name": ("/sessions/{id}/next", {"annotator": "n" * 10_000}, limits.NAME_CHARACTERS),
    "batch": ("/answers", {"answers": [{"query_id": "q"}] * (limits.BATCH + 1)}, limits.BATCH),
    "predict": (
        "/sessions/{id}/predict",
        {"rows": [{}] * (limits.PREDICT_ROWS + 1)},
        limits.PREDICT_ROWS,
    ),
    "runs": ("/studies", {"dataset_id": "DATASET", "seeds": 10_000}, limits.STUDY_RUNS),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_past_a_limit(capped, name):
    path, body, limit = CALLS[name]
    body = json.loads(json.dumps(body).replace("DATASET", capped.session.dataset_id))
    with http_of(capped) as http:
        reply = http.post(path.format(id=capped.session.id), json=body)
    assert reply.status_code in (413, 422), reply.text
    assert str(limit) in reply.json()["detail"].replace(",", "")


def test_a_million_unknown_fields_are_one_fault(capped):
    body = b"{" + b",".join(b'"%d":0' % number for number in range(1_000_000)) + b"}"
    with http_of(capped) as http:
        headers = {"Content-Type": "application/json"}
        reply = http.post("/sessions", content=body, headers=headers)
    assert reply.status_code in (413, 422), reply.text


def test_an_annotator_may_send_little(capped):
    with client_of(capped) as client:
        key = client.keys.invite(capped.session.id, "ann").key
    with http_of(capped, key) as http:
        reply = http.post("/answers", json={"answers": [{}] * (limits.ANNOTATOR_BYTES // 2)})
    assert reply.status_code == 413
