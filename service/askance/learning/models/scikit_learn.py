"""Any scikit-learn classifier with `predict_proba` as a model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.neighbors import RadiusNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from askance.learning.estimators import new_estimator, parts_of
from askance.learning.features import Features
from askance.learning.matrices import evenly, is_dense, nbytes, row_cost
from askance.learning.models.classifiers import Examples
from askance.learning.models.preparation import preparations, prepared
from askance.learning.types import Estimator, Floats, Mask, Matrix
from askance.plugins import MODELS, blamed_on

PADDINGS = (8, 32, 128, 512)
"""How many noisy copies each class gets, in turn, while the classifier refuses the labels."""
PADDING_CELLS = 20_000_000
NOISE = 0.25
"""The copies' noise, in standard deviations of each feature."""
SAMPLE_ROWS = 64


@dataclass(frozen=True)
class Classifier:
    """A plug-in's fitted classifier, after the steps that put the features in a form it takes."""

    name: str
    steps: list[Estimator]
    estimator: Estimator
    seen: int
    nbytes: int
    """A guess: a classifier is taken to be about as large as what it was fitted on."""

    def predict(self, matrix: Matrix) -> Floats:
        with blamed_on("model", self.name, "failed to predict"):
            shares = _probabilities(self.estimator, prepared(self.steps, matrix), self.seen)
        # A kernel can underflow on a row far from all labels. Every class then ties.
        shares[_undefined(shares)] = 1
        return shares


def new_classifier(name: str, seed: int) -> Estimator:
    with blamed_on("model", name, "cannot be used"):
        estimator = new_estimator(MODELS[name], seed)
        # A stack of classifiers may have predict_proba only once it is fitted.
        predicts = hasattr(estimator, "predict_proba") or hasattr(estimator, "final_estimator")
        if not (predicts and hasattr(estimator, "fit")):
            raise TypeError(
                f"{type(estimator).__name__} lacks fit or predict_proba. "
                "CalibratedClassifierCV gives probabilities to a classifier that has none."
            )
        for part in parts_of(estimator):
            if isinstance(part, RadiusNeighborsClassifier) and part.outlier_label is None:
                part.outlier_label = "most_frequent"  # Or it raises on a row with no label near.
    return estimator


def train(
    name: str, examples: Examples, features: Features, random: np.random.Generator
) -> Classifier:
    """Fit the model called `name`."""
    seed = int(random.integers(2**31))
    estimator = new_classifier(name, seed)
    with blamed_on("model", name, "failed to fit"):
        if _weight_parameter(estimator) is None:
            examples = _sampled_by_weight(examples, random)
        refusals: list[Exception] = []
        for steps in preparations(estimator, features, examples.matrix):
            given = examples.on(prepared(steps, examples.matrix))
            try:
                estimator = _fitted(name, seed, given, features, steps)
            except (TypeError, ValueError) as refusal:
                refusals.append(refusal)
            else:
                return Classifier(name, steps, estimator, given.seen, nbytes(given.matrix))
        raise refusals[0]


def _fitted(
    name: str, seed: int, examples: Examples, features: Features, steps: list[Estimator]
) -> Estimator:
    estimator = new_classifier(name, seed)
    try:
        _fit(estimator, examples)
    except ValueError as refusal:
        sample = prepared(steps, features.matrix[evenly(len(features), SAMPLE_ROWS)])
        return _fit_padded(name, seed, examples, sample, refusal)
    return estimator


def _fit(estimator: Estimator, examples: Examples) -> None:
    """Fit, then predict some rows, since kNN and others only then say that labels are too few."""
    options: dict[str, Any] = {}
    if (examples.weights != 1).any() and (parameter := _weight_parameter(estimator)):
        options[parameter] = examples.weights.copy()
    estimator.fit(examples.matrix.copy(), examples.classes.copy(), **options)
    if list(getattr(estimator, "classes_", range(examples.seen))) != list(range(examples.seen)):
        raise ValueError("classes_ must be the sorted classes, as predict_proba's columns are.")
    some = examples.matrix[evenly(len(examples), SAMPLE_ROWS)]
    if _undefined(_probabilities(estimator, some, examples.seen)).any():
        raise ValueError("predict_proba gave NaN, or only zeros, for a row that it was fitted on.")


def _fit_padded(
    name: str, seed: int, examples: Examples, sample: Matrix, refusal: ValueError
) -> Estimator:
    """Get a classifier through a cold start or a rare class, by oversampling with noise.

    Some need 5 labels of each class, and some more than there are features. One that refuses the
    largest padding too has another fault, so its first refusal is raised.
    """
    for copies in PADDINGS:
        if copies * examples.seen * row_cost(sample) > PADDING_CELLS:
            break
        estimator = new_classifier(name, seed)
        try:
            _fit(estimator, _padded(examples, copies, sample, np.random.default_rng(seed)))
        except ValueError:
            continue
        return estimator
    raise refusal


def _padded(
    examples: Examples, copies: int, sample: Matrix, random: np.random.Generator
) -> Examples:
    """Add copies of each class's rows, with noise scaled to a `sample` of the dataset.

    Sparse rows get no noise, which would make them dense.
    """
    by_class = (np.flatnonzero(examples.classes == each) for each in range(examples.seen))
    added = [random.choice(rows, copies) for rows in by_class]
    padded = examples[np.concatenate([np.arange(len(examples)), *added])]
    if is_dense(padded.matrix):
        rows, spread = padded.matrix[len(examples) :], sample.std(axis=0)
        rows += random.normal(0, NOISE * np.where(spread > 0.1, spread, 1), rows.shape)
        np.abs(rows, out=rows, where=(sample.min(axis=0) >= 0) & (examples.matrix.min(axis=0) >= 0))
    return padded


def _weight_parameter(estimator: Estimator) -> str | None:
    """Name the argument of `fit` for sample weights; None if some classifier inside lacks one."""
    if isinstance(estimator, Pipeline):
        step, last = estimator.steps[-1]
        return (inner := _weight_parameter(last)) and f"{step}__{inner}"
    classifiers = [estimator, *(part for part in parts_of(estimator) if hasattr(part, "predict"))]
    accepted = all(has_fit_parameter(each, "sample_weight") for each in classifiers)
    return "sample_weight" if accepted else None


def _sampled_by_weight(examples: Examples, random: np.random.Generator) -> Examples:
    """Keep each label with a chance in proportion to its weight, and at least one of each class."""
    kept = random.random(len(examples)) * examples.weights.max() < examples.weights
    for lost in np.setdiff1d(examples.classes, examples.classes[kept]):
        kept[np.argmax(examples.weights * (examples.classes == lost))] = True
    return examples[kept]


def _probabilities(estimator: Estimator, matrix: Matrix, seen: int) -> Floats:
    shares = np.array(estimator.predict_proba(matrix), np.float64)
    if shares.shape != (expected := (matrix.shape[0], seen)):
        raise ValueError(f"predict_proba gave the shape {shares.shape}, not {expected}.")
    if (shares < 0).any() or np.isinf(shares).any():
        raise ValueError("predict_proba gave a negative or infinite number.")
    return shares


def _undefined(shares: Floats) -> Mask:
    """Mark the rows that have NaN or only zeros."""
    defined: Mask = shares.sum(axis=1) > 0
    return ~defined
