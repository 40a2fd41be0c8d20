import httpx
import pytest

from askance.client import Client
from askance.errors import Conflict, InvalidInput, NotFound, Unauthorized, Unavailable
from support.labelling import blobs, one, start
from support.receiver import receiving
from support.servers import client_of


class LosesReplies(httpx.HTTPTransport):
    """Every write reaches the service twice: the first reply is lost."""

    lost = False

    def handle_request(self, request):
        response = super().handle_request(request)
        self.lost = request.method != "GET" and not self.lost
        if self.lost:
            response.close()
            raise httpx.ReadError("lost")
        return response


@pytest.fixture
def flaky(server):
    with client_of(server, patience=5, transport=LosesReplies()) as connected:
        yield connected


def test_retries_create_nothing_twice(server, flaky, tmp_path, monkeypatch):
    path = tmp_path / "blobs.csv"
    path.write_bytes(blobs())
    before = {dataset.id for dataset in flaky.datasets.list()}
    session = start(flaky, path)
    assert {dataset.id for dataset in flaky.datasets.list()} - before == {session.dataset_id}
    assert flaky.datasets.add_rows(session.dataset_id, blobs(6, start=60)).rows == 66
    assert [each.id for each in flaky.sessions.list(session.dataset_id)] == [session.id]
    key = flaky.keys.invite(session.id, "ann")
    assert [each.id for each in flaky.keys.list(session.id)] == [key.id]
    study = flaky.studies.create(session.dataset_id, seeds=1)
    assert [each.id for each in flaky.studies.list(session.dataset_id)] == [study.id]
    monkeypatch.setattr(server.service.config, "allow_private_webhooks", True)
    with receiving() as receiver:
        webhook = flaky.webhooks.create(receiver.url, session_id=session.id)
    assert [w.id for w in flaky.webhooks.list() if w.session_id == session.id] == [webhook.id]
    flaky.datasets.delete(session.dataset_id, force=True)
    assert {dataset.id for dataset in flaky.datasets.list()} == before


def test_retries_in_the_loop_record_each_thing_once(flaky):
    session = start(flaky)
    query = one(flaky, session)
    flaky.queries.answer(query.id, label="a")
    flaky.queries.revise(query.id, "b")
    flaky.queries.undo(query.id, ask_again=True)
    flaky.sessions.change(session.id, rename={"a": "z"})
    kinds = [event.type for event in flaky.sessions.history(session.id) if event.type != "renewed"]
    assert kinds == ["started", "query", "answer", "revision", "undo", "query", "settings"]


def test_a_swap_of_names_is_not_sent_again(client, flaky):
    session = start(client)
    with pytest.raises(Unavailable):
        flaky.sessions.change(session.id, rename={"a": "b", "b": "a"})
    assert client.sessions.get(session.id).classes == ["b", "a", "c"]


def test_a_proxys_errors_are_waited_out():
    me = {"role": "owner", "session_id": None, "annotator": None}
    replies = [httpx.Response(502), httpx.Response(503), httpx.Response(200, json=me)]
    with Client(transport=httpx.MockTransport(lambda _: replies.pop(0))) as client:
        assert client.keys.me().role == "owner"


def test_patience_ends_with_an_error_that_names_the_address():
    def refuse(request):
        raise httpx.ConnectError("refused")

    client = Client("http://askance.invalid", patience=0.1, transport=httpx.MockTransport(refuse))
    with client, pytest.raises(Unavailable, match=r"askance\.invalid"):
        client.keys.me()


def test_refusals_come_as_their_own_errors(server, client):
    query = one(client, start(client))
    with pytest.raises(InvalidInput, match="a, b, c"):
        client.queries.answer(query.id, label="d")
    with pytest.raises(Conflict):
        client.queries.undo(query.id)
    with pytest.raises(NotFound):
        client.sessions.delete("se_0")
    with client_of(server, "wrong") as stranger, pytest.raises(Unauthorized):
        stranger.keys.me()
    with pytest.raises(InvalidInput, match="http://"):
        Client("localhost:8000")
