"""Turning histories into deliveries, and making them until they are taken.

An answer does no work for webhooks: the worker finds it in the history afterwards. All state is
in the store, so any number of workers can run this, and any can be killed.
"""

import logging
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event

from sqlalchemy.exc import IntegrityError

from askance.errors import InvalidInput, NotFound, Unavailable
from askance.integrations.webhooks import GONE, post_round
from askance.schemas import sessions
from askance.schemas.webhooks import Attempt, Delivery, IssuedWebhook, Message, MessageType
from askance.service import Service
from askance.sessions import history
from askance.store import webhooks
from askance.store.paging import Paging
from askance.store.schema import utc_now
from askance.webhooks.addresses import reachable

log = logging.getLogger(__name__)

MESSAGE_TYPES: dict[str, MessageType] = {
    "answer": "answer.recorded",
    "revision": "answer.revised",
    "undo": "answer.undone",
    "flagged": "annotator.flagged",
    "finished": "session.finished",
}
MINUTE, HOUR = 60, 3600
PAUSES: Sequence[float] = (5, 30, 5 * MINUTE, 30 * MINUTE, *(n * HOUR for n in (2, 5, 10, 20, 36)))
"""Seconds before each further attempt: about three days in all."""
LEASE = timedelta(seconds=60)
KEEP_LOG = timedelta(days=30)
ROUND = 50
LANES = 32
UNKNOWN = "The outcome is not known: the attempt is under way, or its worker stopped."


def deliver_until(service: Service, stop: Event, interval: float = 1.0) -> None:
    """Run until `stop` is set. Each webhook has a thread, so a slow one holds up no other."""
    lanes: dict[str, Future[None]] = {}
    tidied_on = None
    with ThreadPoolExecutor(LANES, "webhooks") as pool:
        while not stop.wait(interval):
            lanes = {key: lane for key, lane in lanes.items() if not lane.done()}
            with survived():
                follow_histories(service)
                for webhook in owed(service):
                    if webhook.id not in lanes:
                        lanes[webhook.id] = pool.submit(drain, service, webhook, stop)
                if tidied_on != (today := utc_now().date()):
                    forget_old(service)
                    tidied_on = today


@contextmanager
def survived() -> Iterator[None]:
    """Whatever failed is still owed in the store, and the next round takes it up."""
    try:
        with suppress(Unavailable):
            yield
    except Exception:
        log.exception("Webhooks failed, and will be tried again.")


def follow_histories(service: Service) -> None:
    """Queue a delivery for each event that a webhook wants and has not seen."""
    with service.store.read() as db:
        cursors = webhooks.behind(db)
    for cursor in cursors:
        # The session or the webhook may be deleted at any moment.
        with survived(), suppress(NotFound, IntegrityError):
            follow(service, cursor)


def follow(service: Service, cursor: webhooks.Cursor) -> None:
    events = history.page(service, cursor.session_id, Paging(5000, str(cursor.position))).items
    wanted = [event for event in events if MESSAGE_TYPES.get(event.type) in cursor.events]
    messages = [message(cursor.session_id, event) for event in wanted]
    with service.store.write() as db:
        webhooks.advance(db, cursor, events[-1].position, messages)


def message(session_id: str, event: sessions.Event) -> Message:
    data = {**event.details, **event.model_dump(exclude={"type", "at", "details"})}
    if data.get("purpose") == "check":
        # A check carries a real row id: a receiver that stores labels must find none to store.
        data["label"] = None
    return Message(
        type=MESSAGE_TYPES[event.type], timestamp=event.at, data={"session_id": session_id, **data}
    )


def owed(service: Service) -> list[IssuedWebhook]:
    with service.store.read() as db:
        return webhooks.owed(db)


def drain(service: Service, webhook: IssuedWebhook, stop: Event) -> None:
    with survived():
        while not stop.is_set() and deliver_round(service, webhook, stop):
            pass


def deliver_round(service: Service, webhook: IssuedWebhook, stop: Event) -> bool:
    """Lease some due deliveries, post them, and log the outcomes. False if none was due.

    The lease logs an attempt beforehand, so a crash leaves none out of the log.
    """
    with service.store.write() as db:
        due = webhooks.lock_due(db, webhook.id, ROUND)
        leased = [under_way(delivery) for delivery in due]
        webhooks.replace(db, due, leased)
    if due:
        attempts = attempt_all(service, webhook, due, stop)
        tried = [after(delivery, attempt) for delivery, attempt in zip(due, attempts, strict=False)]
        with service.store.write() as db:
            # The webhook's row is locked before its deliveries, as it is when it is deleted.
            if attempts[-1].status == GONE:
                webhooks.disable(db, webhook.id)
            elif attempts[-1].paused_until:
                webhooks.pause(db, webhook.id, attempts[-1].paused_until)
            webhooks.replace(db, leased, tried + due[len(tried) :])
    return bool(due)


def attempt_all(
    service: Service, webhook: IssuedWebhook, due: list[Delivery], stop: Event
) -> list[Attempt]:
    try:
        addresses = reachable(webhook.url, service.config.allow_private_webhooks)
    except InvalidInput as refusal:
        return [Attempt(at=utc_now(), error=str(refusal))] * len(due)
    return post_round(webhook, addresses, due, stop.is_set)


def under_way(delivery: Delivery) -> Delivery:
    attempts = [*delivery.attempts, Attempt(at=utc_now(), error=UNKNOWN)]
    return delivery.model_copy(update={"attempts": attempts, "next_attempt_at": utc_now() + LEASE})


def after(delivery: Delivery, attempt: Attempt) -> Delivery:
    earlier = len(delivery.attempts)
    if attempt.error is None:
        status, due = "delivered", None
    elif earlier >= len(PAUSES) or attempt.status == GONE:
        status, due = "failed", None
    else:
        pause = timedelta(seconds=PAUSES[earlier] * random.uniform(0.9, 1.1))
        status, due = "pending", max(utc_now() + pause, attempt.paused_until or attempt.at)
    attempts = [*delivery.attempts, attempt]
    return Delivery(
        id=delivery.id,
        message=delivery.message,
        status=status,
        attempts=attempts,
        next_attempt_at=due,
    )


def forget_old(service: Service) -> None:
    with service.store.write() as db:
        webhooks.forget_before(db, utc_now() - KEEP_LOG)
