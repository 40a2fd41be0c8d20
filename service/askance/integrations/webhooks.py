"""Posting messages to a receiver, signed as Standard Webhooks (standardwebhooks.com) lays out."""

import asyncio
import ssl
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache

import httpx
import standardwebhooks

from askance.integrations.retry_after import seconds_asked
from askance.schemas.webhooks import Attempt, Delivery, IssuedWebhook

REPLY_SECONDS = 15.0
"""For the whole exchange, so that a receiver cannot hold a worker by replying byte by byte."""
CONNECT_SECONDS = 5.0
ROUND_SECONDS = 2.0
REPLY_BYTES = 65_536
GONE = 410
OVERLOADED = (429, 502, 503, 504)
OVERLOADED_SECONDS = 5.0
"""The rest that an overloaded receiver gets if it sends no `Retry-After`."""


def post_round(
    webhook: IssuedWebhook,
    addresses: Sequence[str],
    deliveries: Sequence[Delivery],
    stopping: Callable[[], bool],
) -> list[Attempt]:
    """Post in order, to `addresses` only, until time is up or the receiver wants no more.

    The rest get no attempt.
    """

    async def post_all() -> list[Attempt]:
        attempts: list[Attempt] = []
        ends = time.monotonic() + ROUND_SECONDS
        timeout = httpx.Timeout(None, connect=CONNECT_SECONDS)
        # A proxy from the environment, like a redirect, would choose the address itself.
        async with httpx.AsyncClient(verify=trust(), trust_env=False, timeout=timeout) as http:
            for delivery in deliveries:
                attempts.append(last := await attempt(http, webhook, addresses, delivery))
                if (
                    last.status == GONE
                    or last.paused_until
                    or time.monotonic() > ends
                    or stopping()
                ):
                    break
        return attempts

    return asyncio.run(post_all())


@cache
def trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def attempt(
    http: httpx.AsyncClient, webhook: IssuedWebhook, addresses: Sequence[str], delivery: Delivery
) -> Attempt:
    now = datetime.now(UTC)
    body = delivery.message.model_dump_json().encode()
    headers = {
        "content-type": "application/json",
        "user-agent": "Askance",
        "webhook-id": delivery.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(delivery.id, now, body),
    }
    try:
        async with asyncio.timeout(REPLY_SECONDS):
            reply = await post(http, httpx.URL(webhook.url), addresses, headers, body)
    except TimeoutError:
        return Attempt(at=now, error=f"No reply within {REPLY_SECONDS:g} seconds.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        return Attempt(at=now, error=f"No reply. {type(error).__name__}: {error}"[:500])
    status = reply.status_code
    return Attempt(at=now, status=status, error=complaint(status), paused_until=end_of_rest(reply))


def end_of_rest(reply: httpx.Response) -> datetime | None:
    if reply.is_success:
        return None
    seconds = seconds_asked(reply) or (OVERLOADED_SECONDS if reply.status_code in OVERLOADED else 0)
    return datetime.now(UTC) + timedelta(seconds=seconds) if seconds else None


async def post(
    http: httpx.AsyncClient,
    url: httpx.URL,
    addresses: Sequence[str],
    headers: dict[str, str],
    body: bytes,
) -> httpx.Response:
    """Post to the first address that connects. The certificate must still fit the URL's name."""
    try:
        async with http.stream(
            "POST",
            url.copy_with(host=addresses[0]),
            headers={**headers, "host": url.netloc.decode()},
            content=body,
            extensions={"sni_hostname": url.raw_host.decode()},
        ) as reply:
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > REPLY_BYTES:
                    break
            return reply
    except (httpx.ConnectError, httpx.ConnectTimeout):
        if len(addresses) == 1:
            raise
        return await post(http, url, addresses[1:], headers, body)


def complaint(status: int) -> str | None:
    if httpx.codes.is_redirect(status):
        return f"The receiver replied {status}. Redirects are not followed: give the final address."
    return None if httpx.codes.is_success(status) else f"The receiver replied {status}."
