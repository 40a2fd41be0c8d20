import httpx
import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.mark.parametrize("path", ["/", "/label", "/review"])
def test_pages_need_no_key_and_allow_no_inline_code(server, path):
    reply = httpx.get(server.url + path)
    policy = reply.headers["content-security-policy"]
    assert reply.status_code == 200
    assert "script-src 'self';" in policy
    assert "unsafe" not in policy
    assert reply.headers["referrer-policy"] == "no-referrer"
    assert reply.headers["x-content-type-options"] == "nosniff"
    assert "set-cookie" not in reply.headers


def test_the_printed_link_signs_in_once_and_a_pasted_key_works(page, server, client):
    link = server.process.stdout.readline().split()[-1]
    page.goto(link)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    assert "signin" not in page.url
    made = {key.id for key in client.keys.list()}
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert len(made - {key.id for key in client.keys.list()}) == 1

    page.goto(link)
    expect(page.get_by_text("That link has been used already")).to_be_visible()
    expect(page.get_by_text("askance key --link")).to_be_visible()
    page.get_by_label("Or paste a key").fill(server.key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_the_owner_stays_signed_in_through_other_links(owner_page, fruit_session, open_desk):
    open_desk(fruit_session())
    assert "key=" not in owner_page.url
    for link in ["/#signin=spent", "/#key=wrong"]:
        owner_page.goto("about:blank")
        owner_page.goto(link)
        expect(owner_page.get_by_role("heading", name="Sessions")).to_be_visible()


def test_a_revoked_invitation_keeps_the_answer_for_the_next(page, client, fruit_session, open_desk):
    session = fruit_session()
    open_desk(session)
    client.keys.revoke(next(client.keys.list(session.id)).id)
    page.keyboard.press("2")
    expect(page.get_by_role("alert")).to_contain_text("was not saved")
    expect(page.get_by_text("Ask the session's owner for a new link").first).to_be_visible()
    page.goto(f"/label#key={client.keys.invite(session.id, 'reader').key}")
    expect(page.get_by_text("1 answered")).to_be_visible()
    assert next(client.queries.list(session.id)).label == "pear"


def test_markup_stays_text_on_every_page(owner_page, client, open_desk):
    page = owner_page
    lines = [f"{MARKUP}{n},{MARKUP} word{n},javascript:alert({n}),{MARKUP}" for n in range(6)]
    table = "\n".join([f"id,{MARKUP},photo,label", *lines, "last,plain,,"]).encode()
    types = [f"{MARKUP}:text", "photo:image"]
    dataset = client.datasets.upload(table, label_column="label", column_types=types)
    words = {"name": MARKUP, "instructions": MARKUP, "definitions": {MARKUP: MARKUP}}
    settings = {"initial": 1, "holdout": 2, "overlap": 2, "guard": False, "model": "knn"}
    session = client.sessions.create(dataset.id, classes=[MARKUP, "b"], **words, **settings)

    def assert_only_text(selector):
        expect(page.locator(selector).filter(has_text=MARKUP).first).to_be_visible()
        assert page.locator("main img, b:text-is('bold')").count() == 0

    open_desk(session, annotator=MARKUP)
    assert_only_text(".passage")
    page.keyboard.press("1")
    expect(page.get_by_text("1 answered")).to_be_visible()
    client.labels.add(session.id, {next(client.queries.list(session.id)).row_id: "b"})
    for tab, selector in [("overview", "th"), ("annotators", "h2"), ("conflicts", "td")]:
        page.goto(f"/#/sessions/{session.id}/{tab}")
        assert_only_text(selector)
    page.goto(f"/#/datasets/{dataset.id}")
    assert_only_text(".clip")
