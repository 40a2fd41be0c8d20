"""Features, models, query strategies and evaluation. Classes are codes and rows are positions."""

from askance.learning.building import build, export_model
from askance.learning.encoders import check_encoder
from askance.learning.features import Features
from askance.learning.incremental import IncrementalLearner
from askance.learning.models import Model, check_model, fit
from askance.learning.out_of_fold import OutOfFold
from askance.learning.refitted import Schedule, refit_schedule, score_of
from askance.learning.selection import Learner
from askance.learning.strategies import Candidates, check_strategy, default_strategy
from askance.learning.types import Labels, Probabilities, Recipe, Score, Scoring
from askance.plugins import MODELS, STRATEGIES

__all__ = [
    "MODELS",
    "STRATEGIES",
    "Candidates",
    "Features",
    "IncrementalLearner",
    "Labels",
    "Learner",
    "Model",
    "OutOfFold",
    "Probabilities",
    "Recipe",
    "Schedule",
    "Score",
    "Scoring",
    "build",
    "check_encoder",
    "check_model",
    "check_strategy",
    "default_strategy",
    "export_model",
    "fit",
    "refit_schedule",
    "score_of",
]
