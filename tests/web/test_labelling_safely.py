"""The labelling page answers only when asked to, keeps what was typed, and tells the truth."""

import re

from playwright.sync_api import expect

from web.steps import await_row, press, shown_row


def states(client, session):
    return [query.state for query in client.queries.list(session.id)]


def test_space_enter_and_stray_words_answer_nothing(page, fruit_session, open_desk, answers):
    session = fruit_session()
    open_desk(session)
    page.get_by_role("button", name="apple").click()
    await_row(page, 1)
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    page.keyboard.type("nsoft\nand unsure")
    page.get_by_role("button", name="pear").click()
    expect(page.get_by_text(re.compile("Saved row .* as pear"))).to_be_visible()
    given = [(query.label, query.note) for query in answers(session)]
    assert given == [("apple", None), ("pear", "soft")]


def test_arrows_move_the_highlight_among_many_classes(page, client, open_desk):
    texts = "\n".join(["text", *(f"my card number {n} has not come in the post" for n in range(9))])
    dataset = client.datasets.upload(texts.encode(), column_types=["text:text"])
    classes = [*(f"intent_{n:02}" for n in range(76)), "+ve"]
    session = client.sessions.create(dataset.id, classes=classes, guard=False, model="knn")
    open_desk(session)
    for key, name in [("Right", "00"), ("Right", "01"), ("Down", "03"), ("Left", "02")]:
        page.keyboard.press(f"Arrow{key}")
        expect(page.get_by_role("option", selected=True)).to_contain_text(f"intent_{name}")
    page.keyboard.type("+v\n")
    await_row(page, 1)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press(">")
    expect(page.get_by_text("Skipped row")).to_be_visible()
    assert states(client, session) == ["answered", "skipped", "open"]
    assert next(client.queries.list(session.id)).label == "+ve"


def test_a_note_typed_on_a_slow_link_stays_with_its_row(page, client, fruit_session, open_desk):
    session = fruit_session()
    open_desk(session)
    on_the_way = []
    for key, outcome in [("1", "Saved row"), ("s", "Skipped row")]:
        row = shown_row(page)
        page.route("**/answer", lambda route: on_the_way.append(route), times=1)
        with page.expect_request("**/answer"):
            page.keyboard.press(key)
        page.keyboard.type("na sus")
        expect(page.get_by_role("textbox", name="Note")).to_have_value("a sus")
        on_the_way.pop().continue_()
        expect(page.get_by_text(f"{outcome} {row}")).to_be_visible()
        page.keyboard.type("pect 1\n")
        await_row(page, 1)
        assert shown_row(page) != row
    notes = [(note.label, note.note) for note in client.labels.notes(session.id)]
    assert notes == [("apple", "a suspect 1"), (None, "a suspect 1")]
    assert states(client, session).count("skipped") == 1


def test_undo_deletes_nothing_while_held_and_brings_the_row_back_past_the_budget(
    page, client, fruit_session, open_desk, answers
):
    session = fruit_session()
    open_desk(session)
    page.keyboard.press("1")
    await_row(page, 1)
    row = shown_row(page)
    page.keyboard.press("2")
    await_row(page, 2)
    client.guard.hold(session.id, "reader")
    page.keyboard.press("u")
    expect(page.get_by_role("heading", name="on hold")).to_be_visible()
    assert len(answers(session)) == 2
    expect(page.get_by_role("alert")).to_contain_text("was not undone")
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()

    client.guard.release(session.id, "reader")
    client.sessions.change(session.id, budget=1)
    page.reload()
    press(page, "Undo")
    await_row(page, 1)
    assert shown_row(page) == row


def test_a_note_is_kept_as_typed(page, client, fruit_session, open_desk, answers):
    session = fruit_session()
    open_desk(session)
    page.keyboard.press("n")
    page.keyboard.insert_text("bruised\nand soft")
    page.keyboard.type("\n1")
    await_row(page, 1)
    page.keyboard.type("nhalf a thought\n")
    press(page, "Your answers")
    change = page.get_by_role("dialog", name="Row")

    def revised(label, note=None):
        page.get_by_role("button", name="Change row").click()
        change.get_by_label("Label").select_option(label)
        if note is not None:
            change.get_by_label("Note").fill(note)
        press(page, "Save")
        expect(change).to_be_hidden()
        return answers(session)[0].note

    assert revised("pear") == "bruised\nand soft"
    assert not revised("pear", "")
    assert revised("plum", "second\nthoughts") == "second\nthoughts"
    press(page, "Close")
    press(page, "Undo")
    await_row(page, 0)
    note = page.get_by_role("textbox", name="Note")
    expect(note).to_have_value("second\nthoughts")
    note.fill("")
    press(page, "plum")
    await_row(page, 1)
    assert not answers(session)[0].note
    expect(note).to_have_value("half a thought")


def test_no_key_answers_by_a_new_guide_until_it_is_read(
    page, client, fruit_session, open_desk, answers
):
    session = fruit_session(definitions={"plum": "Purple"})
    open_desk(session)
    changes = {"classes": ["plum", "pear", "apple"], "definitions": {"plum": "Has a stone"}}
    client.sessions.change(session.id, **changes)
    page.keyboard.press("1")
    notice = page.get_by_role("dialog", name="The guide has changed")
    expect(notice).to_contain_text(re.compile("new order.*changed for “plum”.*1plum.*a stone"))
    page.keyboard.type("1\n 1")
    press(page, "Carry on")
    await_row(page, 1)
    expect(page.get_by_role("button", name="plum")).to_contain_text("Has a stone")
    page.keyboard.press("1")
    expect(page.get_by_text("2 answered")).to_be_visible()
    assert [query.label for query in answers(session)] == ["apple", "plum"]

    client.sessions.change(session.id, classes=["pear", "plum", "apple"])
    page.reload()
    expect(page.get_by_text("in a new order")).to_be_visible()


def test_what_is_left_counts_second_answers(
    page, server, client, fruit_session, open_desk, answer_next
):
    session = fruit_session(rows=20, overlap=2)
    answer_next(session, "first", "apple")
    answer_next(session, "first", "apple")
    page.goto(f"/#key={server.key}")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    page.goto(f"/#/sessions/{session.id}")
    expect(page.locator(".stat", has_text="still needed").locator("b")).to_have_text("2")
    open_desk(session)
    expect(page.get_by_text("2 to go")).to_be_visible()


def test_all_done_waits_for_a_row_that_is_with_someone_else(page, client, fruit_session, open_desk):
    session = fruit_session(budget=2)
    (leased,) = client.queries.next(session.id, "slow").queries
    open_desk(session)
    page.keyboard.press("1")
    expect(page.locator(".stop h2")).to_have_text("Waiting for a row")
    client.queries.answer(leased.id, label="pear")
    page.reload()
    expect(page.locator(".stop h2")).to_have_text("All done")


def test_a_row_goes_by_an_alias_where_its_id_tells_the_class(page, client, open_desk):
    lines = [f"{name}-{n},{n % 7}.{n},{name}" for name in ("ripe", "rotten") for n in range(30)]
    dataset = client.datasets.upload(
        "\n".join(["id,weight,label", *lines]).encode(), label_column="label"
    )
    session = client.sessions.create(dataset.id, guard=False, model="knn")
    open_desk(session)
    page.keyboard.press("1")
    await_row(page, 1)
    press(page, "Your answers")
    expect(page.get_by_role("button", name="Change row")).to_be_visible()
    assert not re.search(r"(ripe|rotten)-\d", page.content())
