"""Each fitted model, rebuilt from scikit-learn transformers that give a share for each class."""

from functools import partial, singledispatch
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.neighbors import KNeighborsTransformer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.extmath import safe_sparse_dot, softmax

from askance.learning.auto import Blend
from askance.learning.discriminant import SMOOTHING, Kernel
from askance.learning.export_columns import assembled, call
from askance.learning.linear import Linear
from askance.learning.matrices import is_dense, squared_norms
from askance.learning.members import Fitted
from askance.learning.model import Model
from askance.learning.neighbours import Neighbours
from askance.learning.trees import Forest
from askance.learning.types import Estimator, Integers, Matrix
from askance.learning.view import View


def model_steps(model: Model, seen: Integers) -> list[Estimator]:
    """Give the steps from the matrix to numbers in proportion to the seen classes' shares."""
    if isinstance(model, Fitted):
        return _steps(model.member)
    assert isinstance(model, Neighbours)
    count = model.points.shape[0]
    neighbours = min(count, model.recipe.neighbours)
    finder = KNeighborsTransformer(mode="connectivity", n_neighbors=neighbours, algorithm="brute")
    cells = (np.arange(count), np.searchsorted(seen, model.classes[1:]))
    pad, points = _tie_broken(model.points)
    votes = sparse.csr_array((model.weights[1:], cells))
    return [call(safe_sparse_dot, b=pad), finder.fit(points), _times(votes)]


def _tie_broken(points: Matrix) -> tuple[Matrix, Matrix]:
    """Lift each point a little further than the last into a dimension in which rows are 0.

    The points are in the seeded order, so equally near ones win as they do in the service.
    """
    count, width = points.shape
    step = 1e-13 * (1 + squared_norms(points).max())
    lifts = np.sqrt(np.arange(count) * float(step))[:, None]
    lifted = (
        np.hstack([points, lifts]) if is_dense(points) else sparse.hstack([points, lifts], "csr")
    )
    return sparse.eye_array(width, width + 1, format="csr"), lifted


def _times(matrix: Matrix) -> Estimator:
    return call(safe_sparse_dot, b=matrix, dense_output=True)


def _with(operation: np.ufunc, operand: Any) -> Estimator:
    return call(partial(operation, np.asarray(operand, np.float32)))


def _leading(count: int, width: int) -> Estimator:
    return _times(sparse.eye_array(width, count, dtype=np.float32, format="csr"))


@singledispatch
def _steps(member: object) -> list[Estimator]:
    raise TypeError(f"{type(member).__name__} has no scikit-learn form")


@_steps.register
def _linear(member: Linear) -> list[Estimator]:
    return [_times(member.slopes), _with(np.add, member.intercepts), call(softmax)]


@_steps.register
def _kernel(member: Kernel) -> list[Estimator]:
    distances = call(euclidean_distances, Y=member.centres, squared=True)
    similarity = [_with(np.add, SMOOTHING), call(np.sqrt), call(np.negative), call(np.exp)]
    return [_times(member.projection), distances, *similarity, *_linear(member.head)]


@_steps.register
def _forest(member: Forest) -> list[Estimator]:
    seen, width = int(member.trees[0].max_n_classes), member.trees[0].n_features
    shape = {"n_classes_": seen, "n_outputs_": 1, "n_features_in_": width}
    trees = [assembled(DecisionTreeClassifier(), tree_=tree, **shape) for tree in member.trees]
    forest = assembled(RandomForestClassifier(len(trees)), estimators_=trees, **shape)
    # A soft vote is the one scikit-learn object that passes a classifier's shares on.
    return [assembled(VotingClassifier([], voting="soft"), estimators_=[forest])]


def _view(view: View) -> list[Estimator]:
    squash = [_with(np.multiply, view.inner), call(np.arcsinh), _with(np.multiply, view.outer)]
    if view.basis is None:
        return squash
    plain = make_pipeline(_leading(view.plain_width, len(view.basis)), *squash)
    return [make_union(plain, _times(view.basis))] if view.plain_width else [_times(view.basis)]


@_steps.register
def _blend(member: Blend) -> list[Estimator]:
    view, parts = member.view, list(zip(member.parts, member.weights, strict=True))
    width = view.plain_width + (0 if view.basis is None else view.basis.shape[1])
    branches = [
        [
            *([] if part.columns is None else [*_view(view), _leading(part.columns, width)]),
            *_steps(part.member),
            _with(np.multiply, weight),
        ]
        for part, weight in parts
    ]
    union = make_union(*(make_pipeline(*branch) for branch in branches))
    return [union, _times(np.tile(np.eye(member.seen), (len(parts), 1)))]
