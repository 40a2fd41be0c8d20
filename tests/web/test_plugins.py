"""The pages offer whatever the service has, and go on without a plug-in that has gone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from askance.cli.local import ServiceProcess
from support.labelling import labels_of, start, work
from support.servers import KEY, client_of
from web.steps import choose_file, open_tab, press

EXAMPLES = Path(__file__).parents[2] / "examples"
FRAGILE = """
import os
from sklearn.naive_bayes import GaussianNB

class Fragile(GaussianNB):
    def predict_proba(self, features):
        os.stat({switch!r})
        return super().predict_proba(features)

MODELS = {{"fragile": Fragile}}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    files = [f"--plugin={EXAMPLES / name}.py" for name in ("naive_bayes", "letters", "tired")]
    process = ServiceProcess(f"sqlite:///{tmp_path_factory.mktemp('pages')}/db", KEY, files)
    yield process
    process.kill()


def test_an_encoder_a_model_and_an_oracle_can_be_chosen(owner_page, client):
    page = owner_page
    page.goto("/#/datasets")
    rows = [f"{'AC'[n % 2] * 4} and then {n:03b},{'ab'[n % 2]}" for n in range(40)]
    choose_file(page, "reads.csv", ["read,label", *rows])
    page.get_by_label("The type of read").select_option("Text")
    page.get_by_label("The encoder of read").select_option("Letters")
    press(page, "Read the file again")
    press(page, "Continue")
    page.get_by_text("More settings").click()
    page.get_by_label(re.compile("^Model")).select_option("Nb")
    expect(page.get_by_text("Gaussian Naive Bayes")).to_be_visible()
    page.get_by_label(re.compile("^Strategy")).select_option("Query by committee")
    press(page, "Start and invite others")
    open_tab(page, "Settings")
    expect(page.get_by_role("definition").filter(has_text="Query by committee")).to_be_visible()
    (session,) = client.sessions.list()
    assert (session.model, session.strategy) == ("nb", "committee")
    assert client.datasets.get(session.dataset_id).columns[0].encoder == "letters"

    page.goto(f"/#/studies/new/{session.dataset_id}")
    expect(page.get_by_label("Herding")).to_be_checked()
    expect(page.get_by_label("Regret aversion")).to_be_disabled()
    expect(page.get_by_label("Tired")).not_to_be_checked()


@pytest.fixture(scope="module")
def orphan(tmp_path_factory):
    """A session, on a service that was restarted without its model."""
    database = f"sqlite:///{tmp_path_factory.mktemp('orphan')}/db"
    process = ServiceProcess(database, KEY, [f"--plugin={EXAMPLES / 'naive_bayes.py'}"])
    try:
        with client_of(process) as client:
            session = start(client, model="nb", initial=9, suggestions="never", name="Left")
            work(client, session, 3)
    finally:
        process.stop()
    process = ServiceProcess(database, KEY)
    yield process, session
    process.kill()


def test_a_session_without_its_model_shows_its_progress_and_exports(page, orphan):
    server, _ = orphan
    page.goto(f"{server.url}/#key={KEY}")
    page.get_by_role("link", name="Left", exact=True).click()
    expect(page.get_by_text('The model "nb" is not installed')).to_be_visible()
    expect(page.get_by_text("Rows labelled")).to_be_visible()
    open_tab(page, "Export")
    for name in ("Excel", "JSON Lines", "Parquet", "CSV"):
        with page.expect_download() as download:
            press(page, name)
    assert download.value.path().read_text().count(",answer,") == 3
    with page.expect_download() as download:
        press(page, "Download the report")
    assert "Its plug-in failed" in download.value.path().read_text()


def test_an_answer_is_not_called_unsaved_when_only_the_next_row_fails(page, serve, tmp_path):
    plugin, switch = tmp_path / "fragile.py", tmp_path / "working"
    plugin.write_text(FRAGILE.format(switch=str(switch)))
    switch.touch()
    server = serve(f"sqlite:///{tmp_path}/db", f"--plugin={plugin}")
    with client_of(server) as client:
        session = start(client, model="fragile", strategy="random", initial=9, suggestions="never")
        page.goto(f"{server.url}/label#key={client.keys.invite(session.id, 'ann').key}")
        press(page, "Start labelling")
        expect(page.get_by_role("button", name="Skip")).to_be_enabled()
        switch.unlink()
        page.keyboard.press("1")
        expect(page.get_by_role("region", name="Row")).to_contain_text('model "fragile" failed')
        assert "not saved" not in page.inner_text("body")
        assert len(labels_of(client, session)) == 10
