"""Calling a chat endpoint: its key, the cap on calls, retries, and what it does not support."""

import os
import random
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import httpx
from pydantic import ValidationError

from askance.errors import AskanceError, InvalidInput
from askance.integrations.language_model.completion import Choice, Completion, error_of
from askance.integrations.retry_after import seconds_asked

KEY_VARIABLE = "ASKANCE_LLM_KEY"
"""Not OPENAI_API_KEY, which would then go to whichever endpoint is named."""
PATH = "/chat/completions"
TRIES = 8
FIRST_PAUSE = 0.5
"""It doubles, so that the tries outlast a limit on calls per minute."""
LONGEST_PAUSE = 600
QUOTED_CHARACTERS = 300
BAD_REQUEST = (400, 413, 422)

Messages = list[dict[str, str]]


class EndpointFailed(AskanceError):
    """The endpoint cannot be used now, for any row."""


class Refused(Exception):
    """The endpoint will not take this one request, such as a row that is too long."""


class Stopped(Exception):
    """No more calls may be made: the cap is reached, or the run is ending."""


@dataclass(frozen=True)
class Endpoint:
    """A model behind an OpenAI-compatible address, such as `http://localhost:8080/v1`."""

    url: str
    model: str
    key_variable: str = KEY_VARIABLE
    """The environment variable that holds the API key, if one is needed."""
    max_tokens: int = 1000
    """The longest reply, with any reasoning."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """More fields for each request, such as `reasoning_effort`."""
    timeout: float = 300

    def __post_init__(self) -> None:
        if self.address.userinfo:
            raise InvalidInput(f"Take the password out of the address, and set {KEY_VARIABLE}.")
        if not self.model.strip():
            raise InvalidInput("Name the model, as the endpoint calls it.")
        if ours := sorted({"model", "messages", "stream"} & set(self.parameters)):
            raise InvalidInput(f"`{ours[0]}` cannot be set as a parameter. Leave it out.")

    @property
    def address(self) -> httpx.URL:
        with suppress(httpx.InvalidURL):
            url = httpx.URL(self.url.strip())
            if url.scheme in ("http", "https") and url.host:
                return url.copy_with(path=url.path.rstrip("/").removesuffix(PATH) + PATH)
        raise InvalidInput("The endpoint is no address. Write it like http://localhost:8080/v1.")

    @property
    def place(self) -> str:
        """The address for messages, without a query, which may hold a secret."""
        return str(self.address.copy_with(query=None))

    def key(self) -> str:
        """The messages name no variable, in case the key itself was given as its name."""
        key = os.environ.get(self.key_variable, "").strip()
        if not key and self.key_variable != KEY_VARIABLE:
            raise InvalidInput("The variable named for the API key is not set. Set it first.")
        if not (key.isascii() and key.isprintable()):
            raise InvalidInput("The API key has a line break or a stray character. Set it again.")
        return key


class Chat:
    """One run's calls to an endpoint. Its threads share the cap, and every pause."""

    def __init__(self, endpoint: Endpoint, max_calls: int, stop: threading.Event) -> None:
        self._endpoint, self._max_calls, self._stop = endpoint, max_calls, stop
        self._address, self._key = endpoint.address, endpoint.key()
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx.Timeout(endpoint.timeout, connect=10),
            limits=httpx.Limits(max_connections=None),
        )
        wanted = {"logprobs": True, "max_completion_tokens": endpoint.max_tokens, "temperature": 0}
        self._optional = {name: wanted[name] for name in wanted if name not in endpoint.parameters}
        self._lock = threading.Lock()
        self._quiet_until = 0.0
        self._was_reached = False
        self.calls = 0

    def close(self) -> None:
        self._http.close()

    @property
    def pause(self) -> float:
        """For how many more seconds no call is made."""
        return max(self._quiet_until - time.monotonic(), 0)

    def complete(self, messages: Messages) -> Choice:
        """An optional field that the endpoint objects to is left out, for good if that helps."""
        optional = dict(self._optional)
        while not (reply := self._send(messages, optional)).is_success:
            error = error_of(reply)
            blamed = f"{error.get('param') or error['message']}".lower()
            unwanted = [name for name in optional if name in blamed]
            if not (unwanted and reply.status_code in (*BAD_REQUEST, 403)):
                raise self._failure(reply)
            del optional[unwanted[0]]
        self._optional = {name: value for name, value in self._optional.items() if name in optional}
        try:
            return Completion.model_validate_json(reply.content).choices[0]
        except ValidationError:
            raise EndpointFailed(f"That is no chat completion. {self._told(reply)}") from None

    def _send(self, messages: Messages, optional: Mapping[str, Any]) -> httpx.Response:
        """Try until the reply is one that another try would not change."""
        endpoint = self._endpoint
        body = {"model": endpoint.model, "messages": messages, **optional, **endpoint.parameters}
        for attempt in range(TRIES):
            self._take_turn()
            try:
                reply = self._http.post(self._address, json=body)
            except httpx.RequestError as error:
                trouble, asked = f"No reply from {endpoint.place}: {self.quoted(str(error))}", 0.0
                if isinstance(error, httpx.ConnectError) and not self._was_reached:
                    raise EndpointFailed(f"{trouble}. Check the address.") from None
            else:
                self._was_reached = True
                if not is_passing(reply):
                    return reply
                trouble, asked = self._told(reply), seconds_asked(reply)
            if asked > LONGEST_PAUSE:
                raise EndpointFailed(f"Try again in {asked / 60:,.0f} minutes. {trouble}")
            backoff = FIRST_PAUSE * 2**attempt * random.uniform(1, 1.25)
            with self._lock:
                self._quiet_until = max(self._quiet_until, time.monotonic() + max(asked, backoff))
        raise EndpointFailed(f"{TRIES} tries failed. {trouble}")

    def _take_turn(self) -> None:
        while True:
            with self._lock:
                if self._stop.is_set() or self.calls >= self._max_calls:
                    raise Stopped
                if not (pause := self.pause):
                    self.calls += 1
                    return
            self._stop.wait(pause)

    def _failure(self, reply: httpx.Response) -> Exception:
        endpoint = self._endpoint
        if reply.status_code in BAD_REQUEST:
            return Refused(self.quoted(error_of(reply)["message"]))
        if reply.status_code == 401:  # Its message may quote a part of the key.
            cause = "refused the key" if self._key else "needs a key"
            return EndpointFailed(f"{endpoint.place} {cause}. Set {endpoint.key_variable}.")
        is_astray = reply.status_code in (404, 405) or reply.is_redirect
        mend = "Check the model's name and the address, which often ends in /v1. " * is_astray
        return EndpointFailed(mend + self._told(reply))

    def _told(self, reply: httpx.Response) -> str:
        message = self.quoted(error_of(reply)["message"])
        return f"{self._endpoint.place} replied {reply.status_code}: {message}"

    def quoted(self, text: str) -> str:
        """The endpoint's words, safe to print and to store: short, plain and without the key."""
        text = text.replace(self._key, "[key]") if self._key else text
        plain = "".join(c if c.isprintable() else " " for c in text[:QUOTED_CHARACTERS])
        return " ".join(plain.split())


def is_passing(reply: httpx.Response) -> bool:
    """Whether the trouble may pass. A spent quota is a 429 too, but waiting does not mend it."""
    if reply.status_code == 429:
        error = error_of(reply)
        return "insufficient_quota" not in (error.get("type"), error.get("code"))
    return reply.status_code == 408 or reply.is_server_error
