"""How soon a default session goes on: after a row is added, a look at the dashboard, a restart."""

import argparse
import secrets
import tempfile
import time
from statistics import median

import numpy as np

from askance.cli.local import ServiceProcess
from askance.client import Client
from askance.schemas.queries import BulkItem
from benchmarks.harness import fresh_server, milliseconds, print_table, upload
from benchmarks.synthetic import CLASSES, Synthetic

FIRST_LABELS, ROUNDS, SECONDS_BETWEEN = 300, 7, 0.3


def texts(count: int, first: int = 0) -> bytes:
    """Synthetic texts of 12 words, whose class makes some words likelier."""
    random = np.random.default_rng(first)
    lines = ["id,text,label"]
    for row in range(first, first + count):
        words = random.zipf(1.3, 12) % 5_000 * CLASSES
        words += np.where(random.random(12) < 0.3, row % CLASSES, random.integers(CLASSES, size=12))
        label = row % CLASSES if row < FIRST_LABELS else ""
        lines.append(f"{row},{' '.join(f'w{word}' for word in words)},{label}")
    return "\n".join(lines).encode()


def on_texts(rows: int) -> list[object]:
    with fresh_server() as (_, client):
        dataset_id = client.datasets.upload(texts(rows), label_column="label").id
        session = client.sessions.create(dataset_id).id
        (query,) = client.queries.next(session, "ideal").queries

        def step() -> None:
            nonlocal query
            label = str(int(query.row_id) % CLASSES)
            (query,) = client.queries.answer(query.id, label=label, next=True).next.queries

        def dashboard() -> None:
            client.results.curve(session)
            client.results.confusion(session)

        plain, after_adding, looks = [], [], []
        for turn in range(ROUNDS):
            time.sleep(SECONDS_BETWEEN)
            plain += milliseconds(step)
            looks += milliseconds(dashboard)
            client.datasets.add_rows(dataset_id, texts(1, rows + turn))
            after_adding += milliseconds(step)
    figures = median(plain), median(after_adding), max(after_adding), median(looks)
    return [f"{rows:,}", *(f"{figure:,.0f}" for figure in figures)]


def after_a_restart(model: str, answers: int) -> list[object]:
    table, key = Synthetic.make(answers * 6 // 5, 32), secrets.token_urlsafe()
    with tempfile.TemporaryDirectory() as folder:
        server = ServiceProcess(f"sqlite:///{folder}/askance.db", key)
        try:
            with Client(server.url, key) as client:
                session = client.sessions.create(upload(client, table), model=model, initial=100).id
                for turn in range(answers // 1000):
                    queries = client.queries.next(session, f"annotator {turn % 8}", 1000).queries
                    given = (BulkItem(query_id=q.id, label=table.label(q.row_id)) for q in queries)
                    client.queries.answer_many(given)
                assert client.sessions.get(session).answers == answers
            server.kill()
            server = ServiceProcess(f"sqlite:///{folder}/askance.db", key)
            with Client(server.url, key) as client:
                client.keys.me()
                (loading,) = milliseconds(lambda: client.sessions.guide(session))
                (asking,) = milliseconds(lambda: client.queries.next(session, "annotator 0"))
        finally:
            server.kill()
    return [model, f"{answers:,}", *(f"{ms:,.0f}" for ms in (loading, asking, loading + asking))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=["texts", "restart"], default=None)
    parser.add_argument("--answers", type=int, default=100_000)
    parser.add_argument("--models", nargs="+", default=["auto"])
    options = parser.parse_args()
    if "texts" in (parts := options.parts or ["texts", "restart"]):
        header = ["Texts", "Step, ms", "After a row is added", "At most", "Curve and confusion"]
        print_table(header, [on_texts(rows) for rows in (10_000, 100_000)])
    if "restart" in parts:
        header = ["Model", "Answers", "Loading, ms", "Then a new query, ms", "In all, ms"]
        print_table(header, [after_a_restart(model, options.answers) for model in options.models])


if __name__ == "__main__":
    main()
