"""The bridge against a real Label Studio, whose program LABEL_STUDIO names."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from askance.integrations.label_studio import Bridge, LabelStudio, layout
from askance.integrations.label_studio.api import TokenAuth
from askance.integrations.label_studio.ledger import Stamp
from support.files import zipped
from support.images import swatch
from support.label_studio import cells, choice, suggestion, wide_table
from support.labelling import blobs, start
from support.receiver import eventually
from support.servers import client_of

pytestmark = pytest.mark.label_studio

OWNER, HONEST, STAMPER = (f"{name}@example.com" for name in ("owner", "honest", "stamper"))
PASSWORD = "only-for-this-test-1"
NO_CALLS_HOME = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "FEATURE_FLAGS_OFFLINE": "true",
}
TABLE = blobs(400, spread=0.8)
TRUTH = {
    (float(x), float(y)): label
    for _, x, y, label in (line.split(",") for line in TABLE.decode().splitlines()[1:])
}


class Program:
    def __init__(self, command, **environment):
        self.command, self.environment = command, os.environ | environment
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.command, env=self.environment)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Studio(Program):
    def __init__(self, program, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        options = ["--no-browser", "--internal-host=127.0.0.1", f"--port={port}"]
        account = [f"--username={OWNER}", f"--password={PASSWORD}"]
        environment = {"LABEL_STUDIO_BASE_DATA_DIR": str(folder), **NO_CALLS_HOME}
        # A key that it makes up is sometimes misread at a restart, and then no token works.
        environment["SECRET_KEY"] = "only-for-this-test-" * 3
        super().__init__([program, "start", *options, *account], **environment)

    def is_up(self):
        assert self.process.poll() is None, "Label Studio stopped"
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/health", verify=False).is_success

    def token(self, email, form):
        """Fill in the log-in or sign-up form, and make a personal access token."""
        with httpx.Client(base_url=self.url, timeout=60) as browser:
            browser.get(f"/user/{form}/")
            fields = {"email": email, "password": PASSWORD}
            csrf = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            browser.post(f"/user/{form}/", data=fields | csrf)
            return browser.post("/api/token/").raise_for_status().json()["token"]

    def user(self, email):
        auth = TokenAuth(self.url, self.token(email, "signup"))
        return httpx.Client(base_url=f"{self.url}/api", auth=auth, timeout=60)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def studio(tmp_path, cleanup):
    assert "LABEL_STUDIO" in os.environ, "set LABEL_STUDIO, or run `make test-label-studio`"
    running = Studio(os.environ["LABEL_STUDIO"], tmp_path / "label-studio")
    cleanup.callback(running.kill)
    eventually(running.is_up, seconds=600)
    return running


def next_task(user, project):
    def look():
        reply = user.get(f"/projects/{project}/next/")
        time.sleep(0.3 * (reply.status_code == 404))
        return reply.status_code != 404 and reply.raise_for_status().json()

    return eventually(look, seconds=120)


def annotate(user, task, label, **fields):
    body = {"result": [choice(label)], "lead_time": 1.5, **fields}
    return user.post(f"/tasks/{task['id']}/annotations/", json=body).raise_for_status().json()["id"]


def place(task):
    return float(cells(task)["x"]), float(cells(task)["y"])


def truth(task):
    return TRUTH[place(task)]


def arrived(client, session):
    """Each answer's annotation, annotator, row and label."""
    rows = {row.id: row.values for row in client.datasets.rows(session.dataset_id)}
    for event in client.sessions.history(session.id):
        if event.type == "answer":
            x, y = rows[event.row_id]["x"], rows[event.row_id]["y"]
            yield Stamp.of(event.details["note"]).annotation, event.annotator, (x, y), event.label


def test_two_users_work_through_crashes(studio, serve, tmp_path, cleanup):
    def story(*kinds):
        events = client.sessions.history(session.id)
        return [(e.query_id, e.annotator, e.label) for e in events if e.type in kinds]

    def work(rounds):
        for _ in range(rounds):
            for name, decide in ((HONEST, truth), (STAMPER, suggestion)):
                task = next_task(users[name], project)
                label = decide(task) if task["predictions"] else truth(task)
                given.append((annotate(users[name], task, label), name, place(task), label))

    def work_with_full_queue(rounds, *, while_down):
        eventually(lambda: len(story("answer")) == len(given), seconds=120)
        eventually(
            lambda: (
                users[HONEST].get(f"/projects/{project}/").json()["task_number"]
                >= len(given) + 2 * rounds
            )
        )
        while_down.kill()
        work(rounds)

    service = serve(f"sqlite:///{tmp_path / 'askance.db'}", "--no-worker")
    client = cleanup.enter_context(client_of(service, patience=60))
    session = start(client, TABLE, initial=60, guard=True)
    bridge = Program(
        [sys.executable, "-m", "askance", "connect", "label-studio", session.id, "--interval=0.3"],
        ASKANCE_URL=service.url,
        ASKANCE_KEY=service.key,
        LABEL_STUDIO_URL=studio.url,
        LABEL_STUDIO_API_KEY=studio.token(OWNER, "login"),
    )
    cleanup.callback(bridge.kill)
    users = {name: studio.user(name) for name in (HONEST, STAMPER)}
    for user in users.values():
        cleanup.callback(user.close)
    (project,) = eventually(
        lambda: [
            p["id"] for p in users[HONEST].get("/projects/").json()["results"] if p["task_number"]
        ]
    )
    given = []

    for _ in range(3):
        work(5)
        bridge.kill()
        bridge.start()
    work_with_full_queue(3, while_down=bridge)
    bridge.start()
    work(7)
    work_with_full_queue(3, while_down=service)
    serve(service.database, "--no-worker", "--port", service.url.rpartition(":")[2])
    work(7)
    studio.kill()
    studio.start()
    eventually(studio.is_up, seconds=600)
    work(15)

    eventually(lambda: len(story("answer")) >= 100)
    assert len(given) == 100
    assert sorted(arrived(client, session)) == given
    assert story("revision", "undo", "skip") == []
    assert len(users[HONEST].get("/projects/").json()["results"]) == 1
    reports = {report.annotator: report for report in client.guard.annotators(session.id)}
    print(reports[STAMPER].explanation, "Flagged at answer", reports[STAMPER].flagged_at)
    assert reports[STAMPER].diagnosis == "follows_suggestions"
    assert reports[HONEST].verdict != "flagged"

    user = users[HONEST]
    task = next_task(user, project)
    query_id, path = task["meta"]["askance_query"], f"/annotations/{annotate(user, task, 'a')}/"
    eventually(lambda: (query_id, HONEST, "a") in story("answer"))
    user.patch(path, json={"result": [choice("b")]}).raise_for_status()
    assert eventually(lambda: story("revision")) == [(query_id, HONEST, "b")]
    user.delete(path).raise_for_status()
    assert eventually(lambda: story("undo")) == [(query_id, HONEST, None)]
    annotate(user, task, "c")
    assert eventually(lambda: story("answer")[101:])[0][1:] == (HONEST, "c")
    task = next_task(user, project)
    copy = [{"data": task["data"], "meta": task["meta"]}]
    reply = user.post(f"/projects/{project}/import?return_task_ids=true", json=copy).json()
    eventually(lambda: user.get(f"/tasks/{reply['task_ids'][0]}/").status_code == 404)
    annotate(user, task, "a", was_cancelled=True)
    assert eventually(lambda: story("skip"))[0][1] == HONEST


def labelling_page(studio, project, cleanup):
    chromium = cleanup.enter_context(sync_playwright()).chromium
    page = chromium.launch(executable_path=shutil.which("chromium")).new_page()
    # Its pages call elsewhere, and ask it for tips that it fetches from elsewhere.
    page.route(lambda url: "heidi" in url or not url.startswith(studio.url), lambda r: r.abort())
    page.goto(f"{studio.url}/user/login/")
    page.fill("#email", OWNER)
    page.fill("#password", PASSWORD)
    page.press("#password", "Enter")
    page.wait_for_url(lambda url: "login" not in url)
    page.goto(f"{studio.url}/projects/{project}/data?labeling=1")
    return page


def test_a_wide_row_is_on_screen_whole_in_a_project_that_had_a_table(
    studio, serve, tmp_path, cleanup, monkeypatch
):
    names, table = wide_table()
    names[0], table = "<b>$m</b>", table.replace(b"m30", b"<b>$m</b>")
    client = cleanup.enter_context(client_of(serve(f"sqlite:///{tmp_path}/askance.db")))
    session = start(client, table)
    api = cleanup.enter_context(closing(LabelStudio(studio.url, studio.token(OWNER, "login"))))
    with monkeypatch.context() as earlier:
        earlier.setattr(layout, "ROW_TAG", '<Table name="row" value="$row"/>')
        earlier.setattr(layout, "lines", lambda values, _: values)
        Bridge(client, api, session.id, 1).sync()
    bridge = Bridge(client, api, session.id, 2)
    bridge.sync()

    page = labelling_page(studio, bridge.project, cleanup)
    for task in api.tasks(bridge.project, None):
        query = client.queries.get(task.meta[layout.QUERY_FIELD])
        lines = [f"{name}: {query.values[name]}" for name in names]
        row = page.locator(".lsf-htx-richtext", has_text=lines[0])
        expect(row).to_be_visible(timeout=60_000)
        assert row.inner_text().splitlines() == lines
        page.get_by_role("button", name="submit", exact=False).first.click()
    eventually(lambda: bridge.sync() or client.sessions.get(session.id).answers == 2)


def test_a_stored_image_is_on_screen_and_its_answer_arrives(studio, serve, tmp_path, cleanup):
    client = cleanup.enter_context(client_of(serve(f"sqlite:///{tmp_path}/askance.db")))
    dataset = client.datasets.upload(zipped({"scan.tif": swatch(format="TIFF", size=(3200, 800))}))
    session = client.sessions.create(dataset.id, classes=["scarlet", "azure"], guard=False)
    api = cleanup.enter_context(closing(LabelStudio(studio.url, studio.token(OWNER, "login"))))
    bridge = Bridge(client, api, session.id, 1)
    bridge.sync()
    page = labelling_page(studio, bridge.project, cleanup)
    drawn = "() => [...document.images].some((image) => image.naturalWidth === 1600)"
    page.wait_for_function(drawn, timeout=60_000)
    page.locator("label", has_text="scarlet").click()
    page.get_by_role("button", name="submit", exact=False).first.click()
    eventually(lambda: bridge.sync() or client.sessions.get(session.id).answers == 1)
    assert [each.label for each in client.labels.list(session.id)] == ["scarlet"]
