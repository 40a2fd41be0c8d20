"""Models give each row a probability for each class."""

from collections.abc import Callable
from functools import partial

from askance.learning.features import Features
from askance.learning.models.advised import Advised
from askance.learning.models.base import Model, ModelType
from askance.learning.models.classifiers import model_type
from askance.learning.types import Labels, Recipe
from askance.plugins import MODELS

__all__ = ["Model", "check_model", "fit"]


def fit(recipe: Recipe, features: Features, labels: Labels) -> Model:
    """Fit the recipe's model, with its priors. The result is a pure function of the arguments."""
    plugin = MODELS[recipe.model]
    if not isinstance(plugin, ModelType):
        from askance.learning.models.scikit_learn import train  # It imports much of scikit-learn.

        plugin = model_type(recipe.model, partial(train, recipe.model))
    fit_on: Callable[[Labels], Model] = partial(plugin.fit, recipe, features)
    if recipe.classes < 2 or (suggestions := recipe.priors.suggestions) is None:
        return fit_on(labels)
    return Advised(recipe, features, labels, suggestions, fit_on)


def check_model(name: str) -> None:
    """Refuse a model that a caller chose, if it is unknown or is no classifier."""
    MODELS.require(name)
    if not isinstance(MODELS[name], ModelType):
        from askance.learning.models.scikit_learn import new_classifier

        new_classifier(name, seed=0)
