import re

import pytest
from playwright.sync_api import expect

from web.steps import await_row, shown_row


def test_keys_agree_correct_note_skip_and_undo(page, client, fruit_session, open_desk, answers):
    session = fruit_session()
    open_desk(session)
    page.keyboard.press("a")
    await_row(page, 1)
    second = shown_row(page)
    page.keyboard.press("n")
    page.keyboard.type("a bruise, 2 spots")
    page.keyboard.press("Enter")
    page.keyboard.press("3")
    await_row(page, 2)
    agreed, corrected = answers(session)
    assert agreed.label == agreed.suggestion
    assert (corrected.row_id, corrected.label) == (second, "plum")
    assert corrected.note == "a bruise, 2 spots"

    page.keyboard.press("u")
    await_row(page, 1)
    assert shown_row(page) == second
    expect(page.get_by_role("textbox", name="Note")).to_have_value("a bruise, 2 spots")
    page.keyboard.press("s")
    expect(page.get_by_text(f"Skipped row {second}")).to_be_visible()
    assert answers(session) == [agreed]
    assert client.sessions.progress(session.id).skipped == 1


@pytest.mark.parametrize("key", ["1", "Enter"])
def test_a_held_key_answers_one_row(page, fruit_session, open_desk, answers, key):
    session = fruit_session()
    open_desk(session)
    page.get_by_role("button", name="apple").focus()
    page.keyboard.down(key)
    await_row(page, 1)
    for _ in range(5):
        page.keyboard.down(key)
    page.keyboard.up(key)
    page.get_by_role("button", name="pear").click()
    expect(page.get_by_text(re.compile("Saved row .* as pear"))).to_be_visible()
    assert [query.label for query in answers(session)] == ["apple", "pear"]


def test_a_double_click_answers_one_row_however_slow(page, fruit_session, open_desk, answers):
    session = fruit_session()
    open_desk(session)
    page.get_by_role("button", name="apple").dblclick()
    await_row(page, 1)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_role("button", name="pear").click()
    expect(page.get_by_text(re.compile("Saved row .* as pear"))).to_be_visible()
    assert [query.label for query in answers(session)] == ["apple", "pear"]


def test_a_row_takes_no_answer_in_its_first_moment(page, fruit_session, open_desk, answers):
    session = fruit_session()
    page.clock.install(time=0)
    open_desk(session)
    page.clock.pause_at(3600)
    page.keyboard.press("1")
    expect(page.get_by_text("1 answered")).to_be_visible()
    page.keyboard.press("1")
    page.clock.resume()
    page.get_by_role("button", name="pear").click()
    expect(page.get_by_text(re.compile("Saved row .* as pear"))).to_be_visible()
    assert [query.label for query in answers(session)] == ["apple", "pear"]


def test_an_unsent_answer_is_announced_and_outlives_a_reload(
    page, fruit_session, open_desk, answers
):
    session = fruit_session()
    open_desk(session)
    row = shown_row(page)
    page.route("**/answer", lambda route: route.abort())
    page.keyboard.press("2")
    expect(page.get_by_role("alert")).to_contain_text(f"“pear” for row {row} is not saved yet")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("not saved yet")
    assert answers(session) == []

    page.unroute("**/answer")
    await_row(page, 1)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert [(query.row_id, query.label) for query in answers(session)] == [(row, "pear")]


def test_an_answer_whose_reply_was_lost_counts_once(page, fruit_session, open_desk, answers):
    session = fruit_session()
    open_desk(session)
    page.route("**/answer", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.press("2")
    await_row(page, 1)
    assert [query.label for query in answers(session)] == ["pear"]


def test_a_refused_answer_is_announced(page, client, fruit_session, open_desk, answers):
    session = fruit_session()
    open_desk(session)
    client.queries.answer(next(client.queries.list(session.id)).id, label="apple")
    page.keyboard.press("2")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("“pear” .* was not saved.*apple"))
    await_row(page, 1)
    assert [query.label for query in answers(session)] == ["apple"]


def test_many_classes_are_typed_and_none_is_preselected(page, fruit_session, open_desk, answers):
    others = [f"rare_kind_{letter}" for letter in "abcdefghijk"]
    session = fruit_session(classes=["apple", "pear", "plum", *others, "pêche plate"])
    open_desk(session)
    page.keyboard.press("Enter")
    for answered, typed in enumerate(["kind g", "peche", "3"], start=1):
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        await_row(page, answered)
    assert [query.label for query in answers(session)] == ["rare_kind_g", "pêche plate", "plum"]


def test_a_class_named_by_a_digit_has_that_key(page, fruit_session, open_desk, answers):
    session = fruit_session(classes=["0", "apple", "1", "pear", "plum"])
    open_desk(session)
    for answered, key in enumerate("012", start=1):
        page.keyboard.press(key)
        await_row(page, answered)
    assert [query.label for query in answers(session)] == ["0", "1", "apple"]


def test_an_earlier_answer_can_be_changed_after_the_end(page, fruit_session, open_desk, answers):
    session = fruit_session(budget=1)
    open_desk(session)
    page.keyboard.press("1")
    expect(page.get_by_role("heading", name="All done")).to_be_visible()
    page.get_by_role("button", name="Your answers").click()
    page.get_by_role("button", name="Change row").click()
    page.get_by_role("combobox", name="Label").select_option("plum")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("cell", name="plum")).to_be_visible()
    assert [query.label for query in answers(session)] == ["plum"]
