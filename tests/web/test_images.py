import csv

from playwright.sync_api import expect

from support.files import zipped
from support.images import COLOURS, colour_of, swatch, swatch_zip, swatches
from web.steps import await_row, open_tab, press


def drawn_width(page, where):
    return page.locator(f"{where} img").bounding_box()["width"]


def test_from_a_zip_of_images_to_the_export(owner_page):
    page, files = owner_page, swatches(2, 1)
    content = zipped(files | {"red/broken.jpg": b"", ".DS_Store": b""})
    page.goto("/#/sessions/new")
    upload = {"name": "shades.zip", "mimeType": "application/zip", "buffer": content}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("red/broken.jpg")).to_be_visible()
    page.get_by_role("button", name="Zoom into blue/0.png").scroll_into_view_if_needed()
    expect(page.locator(".thumbnail img").first).to_be_visible()
    press(page, "Continue")
    press(page, "Start labelling")
    page.get_by_label("Your name").fill("owner")
    press(page, "Start labelling")
    await_row(page, answered := 0)
    while page.locator(".picture").count():  # The guard adds checks among the three rows.
        await_row(page, answered)
        assert drawn_width(page, ".picture") > 300
        assert "png" not in page.locator(".subject").inner_html()
        box = page.locator(".picture img").bounding_box()
        seen = page.screenshot(
            clip={"x": box["x"] + 99, "y": box["y"] + 99, "width": 9, "height": 9}
        )
        press(page, colour_of(seen))
        expect(page.get_by_text(f"{(answered := answered + 1)} answered")).to_be_visible()

    page.get_by_role("link", name="Dashboard").click()
    open_tab(page, "Export")
    with page.expect_download() as download:
        press(page, "CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["image"]: row["label"] for row in rows} == {
        path: colour_of(data) for path, data in files.items()
    }


def test_a_folder_is_chosen_and_another_added_as_a_class(owner_page, client, tmp_path):
    page, files = owner_page, {f"größen/{path}": data for path, data in swatches(1, 1).items()}
    for path, data in (files | {"dark/1.png": swatch(number=9), "dark/2.png": b""}).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)

    def choose(folder):
        with page.expect_file_chooser() as chooser:
            press(page, "Choose a folder of images")
        chooser.value.set_files(tmp_path / folder)

    page.goto("/#/datasets")
    choose("größen")
    expect(page.get_by_text("3 of 6 rows have a label")).to_be_visible()
    dataset = client.datasets.get(page.url.rpartition("/")[2])
    rows = client.datasets.rows(dataset.id)
    assert {r.files["image"]: client.datasets.image(r.values["image"]) for r in rows} == files

    page.goto(f"/#/sessions/{client.sessions.create(dataset.id).id}/settings")
    press(page, "Add rows")
    choose("dark")
    page.get_by_label("all of one new class").check()
    press(page, "Add them")
    press(page, "Add rows and classes")
    expect(page.get_by_text("dark/2.png")).to_be_visible()
    assert client.datasets.get(dataset.id).classes == [*sorted(COLOURS), "dark"]


def test_an_annotator_zooms_by_key_wheel_and_pinch(page, client, open_desk, answers):
    session = client.sessions.create(client.datasets.upload(swatch_zip()).id)
    open_desk(session)
    page.keyboard.press("z")
    fitted = drawn_width(page, ".stage")
    page.keyboard.type("+1")
    assert drawn_width(page, ".stage") > 1.4 * fitted > 700
    page.keyboard.press("0")
    page.mouse.move(600, 300)
    page.mouse.wheel(0, -300)
    page.wait_for_function("() => document.querySelector('.stage').scrollTop > 0")
    press(page, "Fit")
    touch = page.context.new_cdp_session(page)
    for kind, span in [("touchStart", 50), ("touchMove", 75), ("touchMove", 100), ("touchEnd", 0)]:
        fingers = [{"x": 600 + side * span, "y": 300} for side in (-1, 1) if span]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert 1.9 < drawn_width(page, ".stage") / fitted < 2.1
    page.keyboard.press("Escape")
    assert not answers(session)
    page.keyboard.press("1")
    await_row(page, 1)
    press(page, "Your answers")
    expect(page.locator(".thumbnail img")).to_be_visible()
