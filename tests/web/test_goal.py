import io
import re
from random import Random

import pytest
import xlsxwriter
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from support.goals import play, with_goal
from support.labelling import CLASSES, blobs, truth, wrong
from web.steps import await_row, open_tab, press, shown_row

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def class_of(row_id):
    return CLASSES[(9000 - int(row_id[1:])) % 3]


def unlabelled_spreadsheet(rows):
    file, lines = io.BytesIO(), blobs(rows, labelled=0, spread=0.6).decode().splitlines()
    with xlsxwriter.Workbook(file, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for place, line in enumerate(lines):
            sheet.write_row(place, 0, line.split(",")[:3])
    return {"name": "samples.xlsx", "mimeType": XLSX, "buffer": file.getvalue()}


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()


def standing(page):
    return page.get_by_role("region", name="Where you stand")


def test_from_an_unlabelled_spreadsheet_to_a_certified_export_and_its_report(owner_page, client):
    page = owner_page
    page.goto("/#/sessions/new")
    page.locator("input[type=file]").set_input_files(unlabelled_spreadsheet(400))
    press(page, "Continue")
    expect(page.get_by_label("Label this table")).to_be_checked()
    page.get_by_label("Wrong labels, at most").fill("15")
    page.get_by_role("textbox", name="Classes").fill("a, b, c")
    press(page, "Start labelling")
    page.get_by_label("Your name").fill("ann")
    press(page, "Start labelling")
    for answered in range(2):
        await_row(page, answered)
        page.get_by_role("button", name=class_of(shown_row(page)), exact=True).click()
    await_row(page, 2)
    expect(page.get_by_role("main")).not_to_contain_text("to go")

    (session,) = [found for found in client.sessions.list() if found.name == "samples"]
    play(client, session, until="auditing")
    page.reload()
    expect(
        page.get_by_text(re.compile(r"the goal (needs about \d\d more|is near)"))
    ).to_be_visible()
    play(client, session)
    page.reload()
    expect(page.get_by_text("The goal is met, and every row has a label.").first).to_be_visible()

    page.get_by_role("link", name="Dashboard").click()
    expect(standing(page)).to_contain_text("The goal is met: all 400 rows have a label.")
    end = client.results.certificate(session.id)
    book = CalamineWorkbook.from_filelike(io.BytesIO(downloaded(page, "Download the table")))
    header, *lines = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    assert len(rows) == 400 and all(row["label"] in CLASSES for row in rows)
    assert sum(row["source"] == "model" for row in rows) == end.by_model > 250
    assert sum(row["label"] != class_of(row["id"]) for row in rows) / 400 <= end.error_bound <= 0.15

    open_tab(page, "Export")
    expect(page.get_by_text(f"The model gave {end.by_model} of the labels")).to_be_visible()
    report, requests = downloaded(page, "Download the report").decode(), []
    page.goto("about:blank")
    page.on("request", lambda request: requests.append(request.url))
    page.set_content(report)
    expect(page.get_by_role("region", name="Summary")).to_contain_text(end.note)
    expect(page.get_by_role("heading", name="What this does not show")).to_be_visible()
    assert not requests


@pytest.mark.slow
def test_a_goal_is_set_to_find_a_class_and_changed_and_removed(owner_page, client):
    page = owner_page
    dataset = client.datasets.upload(blobs(300, labelled=0), id_column="id")
    page.goto(f"/#/sessions/new/{dataset.id}")
    page.get_by_role("combobox", name="Goal").select_option("find")
    page.get_by_role("textbox", name="Classes").fill("a, b, c")
    page.get_by_label("Class to find").select_option("b")
    page.get_by_label("Find at least").fill("97.5")
    press(page, "Start and invite others")
    open_tab(page, "Export")
    expect(page.get_by_text("no bound on wrong labels yet")).to_be_visible()
    (session,) = client.sessions.list(dataset.id)
    assert (session.goal.error, session.goal.misses) == (None, {"b": 0.025})

    open_tab(page, "Settings")
    press(page, "Change the goal")
    page.get_by_role("combobox", name="Goal").select_option("both")
    press(page, "Save the goal")
    expect(
        page.get_by_text("Label every row, with at most 5% of the labels wrong and")
    ).to_be_visible()
    assert client.sessions.get(session.id).goal.misses == {"b": 0.025}
    open_tab(page, "Overview")
    expect(standing(page)).to_contain_text("97.5% of the “b” rows found")
    press(page, "Change the goal")
    page.get_by_role("combobox", name="Goal").select_option("none")
    press(page, "Save the goal")
    expect(standing(page)).to_contain_text("0 of 300 rows have a label. 300 more answers")


@pytest.mark.slow
def test_a_goal_that_is_out_of_reach_comes_with_what_would_help(owner_page, client):
    page, random = owner_page, Random(0)
    session = with_goal(client, spread=1.3, error=0.03, budget=150)
    team = dict.fromkeys(
        "xyz", lambda query: wrong(query) if random.random() < 0.3 else truth(query)
    )
    play(client, session, team, batch=3)
    page.goto(f"/#/sessions/{session.id}")
    expect(standing(page)).to_contain_text(re.compile("out of reach.*sharpen the definitions"))
    press(page, "Have three answer each row")
    expect(page.get_by_text("Three people now answer each row.")).to_be_visible()
    page.get_by_role("button", name="Use 20% as the goal").click()
    expect(standing(page)).to_contain_text("at most 20% of the labels wrong")
    press(page, "Remove the budget")
    expect(page.get_by_text("The budget is removed.")).to_be_visible()
    changed = client.sessions.get(session.id)
    assert (changed.overlap, changed.goal.error, changed.budget) == (3, 0.2, None)


@pytest.mark.slow
def test_a_labelled_file_trains_a_model_with_no_answers(owner_page, client):
    page = owner_page
    dataset = client.datasets.upload(blobs(90), label_column="label", id_column="id")
    page.goto(f"/#/sessions/new/{dataset.id}")
    expect(page.get_by_label("Label this table")).to_have_count(0)
    page.get_by_label("Train a model").check()
    press(page, "Train the model")
    expect(standing(page)).to_contain_text(re.compile("All 90 rows.*agrees with the file's labels"))
