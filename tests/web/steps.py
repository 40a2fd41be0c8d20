"""Things that a person does on the pages."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.get_by_role("navigation", name="Session").get_by_role("link", name=name).click()


def choose_file(page, name, lines):
    file = {"name": name, "mimeType": "text/csv", "buffer": "\r\n".join(lines).encode()}
    page.locator("input[type=file]").set_input_files(file)


def await_row(page, answered):
    expect(page.get_by_text(f"{answered} answered")).to_be_visible()
    expect(page.get_by_role("button", name="Skip")).to_be_enabled()


def shown_row(page):
    return page.get_by_role("heading", name="Row").inner_text().removeprefix("Row ")
