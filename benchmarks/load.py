"""Stored answers a second from 64 simulated annotators over 16 sessions, generator included."""

import argparse
import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

import httpx
import numpy as np
import orjson

from askance.client import Client
from benchmarks.harness import fresh_server, peak_megabytes, print_table, upload
from benchmarks.synthetic import Synthetic

SESSIONS, ANNOTATORS_EACH = 16, 4
WARM_UP_SECONDS = 2
SETTINGS: dict[str, dict[str, Any]] = {
    "paper": {"preset": "paper", "budget": None},
    "default": {},
}


@dataclass
class Line:
    """One kept-alive connection. A full HTTP client would cost more than the server does."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    key: str

    async def post(self, path: str, **body: object) -> Any:
        content = orjson.dumps(body)
        head = (
            f"POST /v1{path} HTTP/1.1\r\nhost: askance\r\nauthorization: Bearer {self.key}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(content)}\r\n\r\n"
        )
        self.writer.write(head.encode() + content)
        headers = await self.reader.readuntil(b"\r\n\r\n")
        length = int(headers.partition(b"content-length: ")[2].partition(b"\r")[0])
        reply = await self.reader.readexactly(length)
        assert headers.startswith(b"HTTP/1.1 200 "), reply
        return orjson.loads(reply)


@dataclass
class Load:
    """Every annotator has a key of their own, and answers again as soon as the reply is in."""

    url: httpx.URL
    table: Synthetic
    seconds: float
    calls: list[tuple[float, float]] = field(default_factory=list)
    """When each answer was sent, and when it was acknowledged."""
    start: float = 0

    async def run(self, seats: list[tuple[str, str]]) -> None:
        seated = await asyncio.gather(*(self.sit(*seat) for seat in seats))
        self.start = time.perf_counter() + WARM_UP_SECONDS
        await asyncio.gather(*(self.annotate(*seat) for seat in seated))

    async def sit(self, session_id: str, key: str) -> tuple[Line, Any]:
        line = Line(*await asyncio.open_connection(self.url.host, self.url.port), key)
        return line, await line.post(f"/sessions/{session_id}/next")

    async def annotate(self, line: Line, upcoming: Any) -> None:
        while (sent := time.perf_counter()) < self.start + self.seconds:
            (query,) = upcoming["queries"]
            label = self.table.label(query["row_id"])
            receipt = await line.post(f"/queries/{query['id']}/answer", label=label, next=True)
            self.calls.append((sent, time.perf_counter()))
            upcoming = receipt["next"]
        line.writer.close()

    def waits(self) -> list[float]:
        """Milliseconds, for the answers acknowledged within the measured time."""
        end = self.start + self.seconds
        return [1000 * (done - sent) for sent, done in self.calls if self.start <= done < end]


def seats_of(client: Client, dataset_id: str, settings: dict[str, Any]) -> list[tuple[str, str]]:
    sessions = [client.sessions.create(dataset_id, seed=n, **settings) for n in range(SESSIONS)]
    return [
        (session.id, client.keys.invite(session.id, f"annotator {number}").key)
        for session in sessions
        for number in range(ANNOTATORS_EACH)
    ]


def measure(name: str, postgres: str | None, seconds: float) -> list[object]:
    table = Synthetic.make(10_000, 32)
    with fresh_server(postgres) as (server, client):
        load = Load(httpx.URL(server.url), table, seconds)
        asyncio.run(load.run(seats_of(client, upload(client, table), SETTINGS[name])))
        stored = sum(session.answers for session in client.sessions.list())
        assert stored == len(load.calls), "the store must hold every acknowledged answer"
        waits, peak = load.waits(), peak_megabytes(server)
    figures = (len(waits) / seconds, *np.percentile(waits, [50, 99]), peak)
    return [name, "Postgres" if postgres else "SQLite", *(f"{figure:,.0f}" for figure in figures)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="a server to make scratch databases on")
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    options = parser.parse_args()
    stores = [None, options.postgres] if options.postgres else [None]
    rows = [measure(name, store, options.seconds) for name in options.settings for store in stores]
    print_table(["Settings", "Store", "Answers a second", "Median ms", "p99 ms", "Peak MB"], rows)


if __name__ == "__main__":
    main()
