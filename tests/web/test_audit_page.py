from playwright.sync_api import expect

from support.logs import as_csv, team
from web.steps import choose_file, press


def test_a_log_is_audited_and_its_labels_are_downloaded(owner_page):
    page = owner_page
    page.get_by_role("link", name="Audit").click()
    expect(page.get_by_text("Drop a log here")).to_be_visible()
    log = as_csv([*team(), ("<b>lone</b>", "dud", "cat")], "task,worker,pet")
    choose_file(page, "pets.csv", log.decode().splitlines())
    expect(page.get_by_role("alert")).to_contain_text("name it under “Answer column”")
    page.get_by_role("textbox", name="Answer column").fill("pet")
    press(page, "Audit again")
    first = page.get_by_role("region", name="People").get_by_role("row").nth(1)
    expect(first).to_contain_text("dud")
    expect(first).to_contain_text("Flagged: answers at random")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("region", name="Rows to check again")).to_contain_text("<b>lone</b>")
    press(page, "Show 111 more")
    expect(page.get_by_role("region", name="Best labels").get_by_role("row")).to_have_count(122)
    with page.expect_download() as saving:
        press(page, "Download as CSV")
    assert saving.value.suggested_filename == "pets-labels.csv"
    assert saving.value.path().read_text().splitlines()[1].startswith("0,cat,")
