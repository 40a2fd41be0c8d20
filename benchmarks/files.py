"""Time reading and writing each file format, beside pandas, and measure the reader's memory.

python -m benchmarks.files [ROWS] [FORMAT ...]
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from askance.schemas.datasets import ReadOptions
from askance.tables import read_table, write_table

FEATURES = 64
XLSX_ROWS = 10_000
PANDAS = {
    "csv": pd.read_csv,
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "parquet": pd.read_parquet,
    "xlsx": lambda path: pd.read_excel(path, engine="calamine"),
}


def write(path, rows):
    """Write a synthetic table, and give the seconds that took."""
    random = np.random.default_rng(0)
    columns = {f"x{index}": random.normal(size=rows) for index in range(FEATURES)}
    table = pa.table({**columns, "label": random.choice(["a", "b", "c"], rows)})
    with path.open("wb") as out:
        return seconds(lambda: write_table(table, path.suffix[1:], out), repeats=1)


def read(path):
    with path.open("rb") as file:
        return read_table(file, path.name, ReadOptions(label_column="label"))


def measure(path, repeats):
    """The megabytes that a first reading adds to the peak, and the best time of each reader."""
    before = peak_megabytes()
    first = seconds(lambda: read(path), repeats=1)
    added = peak_megabytes() - before
    ours = min(first, seconds(lambda: read(path), repeats - 1))
    return added, ours, seconds(lambda: PANDAS[path.suffix[1:]](path), repeats)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def seconds(work, repeats):
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - start)
    return best


def in_new_process(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main(rows="100000", *formats):
    print(f"| Format | Rows x {FEATURES} | File | Read | pandas | Peak memory added | Write |")
    print("|---|---|---|---|---|---|---|")
    for format in formats or PANDAS:
        count = min(int(rows), XLSX_ROWS) if format == "xlsx" else int(rows)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"table.{format}")
            written = in_new_process(write, path, count)
            repeats = 3 if format in ("csv", "parquet") and count <= 100_000 else 1
            added, ours, theirs = in_new_process(measure, path, repeats)
            print(
                f"| {format} | {count:,} | {path.stat().st_size / 1024**2:.0f} MB | {ours:.2f} s "
                f"| {theirs:.2f} s | {added:.0f} MB | {written:.2f} s |"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
