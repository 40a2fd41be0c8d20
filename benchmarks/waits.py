"""How long a person waits for the next query with default settings, beside a forest's step."""

import argparse
import time
from statistics import median

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from benchmarks.harness import Annotator, fresh_server, milliseconds, print_table, upload
from benchmarks.peers import Peer
from benchmarks.synthetic import Synthetic

SIZES = ((2_000, 32, 20), (100_000, 64, 20), (100_000, 64, 1_000))
THINKING_SECONDS = 0.3


def compare(rows: int, features: int, labelled: int, answers: int) -> list[object]:
    table = Synthetic.make(rows, features)
    waits = []
    with fresh_server() as (_, client):
        annotator = Annotator(client, upload(client, table), table, labelled)
        for _ in range(answers):
            time.sleep(THINKING_SECONDS)
            waits += milliseconds(annotator.step)
    forest = RandomForestClassifier(100, random_state=0)
    peer = Peer(table.features, table.truth, labelled + answers // 2, forest, "margin_sampling")
    theirs, ours = median(milliseconds(peer.step, 7)), float(np.percentile(waits, 95))
    figures = (median(waits), ours, max(waits), theirs)
    size = f"{rows:,} x {features}, {labelled:,}"
    return [size, *(f"{figure:.1f}" for figure in figures), f"1/{theirs / ours:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=100)
    answers = parser.parse_args().answers
    header = ["Rows x features, labelled", "Median ms", "95th ms", "Longest ms", "Peer ms", "Share"]
    print_table(header, [compare(*size, answers) for size in SIZES])


if __name__ == "__main__":
    main()
