"""Correcting how a file was read."""

from playwright.sync_api import expect

from web.steps import choose_file, press


def read_again(page):
    press(page, "Read the file again")
    expect(page.get_by_role("button", name="Continue")).to_be_visible()


def read_with_header(page, row):
    page.get_by_text("Sheet, separator").click()
    page.get_by_label("Header row").fill(row)
    read_again(page)


def test_choices_about_columns_hold_when_the_file_is_read_again(owner_page):
    page = owner_page
    page.goto("/#/datasets")
    cycles = ["defghij", "xyxyx", "ab", "pq", "klm"]
    rows = [",".join(cycle[n % len(cycle)] for cycle in cycles) for n in range(90)]
    choose_file(page, "trial.csv", ["colour,site,label,outcome,stage", *rows])

    def expect_ignored(*names):
        for name in names:
            expect(page.get_by_label(f"The use of {name}")).to_have_value("ignore")

    expect_ignored("outcome")
    page.get_by_label("The use of site").select_option("Ignore")
    read_with_header(page, "1")
    expect_ignored("site", "outcome")
    page.get_by_label("Label column").select_option("stage")
    read_again(page)
    expect_ignored("site", "outcome", "label")

    read_with_header(page, "0")
    expect(page.get_by_text("Read this way, the file has no “stage”, “site”")).to_be_visible()
    read_with_header(page, "1")
    expect_ignored("site", "outcome", "label")
    expect(page.get_by_label("Label column")).to_have_value("stage")


def test_a_dataset_in_use_says_that_it_cannot_be_corrected(owner_page, client):
    page = owner_page
    page.goto("/#/datasets")
    choose_file(page, "used.csv", ["weight,site", *(f"{n}.5,{'xy'[n % 2]}" for n in range(9))])
    page.get_by_label("The use of site").select_option("Ignore")

    def names():
        return [found.name for found in client.datasets.list() if "used" in found.name]

    client.sessions.create(page.url.rpartition("/")[2], classes=["a", "b"], name="Running")
    press(page, "Read the file again")
    expect(page.get_by_role("dialog", name="cannot apply")).to_contain_text("in use by “Running”")
    assert names() == ["used.csv"]
    press(page, "Make a new dataset")
    expect(page.get_by_text("This is a new dataset")).to_be_visible()
    assert names() == ["used.csv", "used.csv (corrected)"]


def test_a_file_of_quoted_lines_can_be_read_as_one_text_a_line(owner_page):
    page = owner_page
    page.goto("/#/datasets")
    choose_file(page, "wrapped.csv", ['"name,age,town"', *(f'"n{n},{n},t{n}"' for n in range(6))])
    expect(page.get_by_role("dialog")).to_contain_text("set the “Separator” to “None”")
    page.get_by_role("dialog").get_by_label("Separator").select_option("none")
    press(page, "Read it again")
    expect(page.get_by_role("region", name="First rows")).to_contain_text("n1,1,t1")
