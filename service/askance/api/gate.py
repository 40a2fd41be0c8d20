"""What happens to a call under /v1 before its body is read: the key, the size limit, its turn."""

import re
from asyncio import Semaphore, to_thread
from dataclasses import replace
from weakref import WeakValueDictionary

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askance import limits
from askance.accounts import callers
from askance.api import problems
from askance.errors import AskanceError, TooLarge, Unauthorized
from askance.schemas.plans import WORKER_HEADER
from askance.service import Service

SIGN_IN = "/v1/sign-in"
SESSION = re.compile(r"/v1/(?:sessions|queries)/([^/-]+)")
CALLS_EACH = 32
"""More calls on one session wait here, so that a slow session cannot take up every thread."""


class Gate:
    """Puts the `Caller` in the scope, or refuses the call."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._places: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        if scope["type"] != "http" or not path.startswith("/v1"):
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        try:
            scope["secret"] = secret = bearer(headers)
            if path != SIGN_IN:
                caller = await identify(scope["app"].state.service, secret)
                if worker := headers.get(WORKER_HEADER):
                    caller = replace(caller, worker=worker)
                scope["caller"] = caller
                receive = limited(receive, headers, caller)
        except AskanceError as error:
            return await problems.reply(problems.problem(error))(scope, receive, send)
        # An annotator's key takes places in its own session only, whichever it names.
        found = SESSION.match(path)
        if not found or scope["caller"].session_id not in (None, found[1]):
            return await self.app(scope, receive, send)
        async with self._places.setdefault(found[1], Semaphore(CALLS_EACH)):
            return await self.app(scope, receive, send)


def bearer(headers: Headers) -> str:
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthorized(
            "Send a key in the header `Authorization: Bearer KEY`. The Python client reads it "
            "from ASKANCE_KEY, and `askance key` makes one."
        )
    return secret.strip()


async def identify(service: Service, secret: str) -> callers.Caller:
    if owner := callers.configured_owner(service, secret):
        return owner
    # A read of SQLite waits for no writer, and takes less time than going to a thread.
    if service.store.is_sqlite:
        return callers.identify(service, secret)
    return await to_thread(callers.identify, service, secret)


def limited(receive: Receive, headers: Headers, caller: callers.Caller) -> Receive:
    """Refuse a body by its declared length, or count one that declares none."""
    is_upload = headers.get("content-type", "").startswith("multipart/")
    most = limits.UPLOAD_BYTES if is_upload else limits.JSON_BYTES
    most = most if caller.role == "owner" else limits.ANNOTATOR_BYTES
    seen = int(headers.get("content-length", 0))

    def check() -> None:
        if seen > most:
            raise TooLarge(f"The body is past the limit of {most >> 20:,} MB. Send it in parts.")

    async def counting() -> Message:
        nonlocal seen
        message = await receive()
        seen += len(message.get("body", b""))
        check()
        return message

    check()
    return receive if "content-length" in headers else counting
