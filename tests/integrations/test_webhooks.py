import threading
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy
import standardwebhooks

from askance.config import Config
from askance.errors import InvalidInput, NotFound
from askance.integrations import webhooks as sender
from askance.service import Service
from askance.store import webhooks as stored
from askance.worker import webhooks as worker
from support.databases import KINDS, fresh_database
from support.labelling import blobs, one, start, truth, work, wrong
from support.receiver import eventually, receiving
from support.servers import client_of, http_of, thread_server


@pytest.fixture(scope="module", params=KINDS)
def server(request, tmp_path_factory):
    with (
        fresh_database(request.param, tmp_path_factory.mktemp("webhooks")) as url,
        thread_server(url, allow_private_webhooks=True) as running,
    ):
        yield running


@pytest.fixture
def receiver(client):
    with receiving() as listening:
        yield listening
    for webhook in client.webhooks.list():
        client.webhooks.delete(webhook.id)


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(worker, "PAUSES", (0.01, 0.01))
    monkeypatch.setattr(sender, "OVERLOADED_SECONDS", 0.01)


@contextmanager
def delivering(server, allow_private=True):
    """A worker that shares only the database with the server."""
    config = Config(database_url=server.database, allow_private_webhooks=allow_private)
    stop = threading.Event()
    with closing(Service(config)) as service:
        thread = threading.Thread(target=worker.deliver_until, args=(service, stop, 0.02))
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


def settled(client, webhook, count, status="delivered"):
    eventually(lambda: len(list(client.webhooks.deliveries(webhook.id, status))) >= count)
    return list(client.webhooks.deliveries(webhook.id))


def test_messages_are_signed_and_tell_what_happened(server, client, receiver):
    webhook = client.webhooks.create(receiver.url)
    session = start(client, budget=2)
    first, second = work(client, session, annotator="Zoë")
    client.queries.revise(first.id, wrong(first))
    client.queries.undo(second.id)
    with delivering(server):
        log = settled(client, webhook, 5)
    verifier = standardwebhooks.Webhook(webhook.secret)
    messages = [verifier.verify(*post) for post in receiver.posts]
    assert [(each["type"], each["data"]["label"]) for each in messages] == [
        ("answer.recorded", truth(first)),
        ("answer.recorded", truth(second)),
        ("session.finished", None),
        ("answer.revised", wrong(first)),
        ("answer.undone", None),
    ]
    told = {"session_id": session.id, "row_id": first.row_id, "annotator": "Zoë"}
    assert told.items() <= messages[0]["data"].items()
    assert [headers["webhook-id"] for _, headers in receiver.posts] == [each.id for each in log]
    assert [each.message.model_dump(mode="json") for each in log] == messages


def test_a_webhook_hears_only_its_session_and_types_from_its_creation_on(server, client, receiver):
    ours, other = start(client), start(client)
    work(client, ours, 2)
    webhook = client.webhooks.create(receiver.url, ["answer.recorded"], ours.id)
    work(client, other, 1)
    (query,) = work(client, ours, 1)
    client.queries.undo(query.id)
    with delivering(server):
        settled(client, webhook, 1)
    assert [each["data"]["query_id"] for each in receiver.messages()] == [query.id]


def test_a_check_carries_no_label_and_a_flag_is_told(server, client, receiver):
    session = start(client, blobs(300, spread=0.5), initial=60, guard=True)
    webhook = client.webhooks.create(receiver.url, session_id=session.id)
    work(client, session, 60, decide=lambda query: query.suggestion or "a")
    with delivering(server):
        settled(client, webhook, client.sessions.get(session.id).answers + 1)
    data = [each["data"] for each in receiver.messages() if each["type"] == "answer.recorded"]
    assert {each["label"] for each in data if each["purpose"] == "check"} == {None}
    assert all(each["label"] for each in data if each["purpose"] != "check")
    (flag,) = [each for each in receiver.messages() if each["type"] == "annotator.flagged"]
    assert flag["data"]["annotator"] == "ann"


@pytest.mark.slow
def test_a_study_tells_of_its_end_and_not_of_its_runs(tmp_path, serve):
    database = f"sqlite:///{tmp_path / 'askance.db'}"
    service = serve(database, ASKANCE_ALLOW_PRIVATE_WEBHOOKS="true")
    with receiving() as receiver, client_of(service) as client:
        webhook = client.webhooks.create(receiver.url)
        dataset = client.datasets.upload(blobs(30), label_column="label", id_column="id")
        study = client.studies.create(dataset.id, seeds=1, oracles=["ideal"])
        (delivery,) = settled(client, webhook, 1)
    assert delivery.message.type == "study.finished"
    assert {"study_id": study.id, "status": "done"}.items() <= delivery.message.data.items()


def test_failures_are_retried_and_logged_and_redirects_are_not_followed(
    server, client, receiver, quick_retries
):
    webhook = client.webhooks.create(receiver.url)
    receiver.statuses = [500, 307, 429]
    work(client, start(client), 1)
    with delivering(server):
        (failed,) = settled(client, webhook, 1, "failed")
        assert failed.next_attempt_at is None
        client.webhooks.retry(webhook.id, failed.id)
        (delivered,) = settled(client, webhook, 1)
    assert [attempt.status for attempt in delivered.attempts] == [500, 307, 429, 204]
    assert [headers["webhook-id"] for _, headers in receiver.posts] == [failed.id] * 4
    assert client.webhooks.retry(webhook.id, failed.id) == delivered


def test_a_retry_waits_and_gone_ends_at_once(server, client, receiver):
    webhook = client.webhooks.create(receiver.url)
    receiver.statuses = [500, 410]
    work(client, start(client), 2)
    with delivering(server):
        waiting, gone = settled(client, webhook, 1, "failed")
    assert (waiting.status, gone.status, len(gone.attempts)) == ("pending", "failed", 1)
    assert waiting.next_attempt_at - waiting.attempts[0].at > timedelta(seconds=4)


def send_all_that_is_due(server, webhook):
    worker.follow_histories(server.service)
    worker.drain(server.service, webhook, threading.Event())


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"),
    [
        (429, "3600", 3600),
        (503, "%a, %d %b %Y %H:%M:%S GMT", 3600),
        (500, "%a %b %e %H:%M:%S %Y", 3600),
        (429, "9" * 400, 36 * 3600),
        (429, "Sun, 06 Nov 1994 08:49:37 GMT", 5),
        (502, "soon", 5),
        (504, None, 5),
    ],
    ids=["seconds", "date", "old date form", "for ever", "past", "unreadable", "none"],
)
def test_a_receiver_that_asks_for_a_rest_gets_nothing_more(
    server, client, receiver, status, retry_after, seconds
):
    webhook, now = client.webhooks.create(receiver.url), datetime.now(UTC)
    receiver.statuses = [status] * 3
    receiver.retry_after = retry_after and (now + timedelta(hours=1)).strftime(retry_after)
    with server.service.store.write() as db:
        for _ in range(3):
            stored.announce(db, "study.finished", {})
    send_all_that_is_due(server, webhook)
    assert len(receiver.posts) == 1
    until = client.webhooks.get(webhook.id).paused_until
    assert (
        -1 <= (until - now).total_seconds() - seconds <= (datetime.now(UTC) - now).total_seconds()
    )
    first, *rest = client.webhooks.deliveries(webhook.id, "pending")
    assert first.next_attempt_at >= until
    assert [delivery.attempts for delivery in rest] == [[], []]


def test_what_waited_out_a_rest_is_sent_after_it(server, client, receiver, quick_retries):
    webhook = client.webhooks.create(receiver.url)
    receiver.statuses, receiver.retry_after = [429], "1"
    work(client, start(client), 3)
    with delivering(server):
        log = settled(client, webhook, 3)
    refused, *taken = [attempt for delivery in log for attempt in delivery.attempts]
    assert [attempt.at - refused.at >= timedelta(seconds=1) for attempt in taken] == [True] * 3


def test_a_receiver_that_is_gone_gets_nothing_until_a_retry(server, client, receiver):
    webhook, session = client.webhooks.create(receiver.url), start(client)
    receiver.statuses = [410]
    for _ in range(2):
        work(client, session, 2)
        send_all_that_is_due(server, webhook)
    assert len(receiver.posts) == 1
    assert client.webhooks.get(webhook.id).disabled_at is not None
    (gone,) = client.webhooks.deliveries(webhook.id, "failed")
    client.webhooks.retry(webhook.id, gone.id)
    send_all_that_is_due(server, webhook)
    assert [each.status for each in client.webhooks.deliveries(webhook.id)] == ["delivered"] * 4
    assert client.webhooks.get(webhook.id).disabled_at is None


def test_a_hanging_receiver_holds_up_neither_answers_nor_other_webhooks(server, client, receiver):
    session = start(client)
    with receiving() as hanging, delivering(server):
        hanging.may_reply.clear()
        slow, quick = client.webhooks.create(hanging.url), client.webhooks.create(receiver.url)
        work(client, session, 1)
        eventually(lambda: hanging.posts)
        work(client, session, 3)
        settled(client, quick, 4)
        assert len(hanging.posts) == 1
        hanging.may_reply.set()
        settled(client, slow, 4)


def test_a_receiver_that_never_replies_times_out(
    server, client, receiver, quick_retries, monkeypatch
):
    monkeypatch.setattr(sender, "REPLY_SECONDS", 0.05)
    monkeypatch.setattr(sender, "ROUND_SECONDS", 0)
    receiver.may_reply.clear()
    webhook = client.webhooks.create(receiver.url)
    work(client, start(client), 2)
    with delivering(server):
        log = settled(client, webhook, 2, "failed")
    errors = [attempt.error for delivery in log for attempt in delivery.attempts]
    assert errors == ["No reply within 0.05 seconds."] * 6


def test_several_workers_send_each_message_once(server, client, receiver, monkeypatch):
    monkeypatch.setattr(worker, "ROUND", 2)
    webhook = client.webhooks.create(receiver.url, ["answer.recorded"])
    with ExitStack() as workers:
        for _ in range(3):
            workers.enter_context(delivering(server))
        answered = work(client, start(client), 30)
        log = settled(client, webhook, 30)
    heard = [each["data"]["query_id"] for each in receiver.messages()]
    assert sorted(heard) == sorted(query.id for query in answered)
    assert [len(delivery.attempts) for delivery in log] == [1] * 30


def test_what_a_dead_worker_held_is_sent_again(server, client, receiver, monkeypatch):
    def die(*_):
        raise SystemExit

    webhook = client.webhooks.create(receiver.url)
    work(client, start(client), 1)
    worker.follow_histories(server.service)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(worker, "LEASE", timedelta(seconds=0.2))
        patch.setattr(worker, "post_round", die)
        worker.deliver_round(server.service, webhook, threading.Event())
    with delivering(server):
        (delivery,) = settled(client, webhook, 1)
    assert [attempt.error for attempt in delivery.attempts] == [worker.UNKNOWN, None]


def test_an_idle_worker_only_reads(server, client, receiver):
    def note(_connection, _cursor, statement, *_):
        statements.append(statement.split()[0])

    webhook = client.webhooks.create(receiver.url)
    one(client, start(client))
    worker.follow_histories(server.service)
    statements, engine = [], server.service.store.engine
    sqlalchemy.event.listen(engine, "before_cursor_execute", note)
    worker.follow_histories(server.service)
    assert worker.owed(server.service) == []
    sqlalchemy.event.remove(engine, "before_cursor_execute", note)
    assert statements == ["SELECT", "SELECT"]
    assert list(client.webhooks.deliveries(webhook.id)) == []


def test_the_log_forgets_old_and_deleted_but_not_pending(server, client, receiver, monkeypatch):
    webhook = client.webhooks.create(receiver.url)
    session = start(client)
    receiver.statuses = [500]
    work(client, session, 2)
    with delivering(server):
        pending, _ = settled(client, webhook, 1)
    monkeypatch.setattr(worker, "KEEP_LOG", timedelta())
    worker.forget_old(server.service)
    assert list(client.webhooks.deliveries(webhook.id)) == [pending]
    client.sessions.delete(session.id)
    assert list(client.webhooks.deliveries(webhook.id)) == []


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_a_private_address_is_refused_at_creation(server, client, receiver, monkeypatch, host):
    monkeypatch.setattr(server.service.config, "allow_private_webhooks", False)
    with pytest.raises(InvalidInput, match="ASKANCE_ALLOW_PRIVATE_WEBHOOKS"):
        client.webhooks.create(receiver.url.replace("127.0.0.1", host))
    assert list(client.webhooks.list()) == []


def test_a_private_address_is_refused_again_at_delivery(server, client, receiver, quick_retries):
    webhook = client.webhooks.create(receiver.url)
    work(client, start(client), 1)
    with delivering(server, allow_private=False):
        (delivery,) = settled(client, webhook, 1, "failed")
    assert "private address" in delivery.attempts[0].error
    assert receiver.posts == []


def test_the_checked_address_is_connected_to_and_not_the_name(server, client, receiver):
    webhook = client.webhooks.create(receiver.url)
    with server.service.store.write() as db:
        stored.announce(db, "study.finished", {})
    name = f"receiver.invalid:{receiver.server_port}"
    named = webhook.model_copy(update={"url": f"http://{name}/hook"})
    due = list(client.webhooks.deliveries(webhook.id))
    (attempt,) = sender.post_round(named, ["127.0.0.1"], due, lambda: False)
    assert (attempt.status, receiver.posts[0][1]["host"]) == (204, name)


def test_the_secret_is_shown_only_to_the_creating_call(server, receiver):
    with http_of(server) as http:
        request = {"json": {"url": receiver.url}, "headers": {"Idempotency-Key": "hook"}}
        created = http.post("/webhooks", **request).json()
        assert http.post("/webhooks", **request).json() == created
        for path in ("/webhooks", f"/webhooks/{created['id']}"):
            text = http.get(path).text
            assert created["id"] in text
            assert created["secret"] not in text


def test_unusable_webhooks_are_refused(client, receiver):
    with pytest.raises(InvalidInput, match="password"):
        client.webhooks.create(receiver.url.replace("//", "//me:secret@"))
    with pytest.raises(InvalidInput, match="http"):
        client.webhooks.create(receiver.url.replace("http", "ftp"))
    with pytest.raises(InvalidInput, match=r"answer\.recorded"):
        client.webhooks.create(receiver.url, ["answer"])
    with pytest.raises(NotFound, match="no session"):
        client.webhooks.create(receiver.url, session_id="se_0")
