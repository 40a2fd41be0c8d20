"""A small stand-in for Label Studio's REST API, with the traits that the bridge depends on."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count

import httpx
import numpy as np

LEGACY_TOKEN = "legacy"
PERSONAL_TOKEN = "head.body.signature"
USERS = {1: "ann@example.com", 2: "bob@example.com"}


def choice(*labels):
    value = {"choices": list(labels)}
    return {"from_name": "label", "to_name": "prompt", "type": "choices", "value": value}


def suggestion(task):
    return task["predictions"][0]["result"][0]["value"]["choices"][0]


def wide_table():
    """The names of 30 columns, which are not in alphabetical order, and a CSV that has them."""
    names = [f"m{n}" for n in range(30, 0, -1)]
    numbers = np.random.default_rng(0).normal(size=(30, 30)).round(3)
    rows = [f"r{n},{','.join(map(str, row))},{'abc'[n % 3]}" for n, row in enumerate(numbers)]
    return names, "\n".join([f"id,{','.join(names)},label", *rows]).encode()


def cells(task):
    """The columns that a task shows as lines, by name."""
    return dict(line.split(": ") for line in task["data"]["row"].splitlines())


class FakeLabelStudio(httpx.MockTransport):
    def __init__(self):
        super().__init__(self.serve)
        self.projects = {}
        self.tasks = {}
        self.users = dict(USERS)
        self.access = "first"
        self.down = False
        self.refusal = None
        self.lose_next_import_reply = False
        self._ids = count(1)

    def now(self):
        """A clock of its own, far from ours, that moves a minute at every look."""
        return (datetime(2001, 1, 1, tzinfo=UTC) + timedelta(minutes=next(self._ids))).isoformat()

    def waiting(self):
        return [task for task in self.tasks.values() if not task["annotations"]]

    def annotate(self, task, user, label, **fields):
        annotation = {"id": next(self._ids), "was_cancelled": False, "lead_time": 2.5}
        task["annotations"].append(annotation)
        return self.save(task, annotation, user, label, **fields)

    def save(self, task, annotation, user, label, **fields):
        task["updated_at"] = self.now()
        annotation |= {"result": [choice(label)], "updated_by": user, **fields}
        annotation["updated_at"] = task["updated_at"]
        return annotation

    def delete(self, task, annotation):
        task["annotations"].remove(annotation)
        task["updated_at"] = self.now()

    def serve(self, request):
        if self.down:
            raise httpx.ConnectError("down")
        if self.refusal:
            return self.refusal
        body = json.loads(request.content or "null")
        path = request.url.path.strip("/").split("/")[1:]
        if path == ["token", "refresh"] and body["refresh"] == PERSONAL_TOKEN:
            return httpx.Response(200, json={"access": self.access})
        accepted = (f"Token {LEGACY_TOKEN}", f"Bearer {self.access}")
        if request.headers.get("authorization") not in accepted:
            return httpx.Response(401, json={"detail": "Invalid token."})
        reply = self.route(request.method, path, request.url.params, body)
        return httpx.Response(404, json={}) if reply is None else httpx.Response(200, json=reply)

    def route(self, method, path, params, body):
        match method, path:
            case "GET", ["users"]:
                return [{"id": user, "email": email} for user, email in self.users.items()]
            case "GET", ["projects"]:
                return paged(list(self.projects.values()), params, "results", "count")
            case "POST", ["projects"]:
                project = next(self._ids)
                return self.projects.setdefault(project, {"id": project, **body})
            case "GET", ["projects", project]:
                return self.projects[int(project)]
            case "PATCH", ["tasks", task]:
                self.tasks[int(task)] |= body
                return {}
            case "PATCH", ["projects", project]:
                self.projects[int(project)] |= body
                return {}
            case "POST", ["projects", project, "import"]:
                return self.add_tasks(int(project), body)
            case "DELETE", ["tasks", task]:
                return self.tasks.pop(int(task))
            case "GET", ["tasks"] if int(params["project"]) in self.projects:
                return paged(self.find_tasks(params), params, "tasks", "total")

    def add_tasks(self, project, tasks):
        for task in tasks:
            fields = {"project": project, "updated_at": self.now(), "annotations": []}
            task_id = next(self._ids)
            self.tasks[task_id] = {"id": task_id, **task, **fields}
        if self.lose_next_import_reply:
            self.lose_next_import_reply = False
            raise httpx.ReadError("lost")
        return {}

    def find_tasks(self, params):
        tasks = [task for task in self.tasks.values() if task["project"] == int(params["project"])]
        if not (filters := json.loads(params["query"]).get("filters")):
            return tasks
        since = datetime.fromisoformat(filters["items"][0]["value"])
        return [
            task
            for task in tasks
            if not task["annotations"] or datetime.fromisoformat(task["updated_at"]) > since
        ]


def paged(entries, params, items, total):
    page, size = int(params["page"]), int(params["page_size"])
    return {items: entries[(page - 1) * size : page * size], total: len(entries)}
