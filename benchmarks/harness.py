"""What the timed benchmarks share: a fresh server, an annotator, and a stopwatch."""

import secrets
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from sqlalchemy import make_url

from askance.cli.local import ServiceProcess
from askance.client import Client
from benchmarks.synthetic import Synthetic


@contextmanager
def scratch_database(postgres: str) -> Iterator[str]:
    name = f"askance_scratch_{secrets.token_hex(6)}"

    def administer(statement: str) -> None:
        with psycopg.connect(postgres, autocommit=True) as connection:
            connection.execute(statement)

    administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(postgres).set(database=name).render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def fresh_server(postgres: str | None = None) -> Iterator[tuple[ServiceProcess, Client]]:
    """`askance serve` with default settings, on a new SQLite file or a new Postgres database."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = f"sqlite:///{folder}/askance.db"
        if postgres:
            database = stack.enter_context(scratch_database(postgres))
        server = ServiceProcess(database, secrets.token_urlsafe())
        stack.callback(server.kill)
        client = stack.enter_context(Client(server.url, server.key))
        client.keys.me()
        yield server, client


def upload(client: Client, table: Synthetic) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = table.write(Path(folder) / "synthetic.csv")
        return client.datasets.upload(path, label_column="label", id_column="id").id


class Annotator:
    """A simulated, ideal annotator on a session that starts with the first `labelled` rows."""

    def __init__(
        self, client: Client, dataset_id: str, table: Synthetic, labelled: int, **settings: Any
    ) -> None:
        self.client, self.table = client, table
        initial = [str(row) for row in range(labelled)]
        self.session = client.sessions.create(dataset_id, initial=initial, **settings)
        self.query = client.queries.next(self.session.id, "ideal").queries[0]

    def step(self) -> None:
        """One call: the answer, the model's update, the curve's point and the next query."""
        label = self.table.label(self.query.row_id)
        receipt = self.client.queries.answer(self.query.id, label=label, next=True)
        assert receipt.next is not None
        self.query = receipt.next.queries[0]


def milliseconds(work: Callable[[], object], times: int = 1) -> list[float]:
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(1000 * (time.perf_counter() - start))
    return taken


def peak_megabytes(server: ServiceProcess) -> float:
    """The most memory that the server has held so far. Linux only."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
