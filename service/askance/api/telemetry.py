"""Request ids, structured logs and Prometheus metrics."""

import json
import logging
import random
import re
import time
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cache

from prometheus_client import Gauge, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askance.api import problems
from askance.errors import AskanceError

log = logging.getLogger("askance.requests")
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

REQUESTS = Histogram(
    "askance_request_seconds",
    "Time to serve a request.",
    ["method", "route", "status"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30),
)
CACHE_BYTES = Gauge("askance_cache_bytes", "Memory held by cached sessions and datasets.")
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
GIVEN_ID = re.compile(rb"[\w.:-]{1,100}")


class JsonLines(logging.Formatter):
    """One JSON object a line, with the id of the request that was being served."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": request_id.get(),
            "error": self.formatException(record.exc_info) if record.exc_info else None,
            **getattr(record, "fields", {}),
        }
        return json.dumps({name: value for name, value in line.items() if value is not None})


def configure_logs(log_requests: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    log.setLevel(logging.INFO if log_requests else logging.WARNING)


class Telemetry:
    """Times each request, and turns an unexpected error into a problem that names its id."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status, name = time.perf_counter(), 0, id_of(scope)
        request_id.set(name)

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", name.encode())]
            await send(message)

        try:
            await self.app(scope, receive, sending)
        except Exception:
            log.exception("The request failed")
            error = AskanceError(f"This is a fault in Askance. Its log has it under {name}.")
            if not status:
                await problems.reply(problems.problem(error))(scope, receive, sending)
        return record(scope, status, time.perf_counter() - started)


def id_of(scope: Scope) -> str:
    given = next((value for name, value in scope["headers"] if name == b"x-request-id"), b"")
    return given.decode() if GIVEN_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"


def record(scope: Scope, status: int, seconds: float) -> None:
    """Only the route's pattern is kept, so that no id, name or key reaches a log or a metric."""
    route = getattr(scope.get("route"), "path", "other")
    method = scope["method"] if scope["method"] in METHODS else "other"
    series(method, route, status).observe(seconds)
    level = logging.WARNING if status >= 500 else logging.INFO
    if log.isEnabledFor(level):
        fields = {"method": method, "route": route, "status": status, "seconds": round(seconds, 4)}
        log.log(level, "Served", extra={"fields": fields})


@cache
def series(method: str, route: str, status: int) -> Histogram:
    return REQUESTS.labels(method, route, status)
