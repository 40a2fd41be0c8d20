"""Advice beside the curve."""

from playwright.sync_api import expect

from askance.schemas.queries import BulkItem
from web.conftest import FRUIT


def test_the_overview_says_whether_to_go_on(owner_page, client, fruit_session):
    page, session = owner_page, fruit_session(rows=300, initial=30, holdout=60)
    page.goto(f"/#/sessions/{session.id}")
    expect(page.get_by_text("Not sure yet. It is too early to tell.")).to_be_visible()
    queries = client.queries.next(session.id, "ann", count=70).queries
    client.queries.answer_many(
        BulkItem(query_id=query.id, label=FRUIT[int(query.row_id) % 3]) for query in queries
    )
    page.reload()
    expect(page.get_by_text("You can stop training. More labels have almost")).to_be_visible()
