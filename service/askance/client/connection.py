"""Sending one call: retries, errors and pages."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from http.cookiejar import CookieJar
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel
from pydantic_core import to_json

from askance import limits
from askance.errors import AskanceError, NotFound, Unavailable
from askance.schemas.base import Page

Model = TypeVar("Model", bound=BaseModel)

ERRORS = {error.status: error for error in AskanceError.__subclasses__()}
ERRORS |= {502: Unavailable, 504: Unavailable}  # From a proxy, while the service restarts.
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0


class NoCookies(CookieJar):
    """The service sets none, and looking for them is a tenth of the time of a call."""

    def extract_cookies(self, response: Any, request: Any) -> None:
        pass


@dataclass(frozen=True)
class Connection:
    """An httpx client and how long to keep trying. Paths are relative to `/v1`."""

    http: httpx.Client
    patience: float

    def send(self, method: str, path: str, **request: Any) -> httpx.Response:
        """Send a call until the service answers it, and raise what the service refuses."""
        call = self._build(method, path, **request)
        pause, give_up_at = FIRST_PAUSE, None
        while True:
            try:
                return checked(self._try(call))
            except NotFound:
                if method == "DELETE" and give_up_at is not None:
                    return httpx.Response(204)  # An earlier try got through, but not its reply.
                raise
            except Unavailable:
                give_up_at = give_up_at or time.monotonic() + self.patience
                if time.monotonic() >= give_up_at:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    def _build(self, method: str, path: str, json: Any = None, **request: Any) -> httpx.Request:
        if json is not None:
            request["content"] = to_json(json, fallback=plain, inf_nan_mode="null")
            request["headers"] = {"Content-Type": "application/json", **request.get("headers", {})}
        # Given a relative address, httpx parses it twice.
        return self.http.build_request(method, f"{self._root}{path}", **request)

    @cached_property
    def _root(self) -> str:
        return f"{str(self.http.base_url).rstrip('/')}/v1"

    def _try(self, call: httpx.Request) -> httpx.Response:
        try:
            return self.http.send(call)
        except httpx.TransportError as error:
            raise Unavailable(
                f"No reply from {self.http.base_url} ({error}). "
                "Check the address, and that `askance serve` is running."
            ) from error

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


def plain(value: Any) -> Any:
    """The Python form of a numpy or pandas number, array or column."""
    return value.tolist()


def checked(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    if response.headers.get("content-type") == "application/problem+json":
        detail = response.json()["detail"]
    else:
        detail = f"{response.url} replied {response.status_code}. Is Askance at that address?"
    raise ERRORS.get(response.status_code, AskanceError)(detail)
