"""The upload page's offer of a pretrained model, against a hub on loopback."""

import sys

import pytest
from playwright.sync_api import expect

from askance.pretrained import recommended
from support.hub import hub_of_this_process, texts
from support.images import swatch_zip
from support.servers import thread_server, working
from support.valve import valve_on
from web.steps import await_row, choose_file, open_tab, press


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """In this process, so that a test can hold the embedding up."""
    folder = tmp_path_factory.mktemp("offer")
    with hub_of_this_process(folder) as hub, thread_server(f"sqlite:///{folder}/a.db") as running:
        hub.publish(recommended()[0].name)
        running.hub = hub
        with working(running):
            yield running


def test_one_click_embeds_the_texts_while_labelling_starts(owner_page, client, server):
    page, lines = owner_page, texts(60, words=8).decode().splitlines()
    page.goto("/#/datasets")
    with valve_on() as valve:
        choose_file(page, "notes.csv", lines)
        offered = recommended()[0]
        expect(page.get_by_text(f"downloads 91 MB from {offered.source}")).to_be_visible()
        assert server.hub.paths == []
        press(page, "Use the text model")
        expect(page.get_by_text("Embedding: 0 of 60 rows")).to_be_visible()
        valve.let_through(2)
        expect(page.get_by_role("progressbar", name="Embedding")).to_have_js_property("value", 20)
        (dataset,) = client.datasets.list()
        assert (dataset.text_model, dataset.label_column) == (offered.name, "label")

        session = client.sessions.create(dataset.id, model="knn", guard=False, blind_share=0)
        page.goto(f"/label#session={session.id}")
        page.get_by_label("Your name").fill("ann")
        press(page, "Start labelling")
        await_row(page, 0)
        press(page, "Agree")
        await_row(page, 1)

        page.goto(f"/#/sessions/{session.id}")
        open_tab(page, "Export")
        with page.expect_download() as download:
            press(page, "CSV")
        assert len(download.value.path().read_text().splitlines()) == 61
        expect(page.get_by_text("Embedding: 20 of 60 rows")).to_be_visible()
        valve.let_through()
        expect(page.get_by_text("has embedded all 60 rows")).to_be_visible()


def test_the_offer_holds_for_a_dataset_that_is_stored_already(owner_page, client):
    plain = client.datasets.upload(texts(words=8), label_column="label", name="stored")
    owner_page.goto(f"/#/datasets/{plain.id}")
    press(owner_page, "Use the text model")
    expect(owner_page.get_by_text("has embedded all 30 rows")).to_be_visible()
    expect(owner_page.get_by_role("heading", name="stored (pretrained)")).to_be_visible()
    expect(owner_page.get_by_role("button", name="Use the")).to_have_count(0)
    assert client.datasets.get(plain.id) == plain


def test_without_the_extra_the_offer_for_images_says_what_to_install(owner_page, monkeypatch):
    monkeypatch.setitem(sys.modules, "timm", None)
    file = {"name": "swatches.zip", "mimeType": "application/zip", "buffer": swatch_zip()}
    owner_page.goto("/#/datasets")
    owner_page.locator("input[type=file]").first.set_input_files(file)
    expect(owner_page.get_by_text('pip install ".[images]"')).to_be_visible()
    expect(owner_page.get_by_role("button", name="Use the")).to_have_count(0)
