"""The few operations that must work on dense and sparse matrices alike, in bounded memory."""

from collections.abc import Iterator

import numpy as np

from askance.learning.types import Floats, Matrix

CHUNK_CELLS = 1 << 20


def chunks(rows: int, width: int, cells: int = CHUNK_CELLS) -> Iterator[slice]:
    """Cut rows into runs whose temporaries of this width hold about `cells` numbers."""
    step = max(1, cells // max(1, width))
    return (slice(start, start + step) for start in range(0, rows, step))


def is_dense(matrix: Matrix) -> bool:
    return isinstance(matrix, np.ndarray)


def dense(matrix: Matrix) -> Floats:
    array: Floats = matrix if is_dense(matrix) else matrix.toarray()
    return array


def row_cost(matrix: Matrix) -> int:
    """Count the stored entries of an average row."""
    return int(matrix.size) // max(1, int(matrix.shape[0])) + 1


def nbytes(matrix: Matrix) -> int:
    parts = [matrix] if is_dense(matrix) else [matrix.data, matrix.indices, matrix.indptr]
    return sum(part.nbytes for part in parts)


def squared_norms(matrix: Matrix) -> Floats:
    """Sum each row's squares without BLAS, so that a row's result never depends on the others."""
    if is_dense(matrix):
        return np.asarray(np.einsum("ij,ij->i", matrix, matrix))
    return np.asarray(matrix.power(2) @ np.ones(matrix.shape[1], np.float32))


def products(left: Matrix, right: Matrix) -> Floats:
    """Give the dot product of every pair of rows, as a dense (left, right) array."""
    return dense(left @ right.T)


def squared_distances(left: Matrix, right: Matrix) -> Floats:
    """Give the squared distance of every pair of rows, as rounded by BLAS."""
    distances = products(left, right)
    distances *= -2
    distances += squared_norms(left)[:, None]
    distances += squared_norms(right)
    np.maximum(distances, 0, out=distances)
    return distances
