"""Features, models, query strategies and evaluation. Classes are codes and rows are positions."""

from askance.learning.features import Features
from askance.learning.incremental import IncrementalLearner
from askance.learning.model import Model
from askance.learning.out_of_fold import OutOfFold
from askance.learning.refitted import refit_interval
from askance.learning.registry import MODELS, build, default_strategy, export_model, fit
from askance.learning.selection import Learner
from askance.learning.strategies import STRATEGIES
from askance.learning.types import Labels, Probabilities, Recipe, Score, Scoring

__all__ = [
    "MODELS",
    "STRATEGIES",
    "Features",
    "IncrementalLearner",
    "Labels",
    "Learner",
    "Model",
    "OutOfFold",
    "Probabilities",
    "Recipe",
    "Score",
    "Scoring",
    "build",
    "default_strategy",
    "export_model",
    "fit",
    "refit_interval",
]
