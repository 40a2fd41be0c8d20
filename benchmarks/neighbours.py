"""The longest wait of one session's answers while another session gets a call at its limit."""

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection

import orjson

from askance import limits
from askance.client import Client
from askance.schemas.queries import BulkItem
from benchmarks.harness import Annotator, fresh_server, milliseconds, print_table, upload
from benchmarks.synthetic import Synthetic

ROWS, COLUMNS = 110_000, 32
SECONDS_BETWEEN = 0.02


def answer_until_told(url: str, key: str, dataset_id: str, pipe: Connection) -> None:
    """In a process of its own, so that the other caller's work is not counted as a wait."""
    with Client(url, key) as client:
        annotator = Annotator(client, dataset_id, Synthetic.make(20_000, 8), 100, model="knn")
        while pipe.recv():
            waits = []
            while not waits or not pipe.poll(SECONDS_BETWEEN):
                waits += milliseconds(annotator.step)
            pipe.recv()
            pipe.send(max(waits))


def large_calls(client: Client) -> Iterator[tuple[str, Callable[[], object]]]:
    table, made = Synthetic.make(ROWS, COLUMNS), {}
    yield f"Upload {ROWS:,} x {COLUMNS}", lambda: made.update(dataset=upload(client, table))
    session = client.sessions.create(made["dataset"], initial=100).id
    yield "`next` for 1,000", lambda: made.update(next=client.queries.next(session, "a", 1000))
    answers = [
        BulkItem(query_id=query.id, label=table.label(query.row_id), next=True)
        for query in made["next"].queries
    ]
    yield "1,000 answers", lambda: client.queries.answer_many(answers)
    labels = {row: table.label(str(row)) for row in range(limits.IMPORT_LABELS)}
    yield "Import 100,000 labels", lambda: client.labels.add(session, labels)
    yield "`next`, which refits on those", lambda: client.queries.next(session, "b")
    yield "Curve", lambda: client.results.curve(session)
    yield "Confusion matrix", lambda: client.results.confusion(session)
    yield "All labels, in pages of 10,000", lambda: list(client.labels.list(session))
    yield "History", lambda: list(client.sessions.history(session))
    yield "All rows, in pages of 10,000", lambda: list(client.datasets.rows(made["dataset"]))
    names, cells = [f"x{n}" for n in range(COLUMNS)], table.features[: limits.PREDICT_ROWS].tolist()
    rows = [{name: round(cell, 4) for name, cell in zip(names, row, strict=True)} for row in cells]
    assert len(orjson.dumps(rows)) < limits.JSON_BYTES
    yield "Predict 100,000 rows", lambda: client.results.predict(session, rows)
    for format in ("csv", "jsonl", "parquet", "xlsx"):
        yield f"Export as {format}", lambda format=format: client.labels.export(session, format)
    yield "Model file", lambda: client.results.model(session)
    yield "Merge two classes", lambda: client.sessions.change(session, rename={"0": "1"})
    yield "Delete the dataset", lambda: client.datasets.delete(made["dataset"], force=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    rows = []
    with fresh_server(parser.parse_args().postgres) as (server, client):
        pipe, theirs = multiprocessing.Pipe()
        given = server.url, server.key, upload(client, Synthetic.make(20_000, 8)), theirs
        context = multiprocessing.get_context("spawn")
        neighbour = context.Process(target=answer_until_told, args=given, daemon=True)
        neighbour.start()
        rows.append(beside(pipe, "Nothing", lambda: time.sleep(4)))
        rows += [beside(pipe, name, call) for name, call in large_calls(client)]
        pipe.send(False)
        neighbour.join()
    print_table(["Call", "It takes, ms", "The other session's longest wait, ms"], rows)


def beside(pipe: Connection, name: str, call: Callable[[], object]) -> list[object]:
    pipe.send(True)
    (taken,) = milliseconds(call)
    pipe.send(None)
    return [name, f"{taken:,.0f}", f"{pipe.recv():,.0f}"]


if __name__ == "__main__":
    main()
