"""Sending one call: retries, errors and pages."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel

from askance import limits
from askance.errors import AskanceError, Unavailable
from askance.schemas.base import Page

Model = TypeVar("Model", bound=BaseModel)

ERRORS = {error.status: error for error in AskanceError.__subclasses__()}
TRY_AGAIN = {502, 503, 504}
LONGEST_PAUSE = 2.0


@dataclass(frozen=True)
class Connection:
    """An httpx client and how long to keep trying. Paths are relative to `/v1`."""

    http: httpx.Client
    patience: float

    def send(self, method: str, path: str, **request: Any) -> httpx.Response:
        """Send a call until the service answers it, and raise what the service refuses."""
        pause, waited = 0.05, 0.0
        while True:
            try:
                response = self.http.request(method, f"/v1{path}", **request)
                if response.status_code not in TRY_AGAIN or waited >= self.patience:
                    return checked(response)
            except httpx.TransportError as error:
                if waited >= self.patience or isinstance(error, httpx.UnsupportedProtocol):
                    raise Unavailable(
                        f"No reply from {self.http.base_url} ({error}). "
                        "Check the address, and that `askance serve` is running."
                    ) from error
            time.sleep(pause)
            pause, waited = min(2 * pause, LONGEST_PAUSE), waited + pause

    def call(self, reply: type[Model], method: str, path: str, **request: Any) -> Model:
        return reply.model_validate_json(self.send(method, path, **request).content)

    def get(self, reply: type[Model], path: str, **params: Any) -> Model:
        return self.call(reply, "GET", path, params=given(params))

    def post(self, reply: type[Model], path: str, **body: Any) -> Model:
        return self.call(reply, "POST", path, json=body)

    def create(
        self, reply: type[Model], path: str, idempotency_key: str | None = None, **request: Any
    ) -> Model:
        """POST under an idempotency key, so that a retry creates nothing twice."""
        headers = {"Idempotency-Key": idempotency_key or secrets.token_hex(16)}
        return self.call(reply, "POST", path, headers=headers, **request)

    def items(self, item: type[Model], path: str, **params: Any) -> Iterator[Model]:
        """Walk every page of a list."""
        page_type: type[Page[Model]] = Page[item]  # type: ignore[valid-type]
        while True:
            page = self.get(page_type, path, limit=limits.PAGE, **params)
            yield from page.items
            if page.next_cursor is None:
                return
            params["cursor"] = page.next_cursor

    def download(self, path: str, **params: Any) -> bytes:
        return self.send("GET", path, params=given(params)).content

    def delete(self, path: str, **params: Any) -> None:
        self.send("DELETE", path, params=given(params))


def given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def checked(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    if response.headers.get("content-type") == "application/problem+json":
        detail = response.json()["detail"]
    else:
        detail = f"{response.url} replied {response.status_code}. Is Askance at that address?"
    raise ERRORS.get(response.status_code, AskanceError)(detail)
