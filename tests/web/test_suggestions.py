"""Texts with a language model's column, from the upload to the export. All of it is synthetic."""

import csv

from playwright.sync_api import expect

from web.steps import await_row, choose_file, open_tab, press, shown_row

TOPICS = {"billing": "charged twice for order", "delivery": "still waiting for the parcel of order"}


def topic(row):
    return list(TOPICS)[row % 2]


def guess(row):
    return {0: "Billing.", 2: "I cannot tell"}.get(row, topic(row))


def test_from_a_language_models_column_to_the_export(owner_page, client):
    page = owner_page
    page.goto("/#/sessions/new")
    rows = [f"{n},I am {TOPICS[topic(n)]} {n},{guess(n)},{70 + n % 30}%" for n in range(40)]
    choose_file(page, "tickets.csv", ["id,text,llm,sure", *rows])
    page.get_by_label("Suggestion column").select_option("llm")
    page.get_by_label("Confidence column").select_option("sure")
    press(page, "Read the file again")
    press(page, "Continue")
    expect(page.get_by_role("textbox", name="Classes")).to_have_value("billing\ndelivery")
    press(page, "Start labelling")
    page.get_by_label("Your name").fill("owner")
    press(page, "Start labelling")
    await_row(page, 0)
    (session,) = [found for found in client.sessions.list() if found.name == "tickets"]
    (first,) = client.queries.list(session.id)
    assert first.suggestion == topic(int(shown_row(page)))
    expect(page.get_by_role("main")).not_to_contain_text("llm")

    client.sessions.order_blind_round(session.id, 3)
    given = {}
    for answered in range(1, 6):
        row = shown_row(page)
        given[row] = topic(int(row))
        page.get_by_role("button", name=given[row]).last.click()
        await_row(page, answered)

    page.get_by_role("link", name="Dashboard").click()
    open_tab(page, "Annotators")
    card = page.locator("section.card", has_text="Suggestions from llm")
    expect(card).to_contain_text("Agrees with blind answers100%")
    expect(card).to_contain_text("count as gaps: “I cannot tell”")
    open_tab(page, "Export")
    with page.expect_download() as download:
        press(page, "CSV")
    exported = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["id"]: row["label"] for row in exported if row["label"]} == given
    assert [f"{r['id']},{r['text']},{r['llm']},{r['sure']}" for r in exported] == rows


def test_guesses_in_a_column_named_label_become_suggestions_in_one_step(owner_page, client):
    owner_page.goto("/#/datasets")
    rows = [f"I am {TOPICS[topic(n)]} {n},{topic(n)}" for n in range(12)]
    choose_file(owner_page, "guessed.csv", ["text,label", *rows])
    owner_page.get_by_label("Suggestion column").select_option("label")
    press(owner_page, "Read the file again")
    expect(owner_page.get_by_text('Column "label" gives suggestions.')).to_be_visible()
    (dataset,) = [found for found in client.datasets.list() if found.name == "guessed.csv"]
    assert dataset.labelled == 0
