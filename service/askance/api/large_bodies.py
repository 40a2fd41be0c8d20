"""Reading a large JSON body without stopping the event loop, and with it every other call."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from askance.schemas.base import let_others_run

LARGE_BYTES = 256 * 1024


class LargeBodyRoute(APIRoute):
    """FastAPI parses and validates on the event loop, so a large body gets a loop of its own."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if len(body := await request.body()) < LARGE_BYTES:
                return await usual(request)
            return await asyncio.to_thread(asyncio.run, usual(ReceivedRequest(request, body)))

        return handle


class ReceivedRequest(Request):
    """A request whose body has arrived, so that it needs nothing more from the server's loop."""

    def __init__(self, request: Request, body: bytes) -> None:
        super().__init__(request.scope)
        self._received = body

    async def body(self) -> bytes:
        return self._received

    async def json(self) -> Any:
        return json.loads(self._received, object_hook=let_others_run)
