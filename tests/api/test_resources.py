"""Uploads, lists, deletion, retries and errors, over plain HTTP."""

from concurrent.futures import ThreadPoolExecutor
from secrets import token_hex

import httpx
import pytest

from askance import limits
from support.labelling import blobs, start, work
from support.servers import thread_server


def upload(http, content, headers=None, **fields):
    return http.post("/datasets", files={"file": ("t.csv", content)}, data=fields, headers=headers)


def rows_of(http, reply):
    return http.get(f"/datasets/{reply.json()['id']}/rows").json()["items"]


def test_a_european_csv_is_read_right(http):
    content = "\ufeffid;x;label\r\n1;1,5;a\r\n007;;NA\r\n".encode()
    assert rows_of(http, upload(http, content, label_column="label", id_column="id")) == [
        {"id": "1", "values": {"x": 1.5}, "label": "a", "files": {}},
        {"id": "007", "values": {"x": None}, "label": "NA", "files": {}},
    ]


def test_number_labels_stay_text_and_a_blank_is_none(http):
    reply = upload(http, b"x,label\n1.5,0\n2.5,1\n3.5,\n", label_column="label")
    assert (reply.status_code, reply.json()["classes"]) == (201, ["0", "1"])
    assert [row["label"] for row in rows_of(http, reply)] == ["0", "1", None]


def test_a_broken_line_is_named_and_nothing_is_imported(client, http):
    before = list(client.datasets.list())
    reply = upload(http, b"x,label\n1,a\n2,b\n3,b,oops\n4,a\n", label_column="label")
    assert reply.status_code == 422 and "line 4" in reply.json()["detail"].lower()
    assert list(client.datasets.list()) == before


@pytest.mark.parametrize(
    "path", ["/datasets/{d}/rows", "/sessions/{s}/labels", "/sessions/{s}/history"]
)
def test_pages_add_up_to_the_whole(client, http, path):
    session = start(client)
    work(client, session, 9)
    path, items, cursor = path.format(d=session.dataset_id, s=session.id), [], {}
    while (page := http.get(path, params={"limit": 4, **cursor}).json())["next_cursor"]:
        items, cursor = items + page["items"], {"cursor": page["next_cursor"]}
    assert len(items) > 4 and items + page["items"] == http.get(path).json()["items"]
    assert http.get(path, params={"cursor": "x"}).status_code == 422
    assert http.get(path, params={"limit": limits.PAGE + 1}).status_code == 422


def test_sessions_are_listed_in_order_without_the_runs_of_studies(client, http):
    first = start(client)
    run = client.sessions.create(first.dataset_id, study_id=(study := token_hex()))
    second = client.sessions.create(first.dataset_id)
    params = {"dataset_id": first.dataset_id, "limit": 1}
    page = http.get("/sessions", params=params).json()
    rest = http.get("/sessions", params=params | {"cursor": page["next_cursor"]}).json()
    assert [item["id"] for item in page["items"] + rest["items"]] == [first.id, second.id]
    assert rest["next_cursor"] is None and list(client.sessions.list(study_id=study)) == [run]


def test_a_dataset_with_sessions_is_deleted_only_by_force(client, http):
    session = start(client)
    (query,) = work(client, session, 1)
    path = f"/datasets/{session.dataset_id}"
    assert http.delete(path).status_code == 409
    assert http.delete(path, params={"force": True}).status_code == 204
    for gone in (path, f"{path}/rows", f"/sessions/{session.id}/curve", f"/queries/{query.id}"):
        assert http.get(gone).status_code == 404


def test_a_deleted_session_is_gone(client, http):
    session = start(client)
    work(client, session, 1)
    client.sessions.delete(session.id)
    assert http.post(f"/sessions/{session.id}/next", json={"annotator": "a"}).status_code == 404
    assert http.delete(f"/sessions/{session.id}").status_code == 404
    assert http.delete(f"/datasets/{session.dataset_id}").status_code == 204


def test_retries_under_one_key_create_one_of_each(http):
    key = {"Idempotency-Key": token_hex()}

    def once(call):
        with ThreadPoolExecutor(4) as pool:
            first, *others = pool.map(lambda _: call().raise_for_status().json(), range(4))
        assert others == [first] * 3
        return first

    dataset = once(lambda: upload(http, blobs(), key, label_column="label"))
    session = once(lambda: http.post("/sessions", json={"dataset_id": dataset["id"]}, headers=key))
    body = {"role": "annotator", "session_id": session["id"], "annotator": "a"}
    once(lambda: http.post("/keys", json=body, headers=key))
    files = {"file": ("more.csv", blobs(3, start=60))}
    grown = once(lambda: http.post(f"/datasets/{dataset['id']}/rows", files=files, headers=key))
    assert grown["rows"] == 63
    other = http.post("/sessions", json={"dataset_id": dataset["id"], "seed": 1}, headers=key)
    assert other.status_code == 422 and "Idempotency-Key" in other.json()["detail"]


def test_a_demo_is_stored_once_and_says_what_it_is(client):
    dataset = client.datasets.load_demo("synthetic-enzymes")
    assert client.datasets.load_demo("synthetic-enzymes") == dataset
    assert dataset.rows == 159 and "synthetic" in " ".join(dataset.notes).lower()


JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("method", "path", "request_", "status", "cause"),
    [
        ("GET", "/nothing", {}, 404, "/docs"),
        ("PUT", "/datasets", {}, 405, "/docs"),
        ("GET", "/sessions/%00", {}, 422, "NUL"),
        ("POST", "/datasets", {}, 422, "`file` is missing"),
        ("POST", "/sessions", {"json": {}}, 422, "`dataset_id` is missing"),
        ("POST", "/sessions", {"json": {"dataset_id": "x"}}, 404, "no dataset"),
        ("POST", "/sessions", {"content": "{oops", "headers": JSON}, 422, "not JSON"),
        ("POST", "/sessions", {"content": b"\xff{", "headers": JSON}, 422, "UTF-8"),
        ("POST", "/sessions", {"content": '{"\\ud800": 1}', "headers": JSON}, 422, "`"),
        ("POST", "/sessions", {"data": {"dataset_id": "x"}}, 422, "Content-Type"),
        ("POST", "/sessions/x/next", {"json": {}}, 422, "who will answer"),
    ],
)
def test_errors_are_problem_documents(http, method, path, request_, status, cause):
    reply = http.request(method, path, **request_)
    assert reply.headers["content-type"] == "application/problem+json"
    problem = reply.json()
    assert reply.status_code == problem["status"] == status
    assert problem["type"].startswith("urn:askance:") and cause in problem["detail"]


def test_cors_is_only_for_the_origins_that_are_set(tmp_path):
    def allowed(url, origin):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        reply = httpx.options(f"{url}/v1/sessions", headers=headers, verify=False)
        return reply.headers.get("access-control-allow-origin")

    with thread_server(f"sqlite:///{tmp_path}/a.db", cors_origins="https://tool.example") as server:
        assert allowed(server.url, "https://tool.example") == "https://tool.example"
        assert allowed(server.url, "https://other.example") is None
