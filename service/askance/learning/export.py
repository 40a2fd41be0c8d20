"""A model as a skops file that predicts from raw rows with scikit-learn alone."""

from collections.abc import Sequence
from zipfile import ZIP_DEFLATED

import numpy as np
import skops.io
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsTransformer
from sklearn.pipeline import make_pipeline
from sklearn.utils.extmath import safe_sparse_dot

from askance.learning.export_columns import assembled, call, column_steps
from askance.learning.features import Features
from askance.learning.members import Average, Fitted
from askance.learning.model import Model
from askance.learning.neighbours import Neighbours
from askance.learning.types import Estimator, Integers, Matrix


def dumps(model: Model, features: Features, seen: Integers, class_names: Sequence[str]) -> bytes:
    """Write a pipeline of three stages: features, a share for each seen class, and its name."""
    names = np.array(class_names, object)[seen]
    if len(seen) == 1:
        steps = [DummyClassifier().fit([[0]], names)]
    else:
        places = np.argsort(model.recipe.precedence)[seen]
        steps = [*_shares(model, seen), *_naming(names, places)]
    pipeline = make_pipeline(*column_steps(features), *steps)
    return bytes(skops.io.dumps(pipeline, compression=ZIP_DEFLATED, compresslevel=1))


def _times(matrix: Matrix) -> Estimator:
    return call(safe_sparse_dot, b=matrix, dense_output=True)


def _naming(names: np.ndarray, places: Integers) -> list[Estimator]:
    """The softmax of logarithms gives the shares back, and a tiny intercept settles ties."""
    weights, intercept = np.eye(len(names)), -1e-12 * places
    if len(names) == 2:
        weights, intercept = np.diff(weights, axis=0), np.diff(intercept)
    last = assembled(LogisticRegression(), coef_=weights, intercept_=intercept, classes_=names)
    return [call(np.clip, a_min=1e-300, a_max=None), call(np.log), last]


def _shares(model: Model, seen: Integers) -> list[Estimator]:
    if isinstance(model, Neighbours):
        return _neighbours(model, seen)
    assert isinstance(model, Fitted)
    members = model.member.members if isinstance(model.member, Average) else [model.member]
    voting = VotingClassifier([], voting="soft")
    assembled(voting, estimators_=[member.estimator for member in members])
    return [voting, _times(np.tile(np.eye(len(seen)), (len(members), 1)))]


def _neighbours(model: Neighbours, seen: Integers) -> list[Estimator]:
    count = model.points.shape[0]
    finder = KNeighborsTransformer(
        mode="connectivity", n_neighbors=min(count, model.recipe.neighbours), algorithm="brute"
    )
    cells = (np.arange(count), np.searchsorted(seen, model.classes[1:]))
    return [finder.fit(model.points), _times(sparse.csr_array((model.weights[1:], cells)))]
