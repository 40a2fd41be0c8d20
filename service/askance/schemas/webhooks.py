"""Webhooks: where to send news, and what became of each message."""

from datetime import datetime
from typing import Any, Literal, get_args

from pydantic import ConfigDict, Field, HttpUrl

from askance.schemas.base import Name, Reply, Request

MessageType = Literal[
    "answer.recorded",
    "answer.revised",
    "answer.undone",
    "annotator.flagged",
    "session.finished",
    "study.finished",
]
DeliveryStatus = Literal["pending", "delivered", "failed"]


class NewWebhook(Request):
    """An address that is told of what happens from now on."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"url": "https://example.com/askance", "events": ["annotator.flagged"]}]
        }
    )

    url: HttpUrl
    events: list[MessageType] = Field(list(get_args(MessageType)), min_length=1)
    """The types of message to send; all by default."""
    session_id: Name | None = None
    """Tell only of this session, and so of no study."""


class Webhook(Reply):
    """A stored webhook, without its secret."""

    id: str
    url: str
    events: list[MessageType]
    session_id: str | None
    created_at: datetime
    paused_until: datetime | None = None
    """Nothing is sent before this moment, because the receiver asked for a rest."""
    disabled_at: datetime | None = None
    """When the receiver replied 410. Nothing is sent until a failed delivery is retried."""


class IssuedWebhook(Webhook):
    """A new webhook. No other call returns its secret."""

    secret: str
    """Verifies signatures, with any Standard Webhooks library."""


class Message(Reply):
    """The body that a receiver gets."""

    type: MessageType
    timestamp: datetime
    """When it happened, which may be long before it is sent."""
    data: dict[str, Any]


class Attempt(Reply):
    """One try at a delivery."""

    at: datetime
    status: int | None = None
    """The receiver's HTTP status, if it replied."""
    error: str | None = None
    """Why it failed; null if it succeeded."""
    paused_until: datetime | None = None
    """If the reply asked the whole webhook to slow down, when sending may go on."""


class Delivery(Reply):
    """One message to one webhook."""

    id: str
    """Sent as `webhook-id`, the same on every attempt."""
    message: Message
    status: DeliveryStatus
    attempts: list[Attempt]
    next_attempt_at: datetime | None
