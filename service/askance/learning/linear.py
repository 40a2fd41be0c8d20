"""Models that are linear in the features: logistic regression and ridge regression."""

from dataclasses import dataclass

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import is_dense
from askance.learning.members import Examples, softmax
from askance.learning.types import Floats, Integers, Matrix

RIDGE_PENALTY = 0.4
"""As a share of a row's mean squared length."""
RIDGE_SHARPNESS = 2.5
"""Scores lie near 0 and 1; this times the log of one more than the classes makes them logits."""


@dataclass(frozen=True)
class Linear:
    """The softmax of `matrix @ slopes + intercepts`."""

    slopes: Floats
    intercepts: Floats

    @property
    def nbytes(self) -> int:
        return self.slopes.nbytes

    def predict(self, matrix: Matrix) -> Floats:
        return softmax(matrix @ self.slopes + self.intercepts)


def _used(matrix: Matrix) -> tuple[Matrix, Integers]:
    """Drop the terms that no example has, which would only slow the solver."""
    if is_dense(matrix):
        return matrix.astype(np.float64), np.arange(matrix.shape[1])
    columns = np.union1d(matrix.indices, [0])
    return matrix[:, columns].astype(np.float64), columns


def _widened(slopes: Floats, columns: Integers, width: int, intercepts: Floats) -> Linear:
    widened = np.zeros((width, len(intercepts)), np.float32)
    widened[columns] = slopes
    return Linear(widened, intercepts.astype(np.float32))


def logistic(examples: Examples, features: Features, random: np.random.Generator) -> Linear:
    """Fit scikit-learn's multinomial logistic regression with its default penalty."""
    from sklearn.linear_model import LogisticRegression

    # scikit-learn warns when classes average under two rows; two half rows fit the same model.
    copies = 2 if len(examples) < 2 * examples.seen + 2 else 1
    examples = examples[np.tile(np.arange(len(examples)), copies)]
    matrix, columns = _used(examples.matrix)
    model = LogisticRegression(tol=1e-3, max_iter=2000)
    model.fit(matrix, examples.classes, examples.weights / copies)
    slopes, intercepts = model.coef_.T, model.intercept_
    if examples.seen == 2:
        slopes, intercepts = slopes * [0, 1], intercepts * [0, 1]
    return _widened(slopes, columns, examples.matrix.shape[1], intercepts)


def ridge(examples: Examples) -> Linear:
    """Regress the class indicators on the features: on text, logistic's match at far less cost."""
    from sklearn.linear_model import ridge_regression

    matrix, columns = _used(examples.matrix)
    slopes = ridge_regression(
        matrix,
        examples.indicators() - 1 / examples.seen,
        RIDGE_PENALTY * max((matrix**2).sum() / len(examples), 1),
        sample_weight=examples.weights,
        solver="cholesky" if min(matrix.shape) <= 2500 else "lsqr",
        tol=1e-3,
    )
    sharpness = RIDGE_SHARPNESS * np.log(examples.seen + 1)
    width = examples.matrix.shape[1]
    return _widened(sharpness * slopes.T, columns, width, np.zeros(examples.seen))
