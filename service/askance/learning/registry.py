"""The models by name, and the two ways in: `fit` for a model and `build` for a learner."""

from collections.abc import Callable, Sequence

import numpy as np

from askance.errors import InvalidInput
from askance.learning.auto import auto
from askance.learning.features import Features
from askance.learning.incremental import IncrementalLearner
from askance.learning.linear import logistic
from askance.learning.members import Examples, Fitted, Member
from askance.learning.model import Model
from askance.learning.neighbours import Neighbours, ranks_of
from askance.learning.refitted import RefittedLearner
from askance.learning.selection import Learner
from askance.learning.trees import forest
from askance.learning.types import Labels, Recipe, Scoring

Fitter = Callable[[Recipe, Features, Labels], Model]


def _knn(recipe: Recipe, features: Features, labels: Labels) -> Model:
    ranks = ranks_of(recipe, len(features))[labels.rows]
    return Neighbours(recipe, features.matrix[labels.rows], ranks, labels.classes, labels.weights)


def _slow(train: Callable[[Examples, Features, np.random.Generator], Member]) -> Fitter:
    """Make a model from a way of training that needs two classes or more."""

    def fitter(recipe: Recipe, features: Features, labels: Labels) -> Model:
        seen, classes = np.unique(labels.classes, return_inverse=True)
        if len(seen) < 2:
            return Fitted(recipe, seen, None)
        examples = Examples(features.matrix[labels.rows], classes, labels.weights, len(seen))
        return Fitted(recipe, seen, train(examples, features, recipe.random("fit")))

    return fitter


MODELS: dict[str, Fitter] = {
    "auto": _slow(auto),
    "knn": _knn,
    "logistic": _slow(logistic),
    "forest": _slow(forest),
}


def default_strategy(model: str) -> str:
    """Name the strategy of a session that gives none. kNN's keeps its step short."""
    return "diverse" if model == "knn" else "coverage"


def fit(recipe: Recipe, features: Features, labels: Labels) -> Model:
    """Fit the recipe's model. The result is a pure function of the arguments."""
    return MODELS[recipe.model](recipe, features, labels)


def build(recipe: Recipe, features: Features, labels: Labels, scoring: Scoring) -> Learner:
    """Fit the recipe's model, ready to choose queries and to be scored."""
    if recipe.incremental:
        return IncrementalLearner(recipe, features, labels, scoring)
    return RefittedLearner(fit(recipe, features, labels), features, labels, scoring)


def export_model(
    recipe: Recipe, features: Features, labels: Labels, class_names: Sequence[str]
) -> bytes:
    """Give the model that `fit` would, as a skops file that predicts class names from raw rows."""
    from askance.learning.export import dumps

    if not len(labels):
        raise InvalidInput("There is no model to export yet. Label some rows first.")
    return dumps(fit(recipe, features, labels), features, np.unique(labels.classes), class_names)
