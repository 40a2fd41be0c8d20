"""The pages offer whatever the service has."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from askance.cli.local import ServiceProcess
from support.servers import KEY
from web.steps import choose_file, open_tab, press

EXAMPLES = Path(__file__).parents[2] / "examples"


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
