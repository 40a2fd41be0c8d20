"""What whoever runs the service sees: probes, metrics, logs and the way it stops."""

import json
import socket
import time

import httpx
from prometheus_client.parser import text_string_to_metric_families

from support.labelling import one, start, work
from support.operations import run_sql
from support.servers import client_of, http_of


def samples(server):
    text = httpx.get(f"{server.url}/metrics").raise_for_status().text
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def answers_counted(server):
    counts = [sample for sample in samples(server) if sample.name.endswith("seconds_count")]
    return sum(sample.value for sample in counts if sample.labels["route"].endswith("/answer"))


def test_probes_need_no_key_and_metrics_name_no_data(server, client):
    assert httpx.get(f"{server.url}/ready").json()["status"] == "ok"
    before, session = answers_counted(server), start(client)
    work(client, session, 3, "Zebulon")
    httpx.get(f"{server.url}/Zebulon")
    assert answers_counted(server) == before + 3
    assert {sample.name: sample.value for sample in samples(server)}["askance_cache_bytes"] > 0
    assert not any(word in str(samples(server)) for word in (session.id, "Zebulon"))


def test_logs_are_json_with_request_ids_and_no_keys(serve, tmp_path, capfd):
    database = f"sqlite:///{tmp_path}/askance.db"
    server = serve(database, "--no-worker", ASKANCE_LOG_REQUESTS="true")
    with client_of(server) as client, http_of(server) as http:
        key = client.keys.invite(start(client).id, "ann").key
        given = http.get(f"/me?key={key}", headers={"X-Request-ID": "proxy-17"})
        made = http.get("/me", headers={"Authorization": f"Bearer {key}x"})
        run_sql(database, "UPDATE keys SET created_at = 'spoiled' WHERE role = 'annotator'")
        failed = http.get("/keys", params={"session_id": next(client.sessions.list()).id})
    server.stop()
    log = capfd.readouterr().err
    lines = [json.loads(line) for line in log.splitlines()]
    statuses = {line["request_id"]: line["status"] for line in lines if "status" in line}
    ids = [reply.headers["X-Request-ID"] for reply in (given, made, failed)]
    assert (ids[0], [statuses[name] for name in ids]) == ("proxy-17", [200, 401, 500])
    assert [line["request_id"] for line in lines if "error" in line] == [ids[2]]
    assert ids[2] in failed.json()["detail"]
    assert key not in log
    assert server.key not in log


def test_a_stop_finishes_the_call_under_way_and_leaves_one_file(serve, tmp_path):
    server = serve(f"sqlite:///{tmp_path}/askance.db")
    with client_of(server) as client:
        query = one(client, start(client))
    address, body = httpx.URL(server.url), b'{"label": "a"}'
    head = (
        f"POST /v1/queries/{query.id}/answer HTTP/1.1\r\nHost: here\r\nExpect: 100-continue\r\n"
        f"Authorization: Bearer {server.key}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(body)}\r\n\r\n"
    )
    with socket.create_connection((address.host, address.port), timeout=30) as call:
        call.sendall(head.encode())
        assert b" 100 " in call.recv(1000)
        server.process.terminate()
        time.sleep(0.5)
        call.sendall(body)
        assert b" 200 " in call.recv(1000)
    assert server.process.wait(30) == 0
    assert {file.name for file in tmp_path.iterdir()} == {"askance.db", "askance.db-lock"}
    assert run_sql(server.database, "SELECT answers FROM sessions") == [(1,)]
