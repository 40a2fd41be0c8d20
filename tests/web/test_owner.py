import csv
import re

import pytest
from playwright.sync_api import expect

from web.steps import choose_file, open_tab, press

FRUIT = ["apple", "pear", "plum"]


def tab_to(page, control):
    """Press Tab until the control has the focus, then Enter."""
    expect(control).to_be_visible()
    for _ in range(40):
        if control.evaluate("control => control === document.activeElement"):
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {control}")


def test_from_upload_to_export(owner_page, client):
    page = owner_page
    page.goto("/#/sessions/new")
    rows = [f"c{n};{n},5;{n % 2}" for n in range(20)]
    choose_file(page, "crates.csv", ["crate;weight;shelf", *rows])
    expect(page.get_by_role("region", name="First rows")).to_contain_text("3.5")
    page.get_by_label("Id column").select_option("crate")
    page.get_by_label("The type of shelf").select_option("Category")
    press(page, "Read the file again")
    press(page, "Continue")
    (dataset,) = [found for found in client.datasets.list() if "crates" in found.name]
    assert dataset.id_column == "crate"
    assert [column.type for column in dataset.columns] == ["numeric", "categorical"]

    page.get_by_role("textbox", name="Classes").fill("light, heavy")
    press(page, "Start labelling")
    page.get_by_label("Your name").fill("owner")
    press(page, "Start labelling")
    given = {}
    for answered, label in enumerate(["light", "heavy", "light"], start=1):
        row = page.get_by_role("heading", name="Row").inner_text().removeprefix("Row ")
        given[row] = label
        press(page, label)
        expect(page.get_by_text(f"{answered} answered")).to_be_visible()

    page.get_by_role("link", name="Dashboard").click()
    open_tab(page, "Export")
    with page.expect_download() as download:
        press(page, "CSV")
    assert download.value.suggested_filename == "crates-labelled.csv"
    exported = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert len(exported) == 20
    assert {row["crate"]: row["label"] for row in exported if row["label"]} == given


def test_an_ambiguous_file_asks_how_to_read_it_and_finds_its_labels(owner_page):
    page = owner_page
    page.goto("/#/datasets")
    rows = [f"0{n}/0{n + 1}/2024,{n * n},{FRUIT[n % 2]}" for n in range(1, 8)]
    choose_file(page, "pickings.csv", ["picked,weight,label", *rows])
    page.get_by_role("dialog").get_by_label("Order in dates").select_option("Day first")
    press(page, "Read it again")
    expect(page.get_by_role("region", name="First rows")).to_contain_text("2024-02-01")
    expect(page.get_by_label("Label column")).to_have_value("label")


def test_from_a_flagged_annotator_to_repair(owner_page, client, fruit_session):
    page = owner_page
    session = fruit_session(rows=300, initial=60, holdout=30, guard={"on_flag": "report"})
    page.goto(f"/#/sessions/{session.id}")
    expect(page.get_by_text("from 0 annotators")).to_be_visible()
    for _ in range(60):
        (query,) = client.queries.next(session.id, "hasty").queries
        client.queries.answer(query.id, label=query.suggestion or "apple")

    page.get_by_role("link", name="See the evidence").click()
    card = page.get_by_role("region", name="hasty")
    expect(card).to_contain_text(re.compile("Flagged.*follow the suggestion"))
    press(page, "Hold hasty")
    expect(card).to_contain_text("On hold")
    assert client.queries.next(session.id, "hasty").reason == "annotator_held"
    press(page, "Repair labels of hasty")
    press(page, "Repair")
    expect(card).to_contain_text("marked suspect")
    suspect = sum(label.suspect for label in client.labels.list(session.id))
    expect(card).to_contain_text(f"{suspect} labels marked suspect")
    assert suspect > 10

    press(page, "Undo repair of hasty")
    press(page, "Undo the repair")
    expect(card).not_to_contain_text("marked suspect")
    assert not any(label.suspect for label in client.labels.list(session.id))
    press(page, "Repair labels of hasty")
    expect(page.get_by_role("dialog")).to_contain_text(f"This marks {suspect} labels")
    press(page, "Repair")
    expect(card).to_contain_text(f"{suspect} labels marked suspect")
    press(page, "Release hasty")
    expect(card).not_to_contain_text("On hold")
    assert client.queries.next(session.id, "hasty").queries


def test_the_keyboard_alone_goes_from_a_demo_to_an_invitation(owner_page, client):
    page = owner_page
    page.goto("/#/sessions/new")
    tab_to(page, page.get_by_role("button", name="Iris"))
    expect(page.get_by_label("Practise")).to_be_checked()
    tab_to(page, page.get_by_role("button", name="Start labelling"))
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("owner\n")
    expect(page.get_by_role("button", name="virginica")).to_be_enabled()
    tab_to(page, page.get_by_role("button", name="virginica"))
    expect(page.get_by_text(re.compile("Saved row .* as virginica"))).to_be_visible()
    tab_to(page, page.get_by_role("link", name="Dashboard"))
    expect(page.get_by_text("scored by a model that had not trained on it")).to_be_visible()
    tab_to(page, page.get_by_role("link", name="Annotators"))
    tab_to(page, page.get_by_role("button", name="Invite an annotator"))
    page.keyboard.type("colleague\n")
    page.goto(page.get_by_role("textbox", name="Link").input_value())
    expect(page.get_by_text("You are labelling as colleague")).to_be_visible()


@pytest.mark.slow
def test_settings_change_midway_and_a_conflict_is_settled(owner_page, client, fruit_session):
    page = owner_page
    session = fruit_session(overlap=2)
    (query,) = client.queries.next(session.id, "first").queries
    client.queries.answer(query.id, label="apple")
    client.labels.add(session.id, {query.row_id: "pear"}, annotator="second")

    page.goto(f"/#/sessions/{session.id}/settings")
    page.get_by_label("Budget").fill("40")
    page.get_by_label("Name of pear").fill("quince")
    page.get_by_label("Definition of pear").fill("Hard and yellow")
    press(page, "Add a class")
    page.keyboard.type("fig")
    press(page, "Move new class 4 up")
    press(page, "Save changes")
    expect(page.get_by_label("Name of fig")).to_be_visible()
    press(page, "Add rows")
    choose_file(page, "more.csv", ["id,weight", "100,1.5", "101,2.5"])
    press(page, "Add them")
    expect(page.get_by_text("62 rows")).to_be_visible()
    press(page, "Pause")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    changed = client.sessions.get(session.id)
    assert (changed.budget, changed.paused) == (40, True)
    assert changed.classes == ["apple", "quince", "fig", "plum"]
    assert changed.definitions == {"quince": "Hard and yellow"}

    open_tab(page, "Conflicts")
    press(page, f"Settle row {query.row_id} as quince")
    expect(page.get_by_text("No conflicts")).to_be_visible()
    labels = {label.row_id: label.label for label in client.labels.list(session.id)}
    assert labels[query.row_id] == "quince"


@pytest.mark.slow
def test_a_study_runs_and_shows_its_report(owner_page):
    page = owner_page
    page.goto("/#/studies/new")
    page.get_by_role("button", name=re.compile("^Iris")).click()
    for bias in ["Cognitive", "Hot hand", "Gambler", "Representative", "Anchoring"]:
        page.get_by_label(bias).uncheck()
    page.get_by_label("Seeds").fill("2")
    page.get_by_label("Answers in a run").fill("5")
    press(page, "Start the study")
    report = page.frame_locator("iframe")
    expect(report.get_by_role("table").filter(has_text="Herding").first).to_be_visible()
    assert "allow-scripts" not in page.locator("iframe").get_attribute("sandbox")
