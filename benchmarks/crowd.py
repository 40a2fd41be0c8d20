"""Simulated annotators who work through faults, and the check that nothing of theirs was lost."""

import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

import httpx

from askance.client import Client
from askance.schemas.sessions import Event, Session
from benchmarks.harness import upload
from benchmarks.supervised import Supervised
from benchmarks.synthetic import Synthetic

SESSIONS = (
    {"model": "knn", "guard": False, "lease_seconds": 0.5},
    {"model": "knn", "overlap": 2},
    {},
)
NAMES = ("ann", "ben", "cy")
PATIENCE_SECONDS = 90


class Crowd:
    """Three annotators on each of three sessions. Each repeats a call until it is acknowledged."""

    def __init__(self, server: Supervised, rows: int) -> None:
        self.server, self.table = server, Synthetic.make(rows, 8)
        with Client(server.url, server.key) as client:
            dataset_id = upload(client, self.table)
            self.sessions = [
                client.sessions.create(dataset_id, initial=40, **settings) for settings in SESSIONS
            ]
        self.acknowledged: list[tuple[str, str, str]] = []
        """Each answer's query, row and label."""
        self.refusals = 0
        """Replies of 503 with Retry-After."""
        self.broken = 0
        """Calls whose connection broke."""
        self._leaving = False
        headers = {"Authorization": f"Bearer {server.key}"}
        self._http = httpx.Client(headers=headers, timeout=PATIENCE_SECONDS)
        self._threads = ThreadPoolExecutor(len(SESSIONS) * len(NAMES))

    def __enter__(self) -> Self:
        places = [(session.id, name) for session in self.sessions for name in NAMES]
        self._work = [self._threads.submit(self._annotate, *place) for place in places]
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._leaving = True
        if error:
            self._http.close()
            self.server.kill()
        self._threads.shutdown()
        self._http.close()
        if not error:
            self._raise_failures()

    def wait_for(self, answers: int = 0, refusals: int = 0) -> None:
        """Wait until there have been this many more."""
        answers, refusals = answers + len(self.acknowledged), refusals + self.refusals
        deadline = time.monotonic() + PATIENCE_SECONDS
        while len(self.acknowledged) < answers or self.refusals < refusals:
            self._raise_failures()
            assert time.monotonic() < deadline, "the service did not get there by itself"
            time.sleep(0.005)

    def _raise_failures(self) -> None:
        for work in self._work:
            if work.done():
                work.result()

    def _annotate(self, session_id: str, name: str) -> None:
        queries = []
        while not self._leaving:
            if not queries:
                queries = self._post(f"sessions/{session_id}/next", annotator=name)["queries"]
                assert queries, "the table is too small for this run"
            query = queries[0]
            label = self.table.label(query["row_id"])
            receipt = self._post(f"queries/{query['id']}/answer", label=label, next=True)
            self.acknowledged.append((query["id"], query["row_id"], receipt["label"]))
            queries = receipt["next"]["queries"]

    def _post(self, path: str, **body: object) -> Any:
        while True:
            try:
                reply = self._http.post(f"{self.server.url}/v1/{path}", json=body)
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                self.broken += 1
            else:
                if reply.is_success:
                    return reply.json()
                assert reply.status_code == 503, reply.text
                assert int(reply.headers["Retry-After"]) > 0
                self.refusals += 1
            time.sleep(0.05)

    def verify(self) -> None:
        """The history has each acknowledged answer once, no other, and no row leased too often."""
        stored: Counter[tuple[str | None, ...]] = Counter()
        with Client(self.server.url, self.server.key) as client:
            for session in self.sessions:
                history = list(client.sessions.history(session.id))
                answers = [(e.query_id, e.row_id, e.label) for e in history if e.type == "answer"]
                assert [event.position for event in history] == list(range(len(history)))
                assert client.sessions.get(session.id).answers == len(answers) > 0
                check_leases(session, history)
                stored.update(answers)
        assert stored == Counter(set(self.acknowledged)) == Counter(self.acknowledged)


def check_leases(session: Session, history: Iterable[Event]) -> None:
    leased: dict[str | None, str | None] = {}
    for event in history:
        if event.type == "query" and event.details["purpose"] != "check":
            leased[event.query_id] = event.row_id
            assert list(leased.values()).count(event.row_id) <= session.overlap, event
        elif event.type in ("answer", "skip", "expired"):
            for query_id in event.details.get("queries", [event.query_id]):
                leased.pop(query_id, None)
