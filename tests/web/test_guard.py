"""The guard's settings, its reports with no tolerance, and disputes with the file."""

from playwright.sync_api import expect

from web.conftest import FRUIT
from web.steps import open_tab, press


def test_the_owner_changes_the_guard(owner_page, client, fruit_session):
    page, session = owner_page, fruit_session()
    page.goto(f"/#/sessions/{session.id}/settings")

    def saved():
        with page.expect_response(lambda response: response.request.method == "PATCH"):
            old = page.get_by_label("Session name").element_handle()
            press(page, "Save changes")
        old.wait_for_element_state("hidden")
        guard = client.sessions.get(session.id).guard
        return guard and (guard.tolerance, guard.alpha, guard.on_flag)

    expect(page.get_by_label("Limit on errors")).to_be_hidden()
    page.get_by_label("Watch for biased answers").check()
    page.get_by_label("Limit on errors").fill("7")
    assert saved() == (0.07, 0.05, "auto")
    expect(page.get_by_label("Limit on errors")).to_have_value("7")
    client.sessions.change(session.id, guard={"alpha": 0.01})
    page.get_by_label("Limit on errors").fill("")
    page.get_by_label("When someone is flagged").select_option("report")
    assert saved() == (None, 0.01, "report")
    page.get_by_label("Watch for biased answers").uncheck()
    assert saved() is False


def test_imported_sources_are_reported_and_repaired(owner_page, client, fruit_session):
    page = owner_page
    session = fruit_session(rows=120, initial=0, holdout=0, guard={"on_flag": "report"})
    for name, shift in [("careless", 1), ("first", 0), ("second", 0)]:
        labels = {row: FRUIT[(row + shift) % 3] for row in range(90)}
        client.labels.add(session.id, labels, annotator=name)
    page.goto(f"/#/sessions/{session.id}")
    open_tab(page, "Annotators")
    expect(page.get_by_text("A check is a row that has a label already")).to_be_visible()
    card = page.get_by_role("region", name="careless", exact=True)
    for text in ("Flagged", "Imported labels", "Needed to pass"):
        expect(card).to_contain_text(text)
    press(page, "Repair labels of careless")
    expect(page.get_by_role("dialog")).to_contain_text("90 labels")
    press(page, "Repair")
    expect(card).to_contain_text("90 labels marked suspect")


def test_a_reviewer_can_side_with_the_file(owner_page, client, fruit_session):
    page, session = owner_page, fruit_session(initial=["0", "1", "2"], holdout=0)
    client.labels.add(session.id, {"0": "pear"}, annotator="expert")
    page.goto(client.keys.invite_reviewer(session.id, "Ode").link)
    answers = page.get_by_role("region", name="Answers for row 0")
    expect(answers.get_by_role("row", name="The file")).to_contain_text("apple")
    press(page, "Settle row 0 as apple")
    expect(page.get_by_role("region", name="Settled rows")).to_contain_text("The file: apple")

    page.goto(f"/#/sessions/{session.id}")
    open_tab(page, "Rows")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Settled")
