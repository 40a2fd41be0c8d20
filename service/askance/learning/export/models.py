"""Each fitted model, rebuilt from scikit-learn transformers that give a share for each class."""

from functools import singledispatch

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.neighbors import KNeighborsTransformer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import normalize
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_array
from sklearn.utils.extmath import safe_sparse_dot, softmax

from askance.learning.export.columns import assembled
from askance.learning.matrices import is_dense, squared_norms
from askance.learning.models.auto import Blend
from askance.learning.models.base import Model
from askance.learning.models.classifiers import Fitted
from askance.learning.models.discriminant import SMOOTHING, Kernel
from askance.learning.models.forest import Forest
from askance.learning.models.knn import Neighbours
from askance.learning.models.logistic import Linear
from askance.learning.models.neighbourhoods import FOCUS, Neighbourhoods
from askance.learning.models.scikit_learn import Classifier
from askance.learning.steps import call, elementwise, leading, times, view_steps
from askance.learning.types import Estimator, Integers, Matrix


def model_steps(model: Model, seen: Integers) -> list[Estimator]:
    """Give the steps from the matrix to numbers in proportion to the seen classes' shares."""
    if isinstance(model, Fitted):
        return _steps(model.classifier)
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
def _steps(classifier: object) -> list[Estimator]:
    raise TypeError(f"{type(classifier).__name__} has no scikit-learn form")


@_steps.register
def _linear(classifier: Linear) -> list[Estimator]:
    return [times(classifier.slopes), elementwise(np.add, classifier.intercepts), call(softmax)]


@_steps.register
def _kernel(classifier: Kernel) -> list[Estimator]:
    distances = call(euclidean_distances, Y=classifier.centres, squared=True)
    similarity = [elementwise(np.add, SMOOTHING), call(np.sqrt), call(np.negative), call(np.exp)]
    return [times(classifier.projection), distances, *similarity, *_linear(classifier.head)]


@_steps.register
def _neighbourhoods(classifier: Neighbourhoods) -> list[Estimator]:
    assert classifier.landmarks is not None
    landmarks, same = classifier.landmarks, np.eye(classifier.centres.shape[1], dtype=np.float32)
    pull = make_pipeline(times(FOCUS * landmarks.T), call(softmax), times(landmarks))
    shift = [call(normalize), make_union(times(same), pull), times(np.vstack([same, same]))]
    similarity = [call(normalize), times(classifier.centres.T), call(np.exp)]
    return [*shift, *similarity, *_linear(classifier.head)]


@_steps.register
def _forest(classifier: Forest) -> list[Estimator]:
    seen, width = int(classifier.trees[0].max_n_classes), classifier.trees[0].n_features
    shape = {"n_classes_": seen, "n_outputs_": 1, "n_features_in_": width}
    trees = [assembled(DecisionTreeClassifier(), tree_=tree, **shape) for tree in classifier.trees]
    forest = assembled(RandomForestClassifier(len(trees)), estimators_=trees, **shape)
    return [_probabilities_of(forest)]


@_steps.register
def _classifier(classifier: Classifier) -> list[Estimator]:
    widen = call(check_array, accept_sparse="csr", dtype="float64")
    return [*classifier.steps, widen, _probabilities_of(classifier.estimator), call(np.nan_to_num)]


def _probabilities_of(classifier: Estimator) -> Estimator:
    """A soft vote is the one scikit-learn transformer that outputs a classifier's probabilities."""
    return assembled(VotingClassifier([], voting="soft"), estimators_=[classifier])


@_steps.register
def _blend(classifier: Blend) -> list[Estimator]:
    view, parts = classifier.view, list(zip(classifier.parts, classifier.weights, strict=True))
    width = view.plain_width + (0 if view.basis is None else view.basis.shape[1])
    branches = [
        [
            *([] if part.columns is None else [*view_steps(view), leading(part.columns, width)]),
            *_steps(part.classifier),
            elementwise(np.multiply, weight),
        ]
        for part, weight in parts
    ]
    union = make_union(*(make_pipeline(*branch) for branch in branches))
    return [union, times(np.tile(np.eye(classifier.seen), (len(parts), 1)))]
