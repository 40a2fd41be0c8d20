"""A narrow, dense copy of the features, in which rows are compared while a query is chosen."""

import numpy as np

from askance.learning.encoders import evenly
from askance.learning.features import Features
from askance.learning.matrices import is_dense
from askance.learning.types import Floats

WIDTH = 64


def sketch(features: Features) -> Floats:
    """Give the matrix itself if it is narrow, else its projection on its leading directions.

    The directions come from a randomised range finder (Halko, Martinsson and Tropp 2011).
    """
    matrix = features.matrix
    if is_dense(matrix) and matrix.shape[1] <= 2 * WIDTH:
        return np.asarray(matrix)
    sample = matrix[evenly(len(features))]
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], WIDTH), np.float32)
    for _ in range(2):
        basis = np.linalg.qr(sample.T @ (sample @ basis))[0]
    return np.ascontiguousarray(matrix @ basis)


def spread(features: Features) -> float:
    """Give the typical squared distance between two rows of the sketch."""
    sample = features.derive(sketch)[evenly(len(features), 512)]
    gaps = np.square(sample - np.roll(sample, len(sample) // 2, axis=0)).sum(axis=1)
    return float(np.median(gaps[gaps > 0])) if gaps.any() else 1.0
