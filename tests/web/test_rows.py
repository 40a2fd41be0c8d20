"""The Rows tab: searching, and sending rows to an annotator."""

from playwright.sync_api import expect

from web.steps import await_row, press, shown_row

TABLE = """id,text,intent
k1,My card has not come,card
k2,<b>Top-up</b> by bank transfer has not reached my account after three days,top_up
k3,Where is my new card,
k4,Can I top up with cash,
k5,The card was declined in a shop,
"""


def test_rows_are_found_sent_and_met_on_the_labelling_page(owner_page, client, open_desk):
    page = owner_page
    dataset = client.datasets.upload(TABLE.encode(), label_column="intent", id_column="id")
    session = client.sessions.create(dataset.id, guard=False, aliases="never")
    for name in ("reader", "other"):
        client.keys.invite(session.id, name)
    client.queries.next(session.id, "other", row_ids=["k1"])
    page.goto(f"/#/sessions/{session.id}/rows")
    page.get_by_label("Search the rows").fill("topup")
    press(page, "Search")
    expect(page.get_by_text("2 rows", exact=True)).to_be_visible()
    expect(page.get_by_role("row", name="k2")).to_contain_text("<b>Top-up</b>")
    page.get_by_role("checkbox", name="k4").check()
    press(page, "Choose these")
    press(page, "Send to an annotator")
    page.get_by_role("combobox").select_option("reader")
    press(page, "Send")
    expect(page.get_by_text("2 rows waiting for reader")).to_be_visible()
    press(page, "Take back from other")
    expect(page.get_by_text("waiting for other")).to_be_hidden()

    open_desk(session)
    assert shown_row(page) == "k4"
    page.get_by_role("button", name="top_up").first.click()
    await_row(page, 1)
    assert shown_row(page) == "k2"
