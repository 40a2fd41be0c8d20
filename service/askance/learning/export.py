"""A model as a skops file that predicts from raw rows with scikit-learn alone."""

from collections.abc import Sequence
from zipfile import ZIP_DEFLATED

import numpy as np
import skops.io
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from askance.learning.export_columns import assembled, call, column_steps
from askance.learning.export_models import model_steps
from askance.learning.features import Features
from askance.learning.model import Model
from askance.learning.types import Estimator, Integers


def dumps(model: Model, features: Features, seen: Integers, class_names: Sequence[str]) -> bytes:
    """Write a pipeline of three stages: features, a share for each seen class, and its name."""
    names = np.array(class_names, object)[seen]
    if len(seen) == 1:
        steps = [DummyClassifier().fit([[0]], names)]
    else:
        places = np.argsort(model.recipe.precedence)[seen]
        steps = [*model_steps(model, seen), *_naming(names, places)]
    pipeline = make_pipeline(*column_steps(features), *steps)
    return bytes(skops.io.dumps(pipeline, compression=ZIP_DEFLATED, compresslevel=1))


def _naming(names: np.ndarray, places: Integers) -> list[Estimator]:
    """The softmax of logarithms gives the shares back, and a tiny intercept settles ties."""
    weights, intercept = np.eye(len(names)), -1e-12 * places
    if len(names) == 2:
        weights, intercept = np.diff(weights, axis=0), np.diff(intercept)
    last = assembled(LogisticRegression(), coef_=weights, intercept_=intercept, classes_=names)
    return [
        call(np.asarray, dtype="float64"),
        call(np.clip, a_min=1e-300, a_max=None),
        call(np.log),
        last,
    ]
