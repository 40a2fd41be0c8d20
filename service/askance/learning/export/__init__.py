"""A model as a skops file that predicts from raw rows with scikit-learn alone."""

from collections.abc import Sequence
from zipfile import ZIP_DEFLATED

import numpy as np
import skops.io
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from askance.learning.export.columns import assembled, column_steps
from askance.learning.export.models import model_steps
from askance.learning.features import Features
from askance.learning.models.base import Model
from askance.learning.steps import call
from askance.learning.types import Estimator, Integers
from askance.plugins import MODELS, blamed_on


def dumps(
    model: Model, features: Features, seen: Integers, class_names: Sequence[str], sharpness: float
) -> bytes:
    """Write a pipeline of three stages: features, a share for each seen class, and its name."""
    names = np.array(class_names, object)[seen]
    if len(seen) == 1:
        steps = [DummyClassifier().fit([[0]], names)]
    else:
        places = np.argsort(model.recipe.precedence)[seen]
        steps = [*model_steps(model, seen), *_naming(names, places, sharpness)]
    if model.recipe.model not in MODELS.built_in:
        _check_saving("model", model.recipe.model, steps)
    for encoder in features.layout.transformed:
        _check_saving("encoder", encoder.plugin, encoder.transformer)
    pipeline = make_pipeline(*column_steps(features), *steps)
    return bytes(skops.io.dumps(pipeline, compression=ZIP_DEFLATED, compresslevel=1))


def _check_saving(kind: str, name: str, part: Estimator) -> None:
    """Skops writes some things that it cannot read back, such as a lambda."""
    with blamed_on(kind, name, "cannot be saved with skops"):
        content = skops.io.dumps(part)
        skops.io.loads(content, trusted=skops.io.get_untrusted_types(data=content))


def _naming(names: np.ndarray, places: Integers, sharpness: float) -> list[Estimator]:
    """Give a classifier that calibrates probabilities and predicts the likeliest one's name.

    It is a logistic regression on their logarithms, whose tiny intercepts settle ties.
    """
    weights, intercept = sharpness * np.eye(len(names)), -1e-12 * places
    if len(names) == 2:
        weights, intercept = np.diff(weights, axis=0), np.diff(intercept)
    last = assembled(LogisticRegression(), coef_=weights, intercept_=intercept, classes_=names)
    return [
        call(np.asarray, dtype="float64"),
        call(np.clip, a_min=1e-300, a_max=None),
        call(np.log),
        last,
    ]
