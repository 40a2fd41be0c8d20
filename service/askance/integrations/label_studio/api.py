"""The few calls of Label Studio's REST API that the bridge makes."""

import json
from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import httpx
from pydantic import BaseModel

from askance.errors import InvalidInput, NotFound, Unauthorized, Unavailable
from askance.integrations.retry_after import seconds_asked

PAGE = 100
BY_ID = {"ordering": ["tasks:id"]}


class Overloaded(Unavailable):
    """Label Studio, or a proxy before it, cannot answer now, and may have said for how long."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class Annotation(BaseModel):
    """An answer or a skip, as Label Studio holds it."""

    id: int
    result: list[dict[str, Any]] | None
    was_cancelled: bool
    """A skip, although its result may still hold the suggestion."""
    updated_by: int | None
    """Who saved it last. Unlike `completed_by`, a client cannot set it. Null where no person
    saved it, as in a bulk copy of predictions."""
    updated_at: datetime
    lead_time: float | None


class Task(BaseModel):
    id: int
    meta: dict[str, Any] | None
    updated_at: datetime
    annotations: list[Annotation]


class TokenAuth(httpx.Auth):
    """A legacy token is sent as it is. A personal one, a JWT, buys a token for five minutes."""

    requires_response_body = True

    def __init__(self, url: str, token: str) -> None:
        self._refresh_url = f"{url.rstrip('/')}/api/token/refresh/"
        self._token = token
        self._personal = token.count(".") == 2
        self._header = None if self._personal else f"Token {token}"

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        if self._header:
            request.headers["Authorization"] = self._header
            if (yield request).status_code != 401 or not self._personal:
                return
        body = {"refresh": self._token}
        reply = yield httpx.Request(
            "POST", self._refresh_url, json=body, extensions=request.extensions
        )
        if reply.is_success:
            self._header = request.headers["Authorization"] = f"Bearer {parsed(reply)['access']}"
            yield request


class LabelStudio:
    """One Label Studio server. Nothing is retried: the bridge looks again before it acts again."""

    def __init__(self, url: str, token: str, transport: httpx.BaseTransport | None = None) -> None:
        if not url.startswith(("http://", "https://")):
            raise InvalidInput(f'"{url}" is no address. Write it like http://localhost:8080.')
        self.url = url.rstrip("/")
        auth = TokenAuth(url, token.strip())
        self._http = httpx.Client(base_url=url, auth=auth, timeout=120, transport=transport)

    def close(self) -> None:
        self._http.close()

    def find_project(self, mark: str) -> int | None:
        """The oldest project whose description holds `mark`."""
        return min(self._marked(mark), default=None)

    def _marked(self, mark: str) -> list[int]:
        projects = self._pages("/api/projects/", "results", "count", include="id,description")
        return [project["id"] for project in projects if mark in (project["description"] or "")]

    def create_project(self, settings: dict[str, Any], mark: str) -> int:
        """For a `mark` that no project has yet.

        Label Studio runs a request again when its SQLite file is locked, which can leave an
        empty twin that `find_project` would later take for the real one.
        """
        created = int(self._call("POST", "/api/projects/", json=settings)["id"])
        for twin in self._marked(mark):
            if twin < created:
                self._call("DELETE", f"/api/projects/{twin}/")
        return created

    def label_config(self, project: int) -> str:
        return str(self._call("GET", f"/api/projects/{project}/")["label_config"])

    def change_project(self, project: int, settings: dict[str, Any]) -> None:
        self._call("PATCH", f"/api/projects/{project}/", json=settings)

    def add_tasks(self, project: int, tasks: list[dict[str, Any]]) -> None:
        self._call("POST", f"/api/projects/{project}/import", json=tasks)

    def task_data(self, project: int) -> dict[int, dict[str, Any]]:
        """What each task shows, by id."""
        params = {"project": project, "query": json.dumps(BY_ID), "include": "id,data"}
        tasks = self._pages("/api/tasks/", "tasks", "total", **params)
        return {task["id"]: task["data"] for task in tasks}

    def change_task(self, task: int, data: dict[str, Any]) -> None:
        with suppress(NotFound):
            self._call("PATCH", f"/api/tasks/{task}/", json={"data": data})

    def delete_task(self, task: int) -> None:
        with suppress(NotFound):
            self._call("DELETE", f"/api/tasks/{task}/")

    def tasks(self, project: int, since: datetime | None) -> list[Task]:
        """The tasks that wait for an answer or changed after `since`; with None, all tasks."""
        query = {**BY_ID, **({"filters": news(since)} if since else {})}
        # `include` also thins the annotations inside a task, so it names their fields too.
        include = ",".join([*Task.model_fields, *Annotation.model_fields])
        params = {"project": project, "fields": "all", "include": include}
        found = self._pages("/api/tasks/", "tasks", "total", query=json.dumps(query), **params)
        try:
            return [Task.model_validate(task) for task in found]
        except NotFound as error:
            raise NotFound(
                f"Label Studio no longer has project {project}. The answers that arrived are "
                "kept. Start the bridge again for a new project."
            ) from error

    def addresses(self) -> dict[int, str]:
        """Each user's e-mail address, by id."""
        return {user["id"]: user["email"] for user in self._call("GET", "/api/users/")}

    def _pages(self, path: str, items: str, total: str, **params: Any) -> Iterator[Any]:
        page, expected = 0, 1
        while page * PAGE < expected:
            page += 1
            try:
                reply = self._call("GET", path, params={**params, "page": page, "page_size": PAGE})
            except NotFound:
                if page == 1:
                    raise
                reply = {total: 0}
            # A deletion moves later entries onto pages that have been read.
            if page > 1 and reply[total] < expected:
                raise Unavailable("A list in Label Studio shrank while it was being read.")
            expected = reply[total]
            yield from reply[items]

    def _call(self, method: str, path: str, **request: Any) -> Any:
        try:
            return parsed(self._http.request(method, path, **request))
        except httpx.TransportError as error:
            raise Unavailable(
                f"No reply from Label Studio at {self.url} ({error}). "
                "Check the address, and that it is running."
            ) from error


def news(since: datetime) -> dict[str, Any]:
    """A Data Manager filter for the tasks that changed after `since`, or are unfinished."""
    moment = since.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    # Typed as a Datetime, the moment would lose its zone, and the server would log a warning.
    rules = [
        ("updated_at", "greater", "String", moment),
        ("completed_at", "empty", "Datetime", True),
    ]
    items = [
        {"filter": f"filter:tasks:{field}", "operator": rule, "type": kind, "value": value}
        for field, rule, kind, value in rules
    ]
    return {"conjunction": "or", "items": items}


def parsed(response: httpx.Response) -> Any:
    """The body of a reply, or the error that it stands for."""
    status = response.status_code
    said = f"Label Studio replied {status} to {response.request.method} {response.url.path}"
    if status in (401, 403):
        raise Unauthorized(
            f"{said}. Copy a personal access token from its Account & Settings page into "
            "LABEL_STUDIO_API_KEY."
        )
    if status == 429 or status >= 500:
        raise Overloaded(f"{said}.", seconds_asked(response))
    if status == 204:
        return None
    if "json" not in response.headers.get("content-type", ""):
        raise InvalidInput(f"{said}, without JSON. Give the address of its home page.")
    if not response.is_success:
        raise (NotFound if status == 404 else InvalidInput)(f"{said}: {response.text[:1000]}")
    return response.json()
