"""Teams of simulated annotators on 16 sessions that start from 100 labels, generator included.

`flat`: 64 annotators who answer again at once. `paced`: 128 who answer every 2 s, with each
session's dashboard open.
"""

import argparse
import asyncio
import random
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import httpx
import numpy as np
import orjson

from askance.client import Client
from benchmarks.harness import fresh_server, peak_megabytes, print_table, upload
from benchmarks.synthetic import Synthetic

SESSIONS, FIRST_LABELS = 16, 100
WARM_UP_SECONDS = 2
SETTINGS: dict[str, dict[str, Any]] = {
    "paper": {"preset": "paper", "budget": None},
    "default": {},
}
DASHBOARD = ("", "/progress", "/annotators", "/curve", "/confusion")
DASHBOARD_REST, REST_PER_WORK = 1.5, 4
"""As the page does: after a refresh it rests for 1.5 s, or four times as long as that took."""


class Pace(NamedTuple):
    annotators_each: int
    seconds_between: float
    dashboards: bool


PACES = {"flat": Pace(4, 0, False), "paced": Pace(8, 2, True)}


@dataclass
class Line:
    """One kept-alive connection. A full HTTP client would cost more than the server does."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    key: str

    async def call(self, method: str, path: str, **body: object) -> bytes:
        content = orjson.dumps(body) if method == "POST" else b""
        head = (
            f"{method} /v1{path} HTTP/1.1\r\nhost: askance\r\nauthorization: Bearer {self.key}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(content)}\r\n\r\n"
        )
        self.writer.write(head.encode() + content)
        headers = await self.reader.readuntil(b"\r\n\r\n")
        length = int(headers.partition(b"content-length: ")[2].partition(b"\r")[0])
        reply = await self.reader.readexactly(length)
        assert headers.startswith(b"HTTP/1.1 200 "), reply
        return reply

    async def post(self, path: str, **body: object) -> Any:
        return orjson.loads(await self.call("POST", path, **body))


@dataclass
class Load:
    """Every annotator has a key of their own."""

    url: httpx.URL
    table: Synthetic
    seconds: float
    pace: Pace
    calls: list[tuple[float, float]] = field(default_factory=list)
    """When each answer was sent, and when it was acknowledged."""
    start: float = 0

    @property
    def is_over(self) -> bool:
        return time.perf_counter() >= self.start + self.seconds

    async def run(self, seats: list[tuple[str, str]], owner_key: str) -> None:
        seated = await asyncio.gather(*(self.sit(*seat) for seat in seats))
        self.start = time.perf_counter() + WARM_UP_SECONDS
        watched = sorted({session_id for session_id, _ in seats}) if self.pace.dashboards else []
        draws = random.Random(0)
        await asyncio.gather(
            *(self.annotate(*seat, draws.random()) for seat in seated),
            *(self.watch(session_id, owner_key, draws.random()) for session_id in watched),
        )

    async def connect(self, key: str) -> Line:
        return Line(*await asyncio.open_connection(self.url.host, self.url.port), key)

    async def sit(self, session_id: str, key: str) -> tuple[Line, Any]:
        line = await self.connect(key)
        return line, await line.post(f"/sessions/{session_id}/next")

    async def annotate(self, line: Line, upcoming: Any, phase: float) -> None:
        await asyncio.sleep(phase * self.pace.seconds_between)
        while not self.is_over:
            sent, (query,) = time.perf_counter(), upcoming["queries"]
            label = self.table.label(query["row_id"])
            receipt = await line.post(f"/queries/{query['id']}/answer", label=label, next=True)
            self.calls.append((sent, time.perf_counter()))
            upcoming = receipt["next"]
            if self.pace.seconds_between:
                await asyncio.sleep(sent + self.pace.seconds_between - time.perf_counter())
        line.writer.close()

    async def watch(self, session_id: str, key: str, phase: float) -> None:
        line = await self.connect(key)
        await asyncio.sleep(phase * DASHBOARD_REST)
        while not self.is_over:
            began = time.perf_counter()
            for part in DASHBOARD:
                await line.call("GET", f"/sessions/{session_id}{part}")
            await asyncio.sleep(max(DASHBOARD_REST, REST_PER_WORK * (time.perf_counter() - began)))
        line.writer.close()

    def waits(self) -> list[float]:
        """Milliseconds, for the answers acknowledged within the measured time."""
        end = self.start + self.seconds
        return [1000 * (done - sent) for sent, done in self.calls if self.start <= done < end]


def seats_of(client: Client, dataset_id: str, name: str, each: int) -> list[tuple[str, str]]:
    settings = SETTINGS[name] | {"initial": FIRST_LABELS}
    sessions = [client.sessions.create(dataset_id, seed=n, **settings) for n in range(SESSIONS)]
    return [
        (session.id, client.keys.invite(session.id, f"annotator {number}").key)
        for session in sessions
        for number in range(each)
    ]


def measure(pace: str, name: str, postgres: str | None, seconds: float) -> list[object]:
    table = Synthetic.make(10_000, 32)
    with fresh_server(postgres) as (server, client):
        load = Load(httpx.URL(server.url), table, seconds, PACES[pace])
        seats = seats_of(client, upload(client, table), name, load.pace.annotators_each)
        asyncio.run(load.run(seats, server.key))
        stored = sum(session.answers for session in client.sessions.list())
        assert stored == len(load.calls), "the store must hold every acknowledged answer"
        waits, peak = load.waits(), peak_megabytes(server)
    median, worst = np.percentile(waits, [50, 99])
    figures = f"{len(waits) / seconds:,.0f}", f"{median:,.1f}", f"{worst:,.1f}", f"{peak:,.0f}"
    return [pace, name, "Postgres" if postgres else "SQLite", *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="a server to make scratch databases on")
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--paces", nargs="+", choices=PACES, default=list(PACES))
    options = parser.parse_args()
    stores = [None, options.postgres] if options.postgres else [None]
    rows = [
        measure(pace, name, store, options.seconds)
        for pace in options.paces
        for name in options.settings
        for store in stores
    ]
    header = ["Pace", "Settings", "Store", "Answers a second", "Median ms", "p99 ms", "Peak MB"]
    print_table(header, rows)


if __name__ == "__main__":
    main()
