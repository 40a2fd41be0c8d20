"""Calls on webhooks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askance.client.connection import Connection, given
from askance.schemas.webhooks import Delivery, DeliveryStatus, IssuedWebhook, MessageType, Webhook


@dataclass(frozen=True)
class Webhooks:
    _api: Connection

    def create(
        self, url: str, events: Sequence[MessageType] | None = None, session_id: str | None = None
    ) -> IssuedWebhook:
        """Have news sent to `url`. Keep the reply's `secret`: it cannot be read again."""
        body = given({"url": url, "events": events, "session_id": session_id})
        return self._api.create(IssuedWebhook, "/webhooks", json=body)

    def get(self, webhook_id: str) -> Webhook:
        return self._api.get(Webhook, f"/webhooks/{webhook_id}")

    def delete(self, webhook_id: str) -> None:
        self._api.delete(f"/webhooks/{webhook_id}")

    def deliveries(
        self, webhook_id: str, status: DeliveryStatus | None = None
    ) -> Iterator[Delivery]:
        """The log of messages and attempts, oldest first."""
        return self._api.items(Delivery, f"/webhooks/{webhook_id}/deliveries", status=status)

    def retry(self, webhook_id: str, delivery_id: str) -> Delivery:
        """Give a failed delivery one more attempt."""
        return self._api.post(Delivery, f"/webhooks/{webhook_id}/deliveries/{delivery_id}/retry")

    def list(self) -> Iterator[Webhook]:
        return self._api.items(Webhook, "/webhooks")
