from playwright.sync_api import expect

from support.labelling import blobs, work, wrong
from web.steps import open_tab, press


def test_a_review_is_started_followed_and_measured(owner_page, client):
    page = owner_page
    dataset = client.datasets.upload(blobs(90, spread=0.3), label_column="label", id_column="id")
    page.goto(f"/#/sessions/new/{dataset.id}")
    expect(page.get_by_label("Check these labels")).to_be_checked()
    page.get_by_label("Watch for biased answers").uncheck()
    press(page, "Start and invite others")
    open_tab(page, "Overview")
    (session,) = client.sessions.list(dataset.id)
    work(client, session, 1, decide=wrong)
    expect(page.get_by_text("Mistakes are still turning up")).to_be_visible()
    expect(page.get_by_role("heading", name="1 of 90 labels checked")).to_be_visible()
    press(page, "Measure what is left")
    page.get_by_label("How many rows").fill("10")
    press(page, "Draw it")
    expect(page.get_by_text("10 sampled rows to go")).to_be_visible()
    work(client, session, 10)
    page.mouse.move(0, 0)
    expect(page.get_by_text("95% interval: 0 to")).to_be_visible()
