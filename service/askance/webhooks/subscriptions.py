"""Use cases on webhooks. Nothing here sends one: the worker does."""

import base64
import secrets

from askance.errors import InvalidInput
from askance.schemas.base import Page
from askance.schemas.webhooks import Delivery, DeliveryStatus, IssuedWebhook, NewWebhook, Webhook
from askance.service import Service
from askance.store import claims, sessions, webhooks
from askance.store.paging import Paging
from askance.store.schema import new_id, utc_now
from askance.webhooks.addresses import reachable


def create(service: Service, request: NewWebhook, idempotency_key: str | None) -> IssuedWebhook:
    check(service, request)
    claim = claims.Claim.of("webhooks", idempotency_key, request.model_dump_json())
    webhook = IssuedWebhook(
        id=new_id("wh"),
        secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
        created_at=utc_now(),
        **request.model_dump(mode="json"),
    )
    with service.store.write() as db:
        if request.session_id is not None and sessions.get(db, request.session_id).study_id:
            raise InvalidInput("A study's runs send no webhooks. Listen for study.finished.")
        webhook_id = claims.stake(db, claim, webhook.id)
        if webhook_id == webhook.id:
            webhooks.add(db, webhook)
        return webhooks.get(db, webhook_id)


def check(service: Service, request: NewWebhook) -> None:
    if request.url.username or request.url.password:
        raise InvalidInput(
            "The address holds a user name or password. Leave it out, and have the receiver "
            "check the signature."
        )
    if request.session_id is not None and set(request.events) == {"study.finished"}:
        raise InvalidInput("A study belongs to no session. Leave session_id out.")
    reachable(str(request.url), service.config.allow_private_webhooks)


def get(service: Service, webhook_id: str) -> Webhook:
    with service.store.read() as db:
        return Webhook.model_validate(webhooks.get(db, webhook_id).model_dump())


def page(service: Service, paging: Paging) -> Page[Webhook]:
    with service.store.read() as db:
        return webhooks.page(db, paging)


def delete(service: Service, webhook_id: str) -> None:
    with service.store.write() as db:
        webhooks.get(db, webhook_id)
        webhooks.remove(db, webhook_id)


def deliveries(
    service: Service, webhook_id: str, paging: Paging, status: DeliveryStatus | None
) -> Page[Delivery]:
    with service.store.read() as db:
        webhooks.get(db, webhook_id)
        return webhooks.log(db, paging, webhook_id, status)


def retry(service: Service, webhook_id: str, delivery_id: str) -> Delivery:
    """Make a failed delivery due, and its webhook go on if it was disabled.

    Any other delivery stays as it is, so that the call can be repeated.
    """
    with service.store.write() as db:
        delivery = webhooks.delivery(db, webhook_id, delivery_id)
        if delivery.status == "failed":
            webhooks.enable(db, webhook_id)
            due = delivery.model_copy(update={"status": "pending", "next_attempt_at": utc_now()})
            webhooks.replace(db, [delivery], [due])
        return webhooks.delivery(db, webhook_id, delivery_id)
