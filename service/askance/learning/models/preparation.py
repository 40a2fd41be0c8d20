"""The steps that put the features in a form that a plug-in's classifier takes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import chi2
from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils import get_tags

from askance.learning.estimators import parts_of
from askance.learning.features import Features
from askance.learning.matrices import CHUNK_CELLS, evenly, is_dense, narrow_indexed, row_cost
from askance.learning.steps import call, elementwise, times, view_steps
from askance.learning.types import Estimator, Matrix
from askance.learning.view import view_of

LEVELS = 8
"""A classifier of categories gets each feature cut into this many equal ranges."""


def preparations(
    estimator: Estimator, features: Features, labelled: Matrix
) -> Iterator[list[Estimator]]:
    """Give lists of fitted transformers, often empty, to try in turn.

    Text comes dense in the last. A classifier's tags may allow sparse input that its settings,
    such as a metric, then refuse.
    """
    if is_dense(features.matrix) or _has_tag(estimator, "sparse"):
        yield _preparation([], estimator, features, labelled)
    if not is_dense(features.matrix):
        # Tens of thousands of terms would not fit in memory as a dense matrix.
        yield _preparation(view_steps(features.derive_once(view_of)), estimator, features, labelled)


def _preparation(
    first: list[Estimator], estimator: Estimator, features: Features, labelled: Matrix
) -> list[Estimator]:
    """Add to the `first` steps what the classifier's scikit-learn tags ask for."""
    steps, parts = [*first], parts_of(estimator)
    if any(part is chi2 or _has_tag(part, "positive_only") for part in parts):
        most = min(4096, 8 * CHUNK_CELLS // row_cost(features.matrix))
        sample = prepared(steps, features.matrix[evenly(len(features), most)])
        steps += _non_negative(sample, features.matrix)
    if any(isinstance(part, CategoricalNB) for part in parts):
        # It takes whole numbers, and fails on one above the highest that it was fitted on.
        steps += [elementwise(np.multiply, LEVELS - 1), call(np.rint)]
        steps.append(elementwise(np.minimum, prepared(steps, labelled).max(axis=0)))
    return steps


def prepared(steps: list[Estimator], matrix: Matrix) -> Matrix:
    """Always give a copy: sessions share the features, and an estimator may write to its input."""
    for step in steps:
        matrix = step.transform(matrix)
    return narrow_indexed(matrix.astype(np.float64))


def _has_tag(part: Any, tag: str) -> bool:
    return hasattr(part, "__sklearn_tags__") and getattr(get_tags(part).input_tags, tag)


def _non_negative(sample: Matrix, whole: Matrix) -> list[Estimator]:
    """Rescale to between 0 and 1: every dense feature, or the sparse ones that have negatives."""
    if is_dense(sample):
        return [MinMaxScaler(clip=True).fit(sample)]
    signed = np.unique(whole.indices[whole.data < 0]).tolist()
    if not signed:
        return []
    densify = times(np.eye(len(signed), dtype=np.float32))
    rescale = ("signed", make_pipeline(densify, MinMaxScaler(clip=True)), signed)
    return [ColumnTransformer([rescale], remainder="passthrough", sparse_threshold=1).fit(sample)]
