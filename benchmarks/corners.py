"""Every other feature through the client, once, on a small and a large synthetic table."""

import argparse
import io
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from askance.cli.local import ServiceProcess
from askance.client import Client
from askance.schemas.queries import BulkItem
from askance.tables import write_table
from benchmarks.harness import fresh_server, milliseconds, print_table
from benchmarks.synthetic import Synthetic

Timed = Iterator[tuple[str, Callable[[], object]]]

SIZES = ((1_000, 12, 200), (50_000, 24, 10_000))
"""Rows, features and answers."""
FORMATS = ("csv", "xlsx", "jsonl", "parquet")


def as_file(table: pa.Table, format: str) -> bytes:
    write_table(table, format, file := io.BytesIO())
    return file.getvalue()


def uploads(client: Client, table: Synthetic) -> Timed:
    for format in FORMATS:
        content = as_file(table.arrow(), format)
        yield f"Upload {format}", partial(client.datasets.upload, content, label_column="label")


def answer_in_bulk(client: Client, session_id: str, table: Synthetic, answers: int) -> str:
    """Returns the id of the last query."""
    for _ in range(answers // 100):
        queries = client.queries.next(session_id, "ideal", 100).queries
        client.queries.answer_many(
            BulkItem(query_id=query.id, label=table.label(query.row_id)) for query in queries
        )
    return queries[-1].id


def results(client: Client, session_id: str, rows: list[dict[str, object]]) -> Timed:
    yield "Labels", lambda: list(client.labels.list(session_id))
    yield "History", lambda: list(client.sessions.history(session_id))
    yield "Annotator report", lambda: list(client.guard.annotators(session_id))
    yield "Confusion matrix", lambda: client.results.confusion(session_id)
    yield "Predict 1,000 rows", lambda: client.results.predict(session_id, rows)
    yield "Model file", lambda: client.results.model(session_id)
    for format in FORMATS:
        yield f"Export {format}", partial(client.labels.export, session_id, format)


def audit_log(answers: int) -> bytes:
    random = np.random.default_rng(0)
    truth = random.integers(4, size=answers)
    mostly_right = (np.where(random.random(answers) < 0.1, 0, truth) for _ in range(2))
    columns = dict(zip(("suggestion", "answer"), mostly_right, strict=True))
    order = np.arange(answers)
    return as_file(
        pa.table({"annotator": order % 20, "order": order, "truth": truth} | columns), "csv"
    )


def features(table: Synthetic, answers: int) -> Timed:
    with fresh_server() as (server, client):
        yield from uploads(client, table)
        dataset = next(client.datasets.list())
        create = partial(client.sessions.create, dataset.id, initial=100)
        yield "Create a session", create
        auto, knn = next(client.sessions.list()).id, create(model="knn").id
        yield "First query, auto", lambda: client.queries.next(auto, "ideal")
        yield "First query, kNN", lambda: client.queries.next(knn, "ideal")
        last = answer_in_bulk(client, knn, table, answers)
        yield (
            "Undo, then next, kNN",
            lambda: (client.queries.undo(last), client.queries.next(knn, "a")),
        )
        yield "Curve, a point an answer", lambda: client.results.curve(knn)
        yield "Curve as SVG", lambda: client.results.curve_file(knn, "svg")
        answer_in_bulk(client, auto, table, answers // 2)
        yield from results(client, auto, table.arrow().slice(0, 1000).drop("id").to_pylist())
        yield "Audit 10 times the answers", partial(client.guard.audit, audit_log(10 * answers))
        server.kill()
        yield from after_a_restart(server, knn)


def after_a_restart(killed: ServiceProcess, session_id: str) -> Timed:
    started: list[ServiceProcess] = []

    def start() -> None:
        started.append(ServiceProcess(killed.database, killed.key))
        with Client(started[0].url, killed.key) as client:
            client.keys.me()

    try:
        yield "Start the server", start
        with Client(started[0].url, killed.key) as client:
            yield "First query after that, kNN", lambda: client.queries.next(session_id, "new")
    finally:
        for server in started:
            server.kill()
    command = [sys.executable, "-m", "askance", "--help"]
    yield "`askance --help`", partial(subprocess.run, command, capture_output=True, check=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    found: dict[str, list[str]] = {}
    for rows, columns, answers in SIZES:
        for name, work in features(Synthetic.make(rows, columns, seed=7), answers):
            found.setdefault(name, []).append(f"{milliseconds(work)[0]:,.0f}")
    header = [f"{rows:,} x {columns}, {answers:,} answers: ms" for rows, columns, answers in SIZES]
    print_table(["Call", *header], [[name, *times] for name, times in found.items()])


if __name__ == "__main__":
    main()
