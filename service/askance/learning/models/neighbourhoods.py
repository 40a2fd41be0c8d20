"""A kernel model for embeddings that also learns from where the unlabelled rows lie.

Each row is first moved towards the rows around it, which averages away what is peculiar to it: one
step of mean shift, or of feature propagation on the graph of nearest neighbours (Wu et al. 2019).
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import chunks, evenly, unit_rows
from askance.learning.models.classifiers import Examples, softmax
from askance.learning.models.discriminant import CENTRES, KERNEL_SHARPNESS
from askance.learning.models.logistic import Linear
from askance.learning.types import Floats
from askance.learning.view import view_of

LANDMARKS, SEARCHED, NEIGHBOURS = 2_000, 20_000, 10
"""Each landmark is the mean of some row's nearest neighbours, among so many rows."""
ROWS_A_NEIGHBOUR = 100
"""A small table has fewer neighbours, which would otherwise span several classes."""
FOCUS = 20.0
"""A row is drawn to each landmark by the softmax of this times their cosine."""
PENALTY = 0.1


def landmarks_of(features: Features) -> Floats:
    """Give (landmarks, width of the dense view), at unit length."""
    sample = features.matrix[evenly(features.fitted_rows, SEARCHED)]
    points = unit_rows(features.derive_once(view_of).apply(sample))
    count = min(NEIGHBOURS, 1 + len(points) // ROWS_A_NEIGHBOUR)
    seeds, means = points[evenly(len(points), LANDMARKS)], []
    for run in chunks(len(seeds), len(points)):
        nearest = np.argpartition(seeds[run] @ points.T, -count, axis=1)[:, -count:]
        means.append(points[nearest].mean(axis=1))
    return unit_rows(np.vstack(means))


def shifted(viewed: Floats, landmarks: Floats) -> Floats:
    points = unit_rows(viewed)
    for run in chunks(len(points), len(landmarks), 1 << 18):
        points[run] += softmax(FOCUS * points[run] @ landmarks.T) @ landmarks
    return unit_rows(points)


@dataclass(frozen=True)
class Neighbourhoods:
    """A linear model on `exp(cosine)` to labelled rows, after all are shifted."""

    landmarks: Floats | None
    """None if it is given rows that are shifted already."""
    centres: Floats
    head: Linear

    @property
    def nbytes(self) -> int:
        return self.centres.nbytes + self.head.nbytes

    def logits(self, matrix: Floats) -> Floats:
        points = matrix if self.landmarks is None else shifted(matrix, self.landmarks)
        runs = chunks(len(points), len(self.centres), 1 << 18)
        return np.vstack([self.head.logits(np.exp(points[run] @ self.centres.T)) for run in runs])

    def predict(self, matrix: Floats) -> Floats:
        return softmax(self.logits(matrix))

    def sharpened(self, factor: float) -> Self:
        return replace(self, head=self.head.sharpened(factor))


def neighbourhoods(examples: Examples, landmarks: Floats | None) -> Neighbourhoods:
    """Give kernel ridge regression on the first `CENTRES` examples, which are shifted already."""
    some = examples[:CENTRES]
    gram = np.exp(some.matrix @ some.matrix.T) + np.diag(np.e * PENALTY / some.weights)
    prior = some.weights @ some.indicators() / some.weights.sum()
    slopes = np.linalg.solve(gram, some.indicators() - prior)
    sharpness = KERNEL_SHARPNESS * np.log(some.seen + 1)
    return Neighbourhoods(landmarks, some.matrix, Linear.of(slopes, prior, sharpness))
