"""A short way through FastAPI for the calls that every step makes."""

from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

JSON = "application/json"


class DirectRoute(APIRoute):
    """For an `async` endpoint that takes only path parameters, `body` and `request`.

    Pydantic reads the body's bytes and writes the reply's, with no dependencies to solve. A body
    that is not in order goes FastAPI's way, which words the refusal.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual, endpoint = super().get_route_handler(), self.endpoint
        parse = get_type_hints(endpoint)["body"].model_validate_json

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != JSON or "\x00" in request.scope["path"]:
                return await usual(request)
            try:
                body = parse(await request.body())
            except ValidationError:
                return await usual(request)
            reply = await endpoint(**request.path_params, body=body, request=request)
            return Response(reply.model_dump_json(), media_type=JSON)

        return handle
