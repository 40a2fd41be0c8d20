"""Dense forms of the features, fitted without labels: rescaled columns and a truncated SVD."""

from dataclasses import dataclass

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import CHUNK_CELLS, dense, evenly, is_dense, row_cost
from askance.learning.types import Floats, Integers, Matrix

NARROW = 128
"""A matrix up to this width is used whole; a wider one also by this many leading directions."""
SKETCH = 64


@dataclass(frozen=True)
class DenseView:
    """A dense form of the features: the plain columns squashed, then any leading directions."""

    inner: Floats
    outer: Floats
    """A plain column x becomes `arcsinh(x * inner) * outer`: linear near its median, then log."""
    basis: Floats | None
    """(features, directions), the strongest first; None for a narrow matrix."""

    @property
    def plain_width(self) -> int:
        return len(self.inner)

    @property
    def nbytes(self) -> int:
        return 0 if self.basis is None else self.basis.nbytes

    def apply(self, matrix: Matrix) -> Floats:
        if self.basis is None:
            return self._squash(matrix)
        return np.hstack([self._squash(dense(matrix[:, : self.plain_width])), matrix @ self.basis])

    def _squash(self, plain: Floats) -> Floats:
        squashed: Floats = np.arcsinh(plain * self.inner) * self.outer
        return squashed


def view_of(features: Features) -> DenseView:
    fitted = features.fitted_rows
    matrix = features.head(fitted).matrix
    sample = matrix[evenly(fitted, min(4096, 8 * CHUNK_CELLS // row_cost(matrix)))]
    narrow = is_dense(matrix) and matrix.shape[1] <= NARROW
    plain = sample if narrow else dense(sample[:, : features.layout.plain_width])
    ordered = np.sort(plain, axis=0)
    between = ordered[len(ordered) * 3 // 4] - ordered[len(ordered) // 4]
    inner = 1 / np.where(between > 1e-25, between, 1)
    return DenseView(inner, _outer(plain, inner), None if narrow else _directions(sample))


def _outer(plain: Floats, inner: Floats) -> Floats:
    # The floor keeps a column that is nearly always the same from being blown up.
    outer: Floats = 1 / np.maximum(np.arcsinh(plain * inner).std(axis=0), 0.5)
    return outer


def _directions(sample: Matrix) -> Floats:
    """Find leading directions with a randomised range finder (Halko, Martinsson, Tropp 2011)."""
    basis = np.random.default_rng(0).standard_normal((sample.shape[1], NARROW), np.float32)
    for _ in range(2):
        basis = sample.T @ np.linalg.qr(sample @ basis)[0]
    directions = np.linalg.svd(basis, full_matrices=False)[0]
    variance = (sample @ directions).var(axis=0).mean()
    return np.ascontiguousarray(directions / np.sqrt(max(variance, 1e-12)), np.float32)


class Sketch:
    """Narrow, dense points for a dataset's rows, in which they are compared to choose a query."""

    def __init__(self, features: Features) -> None:
        view, rows = features.derive_once(view_of), evenly(len(features), 512)
        self._view: DenseView | None = None
        if view.basis is None:
            # Where most rows are near-copies, the model's own scales would pull them apart.
            inner = np.minimum(view.inner, 3)
            self._view = DenseView(inner, _outer(features.matrix[rows], inner), None)
            self._matrix, self.nbytes = features.matrix, 0
        else:
            self._matrix = features.matrix @ view.basis[:, :SKETCH].copy()
            self.nbytes = self._matrix.nbytes
        sample = self.points(rows)
        gaps = np.square(sample - np.roll(sample, len(sample) // 2, axis=0)).sum(axis=1)
        self.spread = float(gaps.mean()) or 1.0
        """The typical squared distance between two rows."""

    def points(self, rows: Integers) -> Floats:
        points: Floats = self._matrix.take(rows, axis=0)
        return self._view.apply(points) if self._view else points
