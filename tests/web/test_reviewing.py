"""The review page, from the owner's invitation to its revocation."""

from playwright.sync_api import expect

from web.steps import open_tab, press


def test_an_invited_reviewer_settles_conflicts(owner_page, client, fruit_session):
    page = owner_page
    session = fruit_session(initial=["0", "1", "2"], holdout=0, instructions="Go by the weight.")
    page.goto(f"/#/sessions/{session.id}")
    open_tab(page, "Conflicts")
    press(page, "Invite a reviewer")
    page.get_by_label("Their name").fill("Dr <b>Ode</b>")
    press(page, "Make the link")
    link = page.get_by_label("Link", exact=True).input_value()
    page.evaluate("localStorage.clear()")

    page.goto(link)
    expect(page.get_by_text("You settle its conflicts as Dr <b>Ode</b>.")).to_be_visible()
    expect(page.get_by_text("Go by the weight.")).to_be_visible()
    expect(page.get_by_text("No conflicts")).to_be_visible()
    assert "key=" not in page.url
    client.labels.add(session.id, {"10": "apple", "11": "apple"}, annotator="first")
    client.labels.add(session.id, {"10": "pear", "11": "plum"}, annotator="second")
    expect(page.get_by_text("2 conflicts to settle")).to_be_visible()
    press(page, "Settle row 10 as pear")
    expect(page.get_by_text("1 conflict to settle")).to_be_visible()
    page.reload()
    expect(page.get_by_role("region", name="Settled rows")).to_contain_text("Dr <b>Ode</b>")
    (settled,) = client.labels.conflicts(session.id, settled=True)
    assert (settled.row_id, settled.label, settled.settled_by) == ("10", "pear", "Dr <b>Ode</b>")

    (key,) = client.keys.list(session.id)
    client.keys.revoke(key.id)
    page.reload()
    expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()
