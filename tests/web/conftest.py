import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from askance.cli.local import ServiceProcess
from support.servers import KEY

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 30_000
FRUIT = ["apple", "pear", "plum"]

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`askance serve` with its worker. The pages cannot tell databases apart, so one is enough."""
    process = ServiceProcess(f"sqlite:///{tmp_path_factory.mktemp('pages') / 'askance.db'}", KEY)
    yield process
    process.kill()


# Not for the whole run: Playwright keeps an event loop running in this thread while it lives.
@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("no Chromium: put it on PATH, or set CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page(browser, server):
    """A fresh browser tab. A script error or a breach of the content policy fails the test."""
    context = browser.new_context(base_url=server.url)
    context.set_default_timeout(PATIENCE_MS)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def owner_page(page, server):
    page.goto(f"/#key={server.key}")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    return page


@pytest.fixture
def fruit_session(client):
    """Start a session on synthetic rows whose id, modulo 3, gives the class."""

    def start(rows=60, **settings):
        lines = [f"{n},{10 * (n % 3) + n / 1000},{FRUIT[n % 3]}" for n in range(rows)]
        table = "\n".join(["id,weight,fruit", *lines]).encode()
        dataset = client.datasets.upload(table, label_column="fruit")
        defaults = {"name": "Fruit", "model": "knn", "initial": 12, "holdout": 6, "guard": False}
        return client.sessions.create(dataset.id, **{"classes": FRUIT, **defaults, **settings})

    return start


@pytest.fixture
def answers(client):
    def given(session):
        return [query for query in client.queries.list(session.id) if query.state == "answered"]

    return given


@pytest.fixture
def answer_next(client):
    """Answer an annotator's next query through the API, and return that query."""

    def answer(session, annotator, label, **details):
        (query,) = client.queries.next(session.id, annotator).queries
        client.queries.answer(query.id, label=label, **details)
        return query

    return answer


@pytest.fixture
def open_desk(page, client):
    """Follow an invitation as far as the first row."""

    def open_for(session, annotator="reader"):
        key = client.keys.invite(session.id, annotator).key
        page.goto(f"/label#key={key}")
        page.get_by_role("button", name="Start labelling").click()
        expect(page.get_by_role("button", name="Skip")).to_be_enabled()

    return open_for
