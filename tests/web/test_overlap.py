from playwright.sync_api import expect

from web.steps import press


def test_the_overlap_is_changed_in_the_settings(owner_page, client, fruit_session):
    session = fruit_session()
    owner_page.goto(f"/#/sessions/{session.id}/settings")
    owner_page.get_by_label("Annotators per row").fill("2")
    press(owner_page, "Save changes")
    expect(owner_page.get_by_text("The settings are saved.")).to_be_visible()
    assert client.sessions.progress(session.id).owed == 2 * (60 - 12 - 6)
