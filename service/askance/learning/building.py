"""A learner, or a model file, from a recipe and labels."""

from collections.abc import Sequence

from askance.errors import InvalidInput
from askance.learning.features import Features
from askance.learning.incremental import IncrementalLearner
from askance.learning.models import fit
from askance.learning.refitted import RefittedLearner
from askance.learning.selection import Learner
from askance.learning.types import Labels, Recipe, Scoring


def build(recipe: Recipe, features: Features, labels: Labels, scoring: Scoring) -> Learner:
    """Fit the recipe's model, ready to choose queries and to be scored."""
    if recipe.incremental:
        return IncrementalLearner(recipe, features, labels, scoring)
    return RefittedLearner(fit(recipe, features, labels), features, labels, scoring)


def export_model(
    recipe: Recipe,
    features: Features,
    labels: Labels,
    class_names: Sequence[str],
    sharpness: float = 1.0,
) -> bytes:
    """Give the model that `fit` would, as a skops file that predicts class names from raw rows."""
    from askance.learning.export import dumps

    model = fit(recipe, features, labels).unaided
    if not model.is_informed:
        raise InvalidInput("There is no model to export yet. Label some rows first.")
    return dumps(model, features, model.seen, class_names, sharpness)
