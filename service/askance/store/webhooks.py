"""Statements on webhooks, their places in each history, and their deliveries."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Column, Connection, ForeignKey, RowMapping, Table, Text

from askance.errors import NotFound
from askance.schemas.base import Page
from askance.schemas.webhooks import (
    Delivery,
    DeliveryStatus,
    IssuedWebhook,
    Message,
    MessageType,
    Webhook,
)
from askance.store import claims
from askance.store.engine import insert_new
from askance.store.paging import Paging
from askance.store.schema import UtcTime, metadata, new_id, sessions, utc_now

# Signing needs the secret itself, so unlike a key it is not hashed.
webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("url", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Column("events", sa.JSON, nullable=False),
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), index=True),
    Column("created_at", UtcTime, nullable=False),
    Column("paused_until", UtcTime),
    Column("disabled_at", UtcTime),
)

# The last event that a webhook has seen. A session younger than the webhook starts with no row.
cursors = Table(
    "webhook_cursors",
    metadata,
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("webhook_id", ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
    Column("position", sa.Integer, nullable=False),
)

# `next_attempt_at` is also the lease: a worker moves it ahead while it sends.
deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Text, primary_key=True),
    Column("webhook_id", ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False),
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), index=True),
    Column("message", sa.JSON, nullable=False),
    Column("status", Text, nullable=False),
    Column("attempts", sa.JSON, nullable=False),
    Column("next_attempt_at", UtcTime),
    Column("created_at", UtcTime, nullable=False, index=True),
    sa.Index("ix_deliveries_log", "webhook_id", "id"),
    sa.Index("ix_deliveries_due", "webhook_id", "next_attempt_at", "id"),
)

FOLLOWS = sessions.c.study_id.is_(None) & (
    webhooks.c.session_id.is_(None) | (webhooks.c.session_id == sessions.c.id)
)
ENABLED = webhooks.c.disabled_at.is_(None)
SEEN = sa.func.coalesce(cursors.c.position, 0)
# An idle worker runs these two on every round, so they are built once.
BEHIND = (
    sa.select(webhooks.c.id, webhooks.c.events, sessions.c.id, SEEN)
    .join_from(webhooks, sessions, FOLLOWS)
    .outerjoin(
        cursors, (cursors.c.session_id == sessions.c.id) & (cursors.c.webhook_id == webhooks.c.id)
    )
    .where(ENABLED, sessions.c.position > SEEN)
)
IS_DUE = deliveries.c.next_attempt_at <= sa.bindparam("now")
RESTED = webhooks.c.paused_until.is_(None) | (webhooks.c.paused_until <= sa.bindparam("now"))
OWED = sa.select(webhooks).where(
    ENABLED, RESTED, sa.exists().where(deliveries.c.webhook_id == webhooks.c.id, IS_DUE)
)


class Cursor(NamedTuple):
    """A webhook's place in a session's history."""

    webhook_id: str
    events: list[MessageType]
    session_id: str
    position: int


def add(db: Connection, webhook: IssuedWebhook) -> None:
    """Store a webhook, at the end of every history that it follows."""
    db.execute(sa.insert(webhooks), webhook.model_dump())
    ends = sa.select(sessions.c.id, webhooks.c.id, sessions.c.position).where(
        FOLLOWS, webhooks.c.id == webhook.id
    )
    db.execute(sa.insert(cursors).from_select(["session_id", "webhook_id", "position"], ends))


def get(db: Connection, webhook_id: str) -> IssuedWebhook:
    row = db.execute(sa.select(webhooks).where(webhooks.c.id == webhook_id)).mappings().first()
    if row is None:
        raise NotFound(f'There is no webhook "{webhook_id}". GET /v1/webhooks lists them.')
    return IssuedWebhook.model_validate(row)


def page(db: Connection, paging: Paging) -> Page[Webhook]:
    return paging.fetch(db, webhooks, Webhook.model_validate)


def remove(db: Connection, webhook_id: str) -> None:
    claims.release(db, [webhook_id])
    db.execute(sa.delete(webhooks).where(webhooks.c.id == webhook_id))


def pause(db: Connection, webhook_id: str, until: datetime) -> None:
    """Send nothing before `until`. A longer pause that another worker was told of stands."""
    statement = sa.update(webhooks).where(webhooks.c.id == webhook_id, RESTED)
    db.execute(statement.values(paused_until=until), {"now": until})


def disable(db: Connection, webhook_id: str) -> None:
    db.execute(sa.update(webhooks).filter_by(id=webhook_id).values(disabled_at=utc_now()))


def enable(db: Connection, webhook_id: str) -> None:
    db.execute(sa.update(webhooks).filter_by(id=webhook_id).values(disabled_at=None))


def behind(db: Connection) -> list[Cursor]:
    return [Cursor(*row) for row in db.execute(BEHIND)]


def advance(db: Connection, cursor: Cursor, position: int, messages: Sequence[Message]) -> None:
    """Move a cursor and queue the messages that it passed, unless another worker just did."""
    place = {"session_id": cursor.session_id, "webhook_id": cursor.webhook_id}
    db.execute(insert_new(db, cursors), {**place, "position": 0})
    move = sa.update(cursors).filter_by(**place, position=cursor.position).values(position=position)
    if db.execute(move).rowcount:
        enqueue(db, cursor.webhook_id, cursor.session_id, messages)


def announce(db: Connection, type: MessageType, data: dict[str, Any]) -> None:
    """Queue news that belongs to no session. Call it in the transaction that makes it true."""
    message = Message(type=type, timestamp=utc_now(), data=data)
    listeners = sa.select(webhooks.c.id, webhooks.c.events).where(webhooks.c.session_id.is_(None))
    for webhook_id, events in db.execute(listeners.with_for_update(read=True)).all():
        if type in events:
            enqueue(db, webhook_id, None, [message])


def enqueue(
    db: Connection, webhook_id: str, session_id: str | None, messages: Sequence[Message]
) -> None:
    now = utc_now()
    same = {"status": "pending", "attempts": [], "next_attempt_at": now, "created_at": now}
    ids = sorted(new_id("msg") for _ in messages)
    rows = [
        {"id": id, "message": message.model_dump(mode="json"), **same}
        for id, message in zip(ids, messages, strict=True)
    ]
    if rows:
        db.execute(sa.insert(deliveries).values(webhook_id=webhook_id, session_id=session_id), rows)


def owed(db: Connection) -> list[IssuedWebhook]:
    """The webhooks that have a delivery due."""
    rows: Sequence[RowMapping] = db.execute(OWED, {"now": utc_now()}).mappings().all()
    return [IssuedWebhook.model_validate(row) for row in rows]


def lock_due(db: Connection, webhook_id: str, limit: int) -> list[Delivery]:
    """The deliveries longest due, but for those that another worker is taking."""
    statement = (
        sa.select(deliveries)
        .where(deliveries.c.webhook_id == webhook_id, IS_DUE)
        .where(sa.exists().where(webhooks.c.id == webhook_id, ENABLED, RESTED))
        .order_by(deliveries.c.next_attempt_at, deliveries.c.id)
        .limit(limit)
        .with_for_update(skip_locked=True)
    )
    rows = db.execute(statement, {"now": utc_now()}).mappings()
    return [Delivery.model_validate(row) for row in rows]


def replace(db: Connection, olds: Sequence[Delivery], news: Sequence[Delivery]) -> None:
    """Store new states of deliveries, except where someone else has changed the old one."""
    statement = sa.update(deliveries).where(
        deliveries.c.id == sa.bindparam("old_id"),
        deliveries.c.next_attempt_at.is_not_distinct_from(sa.bindparam("old_due", type_=UtcTime)),
    )
    rows = [
        {"old_id": old.id, "old_due": old.next_attempt_at, "next_attempt_at": new.next_attempt_at}
        | new.model_dump(mode="json", include={"status", "attempts"})
        for old, new in zip(olds, news, strict=True)
    ]
    if rows:
        db.execute(statement, rows)


def delivery(db: Connection, webhook_id: str, delivery_id: str) -> Delivery:
    statement = sa.select(deliveries).filter_by(id=delivery_id, webhook_id=webhook_id)
    row = db.execute(statement).mappings().first()
    if row is None:
        raise NotFound(f'Webhook "{webhook_id}" has no delivery "{delivery_id}". See its log.')
    return Delivery.model_validate(row)


def log(
    db: Connection, paging: Paging, webhook_id: str, status: DeliveryStatus | None
) -> Page[Delivery]:
    wanted = deliveries.c.status == status if status else sa.true()
    ours = deliveries.c.webhook_id == webhook_id
    return paging.fetch(db, deliveries, Delivery.model_validate, ours, wanted)


def forget_before(db: Connection, moment: datetime) -> None:
    over = deliveries.c.status != "pending"
    db.execute(sa.delete(deliveries).where(deliveries.c.created_at < moment, over))
