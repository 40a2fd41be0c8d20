"""Synthetic tables for the timed benchmarks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

CLASSES = 4


@dataclass(frozen=True)
class Synthetic:
    """Overlapping Gaussian classes. A row's id is its position, and its label its class number."""

    features: NDArray[np.float32]
    truth: NDArray[np.int64]

    @classmethod
    def make(cls, rows: int, columns: int, seed: int = 0) -> "Synthetic":
        random = np.random.default_rng(seed)
        centres = random.normal(0, 2.2 / columns**0.5, (CLASSES, columns)).astype(np.float32)
        truth = random.integers(CLASSES, size=rows)
        features = random.standard_normal((rows, columns), np.float32)
        features += centres[truth]
        return cls(features, truth)

    def arrow(self) -> pa.Table:
        """The columns id, x0, x1, ... and label."""
        columns = {f"x{number}": column for number, column in enumerate(self.features.T)}
        return pa.table({"id": np.arange(len(self.truth)), **columns, "label": self.truth})

    def write(self, path: Path) -> Path:
        csv.write_csv(self.arrow(), path)
        return path

    def label(self, row_id: str) -> str:
        return str(self.truth[int(row_id)])
