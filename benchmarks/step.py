"""One kNN step over HTTP with a synced commit, beside scikit-activeml's in process."""

import argparse
import time
from contextlib import ExitStack
from statistics import median

from benchmarks.harness import (
    Annotator,
    fresh_server,
    milliseconds,
    peak_megabytes,
    print_table,
    upload,
)
from benchmarks.peers import Peer
from benchmarks.synthetic import Synthetic

PAPER = {"preset": "paper", "budget": None}
ROUNDS = 5
SIZES = (
    # rows, features, labelled, our steps and the peer's in each round
    (159, 8, 16, 80, 80),
    (10_000, 32, 1_000, 100, 10),
    (100_000, 64, 1_000, 100, 2),
)
SETTLE_SECONDS = 3
SPIN_SECONDS = 0.5
"""The peer's BLAS and OpenMP threads keep both cores busy for a while after its last step."""


def compare(size: tuple[int, ...], databases: dict[str, str | None]) -> list[list[object]]:
    """The sides take turns, each round on a new session, so that drift falls on all alike."""
    rows, features, labelled, steps, peer_steps = size
    table = Synthetic.make(rows, features)
    theirs: list[float] = []
    ours: dict[str, list[float]] = {name: [] for name in databases}
    peaks = {}
    with ExitStack() as stack:
        servers = {name: stack.enter_context(fresh_server(url)) for name, url in databases.items()}
        datasets = {name: upload(client, table) for name, (_, client) in servers.items()}
        time.sleep(SETTLE_SECONDS)
        for _ in range(ROUNDS):
            theirs += milliseconds(Peer(table.features, table.truth, labelled).step, peer_steps)
            time.sleep(SPIN_SECONDS)
            for name, (server, client) in servers.items():
                annotator = Annotator(client, datasets[name], table, labelled, **PAPER)
                ours[name] += milliseconds(annotator.step, steps)
                assert len(client.results.curve(annotator.session.id).points) == steps + 1
                peaks[name] = peak_megabytes(server)
    return [
        [
            f"{rows:,} x {features}, {labelled:,}",
            name,
            f"{median(times):.2f}",
            f"{median(theirs):.1f}",
            f"{median(theirs) / median(times):.1f}x",
            f"{peaks[name]:.0f}",
        ]
        for name, times in ours.items()
    ]


def piling_up(answers: int) -> list[list[object]]:
    """The same step early and late in one long session, without and with the guard."""
    table = Synthetic.make(10_000, 32)
    with fresh_server() as (_, client):
        dataset_id = upload(client, table)
        time.sleep(SETTLE_SECONDS)
        annotators = {
            name: Annotator(client, dataset_id, table, 1_000, **PAPER, guard=guard)
            for name, guard in (("off", False), ("on", True))
        }
        times: dict[str, list[float]] = {name: [] for name in annotators}
        for _ in range(answers // 100):
            for name, annotator in annotators.items():
                times[name] += milliseconds(annotator.step, 100)
    return [
        [name, *(f"{median(part):.2f}" for part in (taken[:500], taken[-500:], taken))]
        for name, taken in times.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="a server to make scratch databases on")
    parser.add_argument("--answers", type=int, default=5_000, help="the long session's length")
    options = parser.parse_args()
    databases = {"SQLite": None} | ({"Postgres": options.postgres} if options.postgres else {})
    header = ["Rows x features, labelled", "Store", "Askance ms", "Peer ms", "Ratio", "Peak MB"]
    print_table(header, [row for size in SIZES for row in compare(size, databases)])
    print()
    header = ["Guard", "First 500, ms", "Last 500, ms", f"All {options.answers:,}, ms"]
    print_table(header, piling_up(options.answers))


if __name__ == "__main__":
    main()
