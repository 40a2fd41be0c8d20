"""Arithmetic as scikit-learn transformers, which a model file can hold without Askance."""

from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.extmath import safe_sparse_dot

from askance.learning.types import Estimator, Matrix
from askance.learning.view import DenseView


def call(function: Any, **arguments: Any) -> Estimator:
    return FunctionTransformer(function, kw_args=arguments, check_inverse=False)


def times(matrix: Matrix) -> Estimator:
    return call(safe_sparse_dot, b=matrix, dense_output=True)


def elementwise(operation: np.ufunc, operand: Any) -> Estimator:
    return call(partial(operation, np.asarray(operand, np.float32)))


def leading(count: int, width: int) -> Estimator:
    return times(sparse.eye_array(width, count, dtype=np.float32, format="csr"))


def view_steps(view: DenseView) -> list[Estimator]:
    squash = [
        elementwise(np.multiply, view.inner),
        call(np.arcsinh),
        elementwise(np.multiply, view.outer),
    ]
    if view.basis is None:
        return squash
    plain = make_pipeline(leading(view.plain_width, len(view.basis)), *squash)
    return [make_union(plain, times(view.basis))] if view.plain_width else [times(view.basis)]
