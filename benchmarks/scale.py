"""From a large CSV to steps with kNN, beside pandas and scikit-activeml on the same file."""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pandas as pd

from benchmarks.harness import Annotator, fresh_server, milliseconds, peak_megabytes, print_table
from benchmarks.peers import Peer
from benchmarks.synthetic import Synthetic

FEATURES, LABELLED = 64, 1_000
STEPS, PEER_STEPS = 100, 3
SETTLE_SECONDS = 3


class Ours(NamedTuple):
    upload_seconds: float
    first_query_seconds: float
    """From the end of the upload: starting the session, and its first query."""
    step_milliseconds: float
    peak_megabytes: float


class Theirs(NamedTuple):
    first_query_seconds: float
    """From the file."""
    step_milliseconds: float


def ours(path: Path, table: Synthetic, postgres: str | None) -> Ours:
    with fresh_server(postgres) as (server, client):
        time.sleep(SETTLE_SECONDS)
        start = time.perf_counter()
        dataset = client.datasets.upload(path, label_column="label", id_column="id")
        uploaded = time.perf_counter()
        annotator = Annotator(client, dataset.id, table, LABELLED, preset="paper")
        asked = time.perf_counter()
        step = median(milliseconds(annotator.step, STEPS))
        assert len(client.results.curve(annotator.session.id).points) == STEPS + 1
        return Ours(uploaded - start, asked - uploaded, step, peak_megabytes(server))


def theirs(path: Path) -> Theirs:
    start = time.perf_counter()
    frame = pd.read_csv(path, index_col="id")
    truth = frame.pop("label").to_numpy()
    peer = Peer(frame.to_numpy("float32"), truth, LABELLED)
    peer.query()
    return Theirs(time.perf_counter() - start, median(milliseconds(peer.step, PEER_STEPS)))


def compare(rows: int, postgres: str | None) -> tuple[Ours, Theirs]:
    table = Synthetic.make(rows, FEATURES)
    with tempfile.TemporaryDirectory() as folder:
        path = table.write(Path(folder) / "synthetic.csv")
        return ours(path, table, postgres), theirs(path)


def figures(we: Ours, they: Theirs) -> dict[str, float]:
    from_file = we.upload_seconds + we.first_query_seconds
    return {
        "Upload, s": we.upload_seconds,
        "Session and first query, s": we.first_query_seconds,
        "File to first query, s": from_file,
        "The peer's, s": they.first_query_seconds,
        "Ours over the peer's": from_file / they.first_query_seconds,
        "Step, ms": we.step_milliseconds,
        "The peer's, ms": they.step_milliseconds,
        "The peer's over ours": they.step_milliseconds / we.step_milliseconds,
        "The server's peak, MB": we.peak_megabytes,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--postgres", metavar="URL", help="use a scratch database on this server")
    options = parser.parse_args()
    small, large = (figures(*compare(rows, options.postgres)) for rows in options.rows)
    print_table(
        ["", *(f"{rows:,} x {FEATURES}" for rows in options.rows), "Growth"],
        [
            [
                name,
                f"{small[name]:,.2f}",
                f"{large[name]:,.2f}",
                f"{large[name] / small[name]:.1f}x",
            ]
            for name in small
        ],
    )


if __name__ == "__main__":
    main()
