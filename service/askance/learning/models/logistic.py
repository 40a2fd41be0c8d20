"""Logistic regression, and the linear form that other models share."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from askance.learning.features import Features
from askance.learning.matrices import is_dense, products
from askance.learning.models.classifiers import Examples, model_type, softmax
from askance.learning.types import Floats, Matrix

SPAN_ROWS = 1500
"""Up to this many examples of many more features are solved in the space that they span."""


@dataclass(frozen=True)
class Linear:
    """The softmax of `matrix @ slopes + intercepts`."""

    slopes: Floats
    intercepts: Floats

    @classmethod
    def of(cls, slopes: Floats, intercepts: Floats, sharpness: float = 1) -> Self:
        parts = (
            np.ascontiguousarray(each * sharpness, np.float32) for each in (slopes, intercepts)
        )
        return cls(*parts)

    @property
    def nbytes(self) -> int:
        return self.slopes.nbytes

    def logits(self, matrix: Matrix) -> Floats:
        logits: Floats = matrix @ self.slopes + self.intercepts
        return logits

    def predict(self, matrix: Matrix) -> Floats:
        return softmax(self.logits(matrix))

    def sharpened(self, factor: float) -> Self:
        return self.of(self.slopes, self.intercepts, factor)


def logistic(examples: Examples, features: Features, random: np.random.Generator) -> Linear:
    """Fit scikit-learn's multinomial logistic regression with its default penalty."""
    matrix = examples.matrix.astype(np.float64)
    if len(examples) <= min(SPAN_ROWS, matrix.shape[1] // 2):
        return _in_span(examples.on(matrix))
    # Terms that no example has would only slow the solver.
    used = slice(None) if is_dense(matrix) else np.union1d(matrix.indices, [0])
    slopes = np.zeros((matrix.shape[1], examples.seen), np.float32)
    slopes[used], intercepts = _solve(examples.on(matrix[:, used]))
    return Linear.of(slopes, intercepts)


def _in_span(examples: Examples) -> Linear:
    """Fit on points with the examples' dot products: the same model, from far fewer unknowns."""
    from scipy.linalg import solve_triangular

    gram = products(examples.matrix, examples.matrix)
    points = np.linalg.cholesky(gram + (1e-9 * gram.max() + 1e-9) * np.eye(len(gram)))
    slopes, intercepts = _solve(examples.on(points))
    return Linear.of(examples.matrix.T @ solve_triangular(points.T, slopes), intercepts)


def _solve(examples: Examples) -> tuple[Floats, Floats]:
    """Give slopes and intercepts for every seen class; one with no example here never wins."""
    from sklearn.linear_model import LogisticRegression

    present = np.unique(examples.classes)
    slopes = np.zeros((examples.matrix.shape[1], examples.seen))
    intercepts = np.full(examples.seen, -50.0)
    intercepts[present] = 0
    if len(present) > 1:
        # scikit-learn warns when classes average under two rows; two half rows fit the same model.
        copies = 2 if len(examples) < 2 * len(present) + 2 else 1
        rows = examples[np.tile(np.arange(len(examples)), copies)] if copies > 1 else examples
        model = LogisticRegression(tol=3e-4, max_iter=2000)
        model.fit(rows.matrix, rows.classes, rows.weights / copies)
        fitted = present[-len(model.coef_) :]
        slopes[:, fitted], intercepts[fitted] = model.coef_.T, model.intercept_
    return slopes, intercepts


LOGISTIC = model_type("Multinomial logistic regression.", logistic)
