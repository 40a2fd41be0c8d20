"""Every error as an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from askance.errors import AskanceError, InvalidInput, NewClasses, Unavailable
from askance.schemas.base import NewClass, Problem

MEDIA_TYPE = "application/problem+json"
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}
ERRORS = {error.status: error for error in AskanceError.__subclasses__()}
MOST_FAULTS = 5


def problem(error: AskanceError) -> Problem:
    # A lone surrogate that a caller sent, and the detail quotes, cannot be written as UTF-8.
    detail = str(error).encode(errors="replace").decode()
    kind = f"urn:askance:{error.slug}"
    document = Problem(type=kind, title=error.title, status=error.status, detail=detail)
    if isinstance(error, NewClasses):
        pairs = error.resemblances.items()
        document.classes = [NewClass(label=label, resembles=like) for label, like in pairs]
    return document


def reply(document: Problem, headers: Mapping[str, str] | None = None) -> Response:
    headers = headers or HEADERS.get(document.status)
    return Response(document.model_dump_json(), document.status, headers, MEDIA_TYPE)


def no_room() -> Unavailable:
    return Unavailable("The server's temporary folder has no room for this file. Try again later.")


def install(app: FastAPI) -> None:
    app.exception_handler(AskanceError)(refuse)
    app.exception_handler(RequestValidationError)(refuse_input)
    app.exception_handler(HTTPException)(refuse_request)


async def refuse(_: Request, error: AskanceError) -> Response:
    return reply(problem(error))


async def refuse_input(_: Request, error: RequestValidationError) -> Response:
    faults = list(dict.fromkeys(explain(fault) for fault in error.errors()[:MOST_FAULTS]))
    return reply(problem(InvalidInput(" ".join(faults))))


async def refuse_request(request: Request, error: HTTPException) -> Response:
    if isinstance(error.__cause__, AskanceError):
        return reply(problem(error.__cause__))
    if isinstance(error.__cause__, OSError):
        return reply(problem(no_room()))
    if error.status_code == HTTPStatus.BAD_REQUEST:
        return reply(problem(InvalidInput(f"{error.detail}. Send UTF-8 JSON, or a whole form.")))
    status = HTTPStatus(error.status_code)
    document = Problem(
        type=f"urn:askance:{status.name.lower().replace('_', '-')}",
        title=status.phrase,
        status=status,
        detail=f"There is no {request.method} {request.url.path}. /docs lists the calls.",
    )
    return reply(document, error.headers)


def explain(fault: Mapping[str, Any]) -> str:
    """One of pydantic's faults as a sentence that names the field."""
    place, *path = fault["loc"]
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']} at character {path[0]}."
    if not path and isinstance(fault.get("input"), bytes):
        return "Send the body with the header `Content-Type: application/json`."
    name = ".".join(str(part) for part in path if not is_union_member(part)) or place
    if fault["type"] == "extra_forbidden":
        return f"`{name}` is not a field of this call. /docs lists those that are."
    if fault["type"] == "missing":
        return f"`{name}` is missing."
    if fault["type"] == "string_pattern_mismatch" and "\x00" in fault["input"]:
        return f"`{name}` has a NUL character. Remove it."
    return f"`{name}`: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."


def is_union_member(part: str | int) -> bool:
    """Pydantic puts the name of each type that it tried into a fault's path."""
    tried = ("bool", "int", "float", "str", "GuardSettings")
    return isinstance(part, str) and (part in tried or "[" in part or "constrained-" in part)
