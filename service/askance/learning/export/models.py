"""Each fitted model, rebuilt from scikit-learn transformers that give a share for each class."""

from functools import singledispatch

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.neighbors import KNeighborsTransformer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_array
from sklearn.utils.extmath import safe_sparse_dot, softmax

from askance.learning.export.columns import assembled
from askance.learning.matrices import is_dense, squared_norms
from askance.learning.models.auto import Blend
from askance.learning.models.base import Model
from askance.learning.models.discriminant import SMOOTHING, Kernel
from askance.learning.models.forest import Forest
from askance.learning.models.knn import Neighbours
from askance.learning.models.logistic import Linear
from askance.learning.models.members import Fitted
from askance.learning.models.scikit_learn import Classifier
from askance.learning.steps import call, elementwise, leading, times, view_steps
from askance.learning.types import Estimator, Integers, Matrix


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
    return [call(safe_sparse_dot, b=pad), finder.fit(points), times(votes)]


def _tie_broken(points: Matrix) -> tuple[Matrix, Matrix]:
    """Give a matrix that adds a column of zeros to rows, and the points with a tiny rising one.

    The points are in the seeded order, so of equally near ones the same wins as in the service.
    """
    count, width = points.shape
    step = 1e-13 * (1 + squared_norms(points).max())
    lifts = np.sqrt(np.arange(count) * float(step))[:, None]
    lifted = (
        np.hstack([points, lifts]) if is_dense(points) else sparse.hstack([points, lifts], "csr")
    )
    return sparse.eye_array(width, width + 1, format="csr"), lifted


@singledispatch
def _steps(member: object) -> list[Estimator]:
    raise TypeError(f"{type(member).__name__} has no scikit-learn form")


@_steps.register
def _linear(member: Linear) -> list[Estimator]:
    return [times(member.slopes), elementwise(np.add, member.intercepts), call(softmax)]


@_steps.register
def _kernel(member: Kernel) -> list[Estimator]:
    distances = call(euclidean_distances, Y=member.centres, squared=True)
    similarity = [elementwise(np.add, SMOOTHING), call(np.sqrt), call(np.negative), call(np.exp)]
    return [times(member.projection), distances, *similarity, *_linear(member.head)]


@_steps.register
def _forest(member: Forest) -> list[Estimator]:
    seen, width = int(member.trees[0].max_n_classes), member.trees[0].n_features
    shape = {"n_classes_": seen, "n_outputs_": 1, "n_features_in_": width}
    trees = [assembled(DecisionTreeClassifier(), tree_=tree, **shape) for tree in member.trees]
    forest = assembled(RandomForestClassifier(len(trees)), estimators_=trees, **shape)
    return [_probabilities_of(forest)]


@_steps.register
def _classifier(member: Classifier) -> list[Estimator]:
    widen = call(check_array, accept_sparse="csr", dtype="float64")
    return [*member.steps, widen, _probabilities_of(member.estimator), call(np.nan_to_num)]


def _probabilities_of(classifier: Estimator) -> Estimator:
    """A soft vote is the one scikit-learn transformer that outputs a classifier's probabilities."""
    return assembled(VotingClassifier([], voting="soft"), estimators_=[classifier])


@_steps.register
def _blend(member: Blend) -> list[Estimator]:
    view, parts = member.view, list(zip(member.parts, member.weights, strict=True))
    width = view.plain_width + (0 if view.basis is None else view.basis.shape[1])
    branches = [
        [
            *([] if part.columns is None else [*view_steps(view), leading(part.columns, width)]),
            *_steps(part.member),
            elementwise(np.multiply, weight),
        ]
        for part, weight in parts
    ]
    union = make_union(*(make_pipeline(*branch) for branch in branches))
    return [union, times(np.tile(np.eye(member.seen), (len(parts), 1)))]
