"""Shrinkage discriminant analysis, and a kernel model in the metric that it learns."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from askance.learning.matrices import chunks, squared_distances
from askance.learning.models.classifiers import Examples, softmax
from askance.learning.models.logistic import Linear
from askance.learning.types import Floats

COLUMNS = 192
"""Of more columns than this, those that tell the classes apart best are used."""
SHRINKAGE = 0.4
"""The within-class covariance is shrunk to the identity, by this many pseudo-labels a column."""
TEMPERATURE = 2.0
CENTRES = 3000
KERNEL_PENALTY = 0.05
KERNEL_SHARPNESS = 3.0
"""Scores lie near 0 and 1; this times the log of one more than the classes makes them logits."""
SMOOTHING = 1e-3
"""Added under the root of a distance, whose slope at 0 would magnify float32 rounding."""


@dataclass(frozen=True)
class Kernel:
    """A linear model on `exp(-distance)` to labelled rows, after a linear map."""

    projection: Floats
    centres: Floats
    head: Linear

    @property
    def nbytes(self) -> int:
        return self.projection.nbytes + self.centres.nbytes + self.head.nbytes

    def logits(self, matrix: Floats) -> Floats:
        points = matrix @ self.projection
        runs = chunks(len(points), len(self.centres), 1 << 16)
        return np.vstack([self.head.logits(_similarity(points[run], self.centres)) for run in runs])

    def predict(self, matrix: Floats) -> Floats:
        return softmax(self.logits(matrix))

    def sharpened(self, factor: float) -> Self:
        return replace(self, head=self.head.sharpened(factor))


def _similarity(points: Floats, centres: Floats) -> Floats:
    cells = squared_distances(points, centres)
    cells += SMOOTHING
    np.negative(np.sqrt(cells, out=cells), out=cells)
    return np.exp(cells, out=cells)


class Discriminant:
    """The class means of some examples, and the map that whitens their within-class scatter."""

    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        shares = examples.indicators() * examples.weights.astype(np.float32)[:, None]
        self._counts = shares.sum(axis=0, dtype=np.float64)
        self._means = shares.T @ examples.matrix / np.maximum(self._counts, 1e-9)[:, None]
        self._offsets = self._means - self._counts @ self._means / self._counts.sum()
        residuals = examples.matrix - self._means[examples.classes]
        residuals *= np.sqrt(examples.weights)[:, None]
        self._freedom = max(self._counts.sum() - np.minimum(self._counts, 1).sum(), 0)
        self._relevance = self._f_ratios(residuals)
        self._columns = np.argsort(-self._relevance, kind="stable")[:COLUMNS]
        self._whitening = self._whiten(residuals[:, self._columns])

    def _f_ratios(self, residuals: Floats) -> Floats:
        """Give each column's variance between classes over that within, both pulled to a prior."""
        within = (np.einsum("ij,ij->j", residuals, residuals) + 3) / (self._freedom + 3)
        ratios: Floats = (self._counts @ self._offsets**2 + 1) / within
        return ratios

    def _whiten(self, residuals: Floats) -> Floats:
        width = residuals.shape[1]
        prior = SHRINKAGE * max(width, 5)
        covariance = (residuals.T @ residuals + prior * np.eye(width)) / (self._freedom + prior)
        whitening = np.zeros((len(self._relevance), width))
        whitening[self._columns] = np.linalg.inv(np.linalg.cholesky(covariance)).T
        return whitening

    def linear(self) -> Linear:
        """Give linear discriminant analysis, softened because it is always too sure."""
        means = self._means @ self._whitening
        intercepts = np.log(np.maximum(self._counts, 1e-30)) - np.square(means).sum(axis=1) / 2
        return Linear.of(self._whitening @ means.T, intercepts, 1 / TEMPERATURE)

    def kernel(self) -> Kernel:
        """Give kernel ridge regression on the first `CENTRES` examples."""
        some = self._examples[:CENTRES]
        projection = self._metric(some.matrix)
        centres = some.matrix @ projection
        gram = _similarity(centres, centres) + np.diag(KERNEL_PENALTY / some.weights)
        prior = self._counts / self._counts.sum()
        slopes = np.linalg.solve(gram, some.indicators() - prior)
        sharpness = KERNEL_SHARPNESS * np.log(some.seen + 1)
        return Kernel(projection, centres, Linear.of(slopes, prior, sharpness))

    def _metric(self, matrix: Floats) -> Floats:
        """Join, in equal parts, the columns by relevance and the discriminant directions."""
        weighted = np.zeros_like(self._whitening)
        weighted[self._columns, np.arange(len(self._columns))] = self._relevance[self._columns]
        between = self._offsets @ self._whitening
        between *= np.sqrt(self._counts / self._counts.sum())[:, None]
        _, strengths, directions = np.linalg.svd(between, full_matrices=False)
        discriminants = self._whitening @ directions.T * (strengths / np.sqrt(1 + strengths**2))
        parts = [np.cbrt(weighted), discriminants]
        # A variance of 1/16 in each puts two rows about half a kernel width apart.
        scaled = [part / np.sqrt(16 * (matrix @ part).var(axis=0).sum() + 1e-3) for part in parts]
        return np.hstack(scaled).astype(np.float32)
