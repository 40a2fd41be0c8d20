"""Who reaches what."""

import re
from datetime import timedelta

import httpx
import pytest
from sqlalchemy import select, update

from askance.accounts import access
from askance.errors import Forbidden, InvalidInput, Unauthorized
from askance.store.schema import keys, utc_now
from support.labelling import one, start, work
from support.servers import client_of

ANNOTATORS_OWN = {
    *("answer_query", "next_queries", "answer_many", "undo_answer", "revise_answer"),
    *("get_query", "list_queries", "get_guide", "get_identity", "get_image"),
}
BODIES = {"next_queries": {}, "answer_query": {"label": "a"}, "revise_answer": {"label": "a"}}


def operations(server):
    for path, methods in server.app.openapi()["paths"].items():
        for method, operation in methods.items():
            if path.startswith("/v1"):
                yield operation["operationId"], method, path


def statuses(server, key, **ids):
    """Call every operation under /v1; a path's parameters are `ids`, or made up."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    with httpx.Client(base_url=server.url, headers=headers, verify=False) as http:
        return {
            name: http.request(
                method,
                re.sub(r"{(\w+)}", lambda m: ids.get(m[1], "1"), path),
                json=BODIES.get(name),
            ).status_code
            for name, method, path in operations(server)
        }


@pytest.mark.parametrize("key", [None, "wrong"])
def test_every_route_needs_a_key(server, key):
    found = statuses(server, key)
    assert len(found) > 40 and set(found.values()) == {401}


def test_an_annotators_key_reaches_only_their_own_work(client, server):
    session, other = start(client), start(client)
    key = client.keys.invite(session.id, "ann").key
    ids = {"session_id": session.id, "dataset_id": session.dataset_id}
    own = statuses(server, key, **ids, query_id=one(client, session).id)
    assert {name for name, status in own.items() if status not in (401, 403)} == ANNOTATORS_OWN
    foreign = statuses(server, key, session_id=other.id, query_id=one(client, other).id)
    reached = {name for name, status in foreign.items() if status not in (401, 403)}
    assert reached == {"get_identity", "answer_many", "get_image"}


def test_a_reviewers_key_reaches_only_one_sessions_conflicts(client, server):
    session, other = start(client), start(client)
    key = client.keys.invite_reviewer(session.id, "ann").key

    def reached(session):
        ids = {"session_id": session.id, "dataset_id": session.dataset_id}
        found = statuses(server, key, **ids, query_id=one(client, session, "ann").id)
        return {name for name, status in found.items() if status not in (401, 403)}

    assert reached(session) - reached(other) == {"list_conflicts", "settle_row", "get_guide"}
    assert reached(other) == {"get_identity", "get_image"}


def test_an_annotator_cannot_touch_another_persons_query(client, server):
    session = start(client)
    (theirs,) = work(client, session, 1, "other")
    with client_of(server, client.keys.invite(session.id, "ann").key) as annotator:
        (mine,) = annotator.queries.next(session.id).queries
        assert [query.id for query in annotator.queries.list(session.id)] == [mine.id]
        for call in (
            lambda: annotator.queries.get(theirs.id),
            lambda: annotator.queries.undo(theirs.id),
            lambda: annotator.queries.revise(theirs.id, "a"),
            lambda: annotator.queries.answer(theirs.id, label="a"),
            lambda: annotator.queries.next(session.id, "other"),
            lambda: list(annotator.queries.list(session.id, "other")),
            lambda: annotator.queries.answer(mine.id, label="a", annotator="other"),
            lambda: annotator.queries.answer(mine.id, label="a", suggestion_hidden=True),
        ):
            with pytest.raises(Forbidden):
                call()


def test_a_key_is_stored_hashed_and_can_be_revoked(client, server):
    session = start(client)
    issued = client.keys.invite(session.id, "ann")
    assert issued.link == f"{server.url}/label#key={issued.key}"
    with server.service.store.read() as db:
        assert issued.key not in str(db.execute(select(keys)).all())
    with client_of(server, issued.key) as annotator:
        assert annotator.keys.me().annotator == "ann"
        client.keys.revoke(issued.id)
        with pytest.raises(Unauthorized):
            annotator.keys.me()
    assert not list(client.keys.list(session.id))


def test_an_annotators_key_needs_a_session_and_a_name(client):
    with pytest.raises(InvalidInput, match="needs `session_id` and `annotator`"):
        client.keys.invite(start(client).id, None)


def test_a_sign_in_link_works_once_and_for_nothing_else(server):
    token = access.sign_in_link(server.service, server.url).partition("#signin=")[2]
    with client_of(server, token) as browser:
        with pytest.raises(Unauthorized):
            browser.keys.me()
        issued = browser.keys.sign_in()
        with pytest.raises(Unauthorized, match="used already"):
            browser.keys.sign_in()
    with client_of(server, issued.key) as owner:
        assert owner.keys.me().role == "owner"


def test_a_key_past_its_time_is_refused(client, server):
    issued = client.keys.create_owner()

    def expire_in(seconds):
        moment = utc_now() + timedelta(seconds=seconds)
        with server.service.store.write() as db:
            db.execute(update(keys).filter_by(id=issued.id).values(expires_at=moment))

    with client_of(server, issued.key) as owner:
        expire_in(600)
        assert owner.keys.me().role == "owner"
        expire_in(-2)
        with pytest.raises(Unauthorized):
            owner.keys.me()
