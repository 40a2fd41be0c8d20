"""Routes for webhooks."""

from typing import Annotated

from fastapi import APIRouter, Query

from askance.api.dependencies import Id, IdempotencyKey, PagingDep, ServiceDep
from askance.schemas.base import Page
from askance.schemas.webhooks import Delivery, DeliveryStatus, IssuedWebhook, NewWebhook, Webhook
from askance.webhooks import subscriptions

router = APIRouter(prefix="/webhooks", tags=["webhooks"])

Status = Annotated[DeliveryStatus | None, Query(description="Only deliveries in this state.")]


@router.post("", status_code=201)
def create_webhook(
    body: NewWebhook, service: ServiceDep, key: IdempotencyKey = None
) -> IssuedWebhook:
    """Have news posted to an address, signed to the Standard Webhooks scheme."""
    return subscriptions.create(service, body, key)


@router.get("")
def list_webhooks(service: ServiceDep, paging: PagingDep) -> Page[Webhook]:
    """List the webhooks, without their secrets."""
    return subscriptions.page(service, paging)


@router.get("/{webhook_id}")
def get_webhook(webhook_id: Id, service: ServiceDep) -> Webhook:
    """Read where a webhook posts, and what."""
    return subscriptions.get(service, webhook_id)


@router.delete("/{webhook_id}", status_code=204)
def delete_webhook(webhook_id: Id, service: ServiceDep) -> None:
    """Delete a webhook, with its log and whatever it has not yet delivered."""
    subscriptions.delete(service, webhook_id)


@router.get("/{webhook_id}/deliveries")
def list_deliveries(
    webhook_id: Id, service: ServiceDep, paging: PagingDep, status: Status = None
) -> Page[Delivery]:
    """Read the log: each message, oldest first, with every attempt to deliver it."""
    return subscriptions.deliveries(service, webhook_id, paging, status)


@router.post("/{webhook_id}/deliveries/{delivery_id}/retry")
def retry_delivery(webhook_id: Id, delivery_id: Id, service: ServiceDep) -> Delivery:
    """Give a failed delivery one more attempt."""
    return subscriptions.retry(service, webhook_id, delivery_id)
