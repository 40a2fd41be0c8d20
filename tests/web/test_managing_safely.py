"""The dashboard does what it says, to what was on screen, and loses no edit."""

import re

from playwright.sync_api import expect

from web.steps import choose_file, open_tab, press


def labels(client, session):
    return {label.row_id: label for label in client.labels.list(session.id)}


def test_conflicts_hold_still_and_a_settlement_can_be_changed(owner_page, client, fruit_session):
    page = owner_page
    session = fruit_session(classes=["apple", "pear", "plum"], ordered=True)
    early, late = [str(n) for n in range(60) if str(n) not in labels(client, session)][:2]

    def differ_on(row):
        client.labels.add(session.id, {row: "apple"}, annotator="first")
        client.labels.add(session.id, {row: "pear"}, annotator="second")

    differ_on(late)
    page.goto(f"/#/sessions/{session.id}/conflicts")
    choice = page.get_by_role("button", name=f"Settle row {late} as pear")
    choice.hover()
    place = choice.bounding_box()
    differ_on(early)
    expect(page.get_by_role("link", name="Conflicts")).to_contain_text("2")
    expect(page.get_by_text("2 conflicts to settle")).to_be_visible()
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_text("1 conflict to settle")).to_be_visible()
    assert choice.bounding_box() == place
    assert [conflict.row_id for conflict in client.labels.conflicts(session.id)] == [early]

    press(page, "Update the list")
    expect(page.get_by_role("heading", name=f"Row {early}", exact=True)).to_be_visible()
    expect(page.get_by_text("Krippendorff's ordinal alpha")).to_be_visible()
    expect(page.get_by_text("Quadratically weighted kappa")).to_be_visible()
    press(page, f"Change row {late}")
    page.get_by_role("combobox", name="Label").select_option("plum")
    press(page, "Settle")
    expect(page.get_by_role("region", name="Settled rows")).to_contain_text("plum")
    assert labels(client, session)[late].label == "plum"
    open_tab(page, "Export")
    expect(page.get_by_text("1 row has answers that differ")).to_be_visible()


def test_a_repair_and_its_undoing_say_what_they_change(
    owner_page, client, fruit_session, answer_next
):
    page = owner_page
    session = fruit_session()
    for _ in range(3):
        answer_next(session, "hasty", "apple")
    client.guard.hold(session.id, "hasty")
    page.goto(f"/#/sessions/{session.id}/annotators")
    press(page, "Repair labels of hasty")
    expect(page.get_by_role("dialog")).to_contain_text("This marks 3 labels")
    press(page, "Repair")
    expect(page.get_by_role("region", name="hasty")).to_contain_text("3 labels marked suspect")
    corrected = answer_next(session, "careful", "plum").row_id

    page.get_by_role("button", name="Undo repair of hasty").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text(
        re.compile("3 labels of hasty.*1 row has another answer.*On 2 rows")
    )
    assert sum(label.suspect for label in labels(client, session).values()) == 2
    press(page, "Undo the repair")
    expect(page.get_by_role("region", name="hasty")).not_to_contain_text("marked suspect")
    assert labels(client, session)[corrected].label == "plum"


def test_annotators_hold_still_under_the_pointer(owner_page, client, fruit_session, answer_next):
    page = owner_page
    session = fruit_session()
    for name in ("first", "second"):
        answer_next(session, name, "apple")
    page.goto(f"/#/sessions/{session.id}/annotators")
    hold = page.get_by_role("button", name="Hold second")
    hold.hover()
    client.guard.repair(session.id, "first")
    client.guard.hold(session.id, "second")
    client.sessions.change(session.id, name="Renamed")
    expect(page.get_by_role("heading", name="Renamed")).to_be_visible()
    # By the next look at the session, the last one has been dealt with.
    page.wait_for_event("request", lambda request: request.url.endswith(session.id))
    assert hold.count() == 1
    page.mouse.move(0, 0)
    expect(page.get_by_role("button", name="Release second")).to_be_visible()


def test_settings_send_only_edits_and_keep_them_while_rows_are_added(
    owner_page, client, fruit_session
):
    page = owner_page
    session = fruit_session(budget=20)
    page.goto(f"/#/sessions/{session.id}/settings")
    page.get_by_label("Session name").fill("Orchard")
    page.get_by_label("Definition of pear").fill("Narrow at the top")
    press(page, "Add rows")
    choose_file(page, "more.csv", ["id,weight,fruit", "100,1.5,aplpe", "101,2.5,fig"])
    press(page, "Add them")
    question = page.get_by_role("dialog", name="Add 2 new classes?")
    expect(question).to_contain_text("Looks like “apple”")
    assert client.datasets.get(session.dataset_id).rows == 60
    press(page, "Add rows and classes")
    expect(page.get_by_label("Name of fig")).to_be_visible()

    elsewhere = {"budget": 30, "instructions": "Weigh it.", "definitions": {"plum": "Purple"}}
    classes = ["quince", *client.sessions.get(session.id).classes]
    client.sessions.change(session.id, classes=classes, **elsewhere)
    press(page, "Save changes")
    expect(page.get_by_role("heading", name="Orchard")).to_be_visible()
    saved = client.sessions.get(session.id)
    assert (saved.budget, saved.instructions, saved.classes) == (30, "Weigh it.", classes)
    assert saved.definitions == {"pear": "Narrow at the top", "plum": "Purple"}


def test_classes_are_removed_and_merged_after_a_warning(owner_page, client, fruit_session):
    page = owner_page
    session = fruit_session(classes=["apple", "pear", "plum", "spare"], definitions={"pear": "x"})
    before = client.sessions.progress(session.id).class_counts
    page.goto(f"/#/sessions/{session.id}/settings")
    press(page, "Remove or merge spare")
    press(page, "Remove or merge pear")
    press(page, "Save changes")
    expect(page.get_by_role("alert")).to_contain_text("cannot be removed: pear")
    page.get_by_label("What becomes of pear").select_option("Merge it into “apple”")
    page.get_by_label("Name of apple").fill("pome")
    press(page, "Save changes")
    expect(page.get_by_role("dialog")).to_contain_text("“apple” and “pear” become one class")
    assert client.sessions.get(session.id).classes == session.classes
    press(page, "Merge and save")
    expect(page.get_by_text("2 classes")).to_be_visible()
    after = client.sessions.progress(session.id).class_counts
    assert after == {"pome": before["apple"] + before["pear"], "plum": before["plum"]}


def test_a_name_in_use_is_warned_of_and_notes_are_listed(
    owner_page, client, fruit_session, answer_next
):
    page = owner_page
    session = fruit_session()
    answer_next(session, "reader", "apple", note="Bruised")
    page.goto(f"/#/sessions/{session.id}/annotators")
    press(page, "Invite an annotator")
    page.keyboard.type("reader\n")
    warning = page.get_by_role("dialog", name="That name is in use")
    expect(warning).to_contain_text("“reader” has given 1 answer")
    assert not list(client.keys.list(session.id))
    press(page, "It is the same person")
    page.get_by_role("dialog", name="Invitation for reader").get_by_label("Close").click()
    open_tab(page, "Notes")
    expect(page.get_by_role("row", name="Bruised")).to_contain_text("reader")

    page.get_by_role("link", name="Label rows").click()
    page.get_by_label("Your name").fill("reader")
    press(page, "Start labelling")
    expect(warning).to_be_visible()


def test_a_session_with_nothing_to_learn_from_offers_no_model(owner_page, client):
    page = owner_page
    photos = "\n".join(["id,photo", *(f"{n},{n}.png" for n in range(9))]).encode()
    dataset = client.datasets.upload(photos, column_types=["photo:image"])
    session = client.sessions.create(dataset.id, classes=["cat", "dog"])
    page.goto(f"/#/sessions/{session.id}")
    expect(page.get_by_text("no column to learn from")).to_be_visible()
    open_tab(page, "Export")
    expect(page.get_by_role("button", name="Excel")).to_be_visible()
    expect(page.get_by_role("button", name="Model file")).to_be_hidden()
