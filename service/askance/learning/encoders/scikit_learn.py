"""Any scikit-learn transformer as the encoder of a column."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa

from askance.learning.encoders.cells import FARTHEST, numbers_of, texts_of, vectors_of
from askance.learning.estimators import new_estimator
from askance.learning.types import Estimator, Matrix
from askance.plugins import ENCODERS, blamed_on
from askance.schemas.datasets import Column


@dataclass(frozen=True)
class Transformed:
    """A plug-in's transformer, fitted on one column."""

    name: str
    column_type: str
    plugin: str
    transformer: Estimator
    width: int
    is_sparse: bool

    @classmethod
    def fit(cls, column: Column, cells: pa.ChunkedArray) -> tuple[Self, Matrix]:
        """Give the encoder, and the column's own features."""
        from scipy import sparse

        plugin = str(column.encoder)
        with blamed_on("encoder", plugin, f'failed on column "{column.name}"'):
            transformer = new_estimator(ENCODERS[plugin], seed=0)
            transformer.fit(_input(column.type, cells))
            first = transformer.transform(_input(column.type, cells[:1]))
            width, is_sparse = np.shape(first)[-1], sparse.issparse(first)
        encoder = cls(column.name, column.type, plugin, transformer, width, is_sparse)
        return encoder, encoder.encode(cells)

    def encode(self, cells: pa.ChunkedArray) -> Matrix:
        from scipy import sparse

        with blamed_on("encoder", self.plugin, f'failed on column "{self.name}"'):
            result = self.transformer.transform(_input(self.column_type, cells))
            if self.is_sparse:
                block = sparse.csr_array(result, dtype=np.float32)
            else:
                block = np.asarray(result, np.float32)
            if block.shape != (len(cells), self.width) or not self.width:
                raise ValueError(f"transform gave the shape {block.shape}, not (rows, features).")
            if not (np.abs(block.data if self.is_sparse else block) <= FARTHEST).all():
                raise ValueError(
                    f"transform gave NaN, or a number beyond {FARTHEST:,.0f}. "
                    "Fill empty cells, and scale the features."
                )
        return block


def _input(column_type: str, cells: pa.ChunkedArray) -> Any:
    """Give texts as (rows,), as vectorizers take them, and any other column as (rows, width)."""
    if column_type in ("text", "categorical"):
        texts = np.array(texts_of(cells), object)
        return texts if column_type == "text" else texts[:, None]
    if column_type != "embedding":
        return numbers_of(cells)[:, None].copy()
    vectors = np.full((len(cells), cells.type.list_size), np.nan)
    vectors[cells.is_valid().to_numpy(zero_copy_only=False)] = vectors_of(cells)
    return vectors
