"""The few operations that must work on dense and sparse matrices alike, in bounded memory."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from askance.learning.types import Floats, Matrix

CHUNK_CELLS = 1 << 20
SAMPLE = 4096


def chunks(rows: int, width: int, cells: int = CHUNK_CELLS) -> Iterator[slice]:
    """Cut rows into runs whose temporaries of this width hold about `cells` numbers."""
    step = max(1, cells // max(1, width))
    return (slice(start, start + step) for start in range(0, rows, step))


def evenly(rows: int, most: int = SAMPLE) -> NDArray[np.int64]:
    """Pick up to `most` sorted positions, the same each time, that follow no period of the file."""
    if rows <= most:
        return np.arange(rows)
    golden = np.arange(most) * 0.6180339887498949 % 1
    return np.unique((golden * rows).astype(np.int64))


def is_dense(matrix: Matrix) -> bool:
    return isinstance(matrix, np.ndarray)


def dense(matrix: Matrix) -> Floats:
    array: Floats = matrix if is_dense(matrix) else matrix.toarray()
    return array


def narrow_indexed(matrix: Matrix) -> Matrix:
    """Give a C-ordered array, or a sparse one with 32-bit indices, as scikit-learn needs."""
    if is_dense(matrix):
        return np.ascontiguousarray(matrix)
    parts = matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return type(matrix)(parts, shape=matrix.shape)


def stacked(upper: Matrix, lower: Matrix) -> Matrix:
    if is_dense(upper):
        return np.vstack([upper, dense(lower)])
    from scipy import sparse

    return sparse.vstack([upper, sparse.csr_array(lower)], format="csr")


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


def unit_rows(points: Floats) -> Floats:
    """Scale each row to a length of 1. One of zeros stays so."""
    scaled: Floats = points / np.sqrt(np.maximum(squared_norms(points), 1e-20))[:, None]
    return scaled.astype(np.float32, copy=False)
