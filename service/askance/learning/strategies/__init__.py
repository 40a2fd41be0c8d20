"""Strategies say which unlabelled rows are worth asking about."""

from dataclasses import dataclass

import numpy as np

from askance.learning.strategies.base import Scores, Strategy
from askance.learning.strategies.candidates import Candidates
from askance.plugins import STRATEGIES, blamed_on

__all__ = ["Candidates", "Strategy", "check_strategy", "default_strategy", "strategy_named"]


def default_strategy(model: str) -> str:
    """Name the strategy of a session that gives none. For kNN it is the quicker of the best two."""
    return "diverse" if model == "knn" else "coverage"


def strategy_named(name: str) -> Strategy:
    """Give a strategy. Raises `PluginFailed` if it is missing or is no function."""
    strategy: Strategy = STRATEGIES[name]
    if name in STRATEGIES.built_in:
        return strategy
    with blamed_on("strategy", name, "cannot be used"):
        if isinstance(strategy, type) or not callable(strategy):
            raise TypeError("A strategy is a function that takes Candidates and gives scores.")
    return Checked(name)


def check_strategy(name: str) -> None:
    """Refuse a strategy that a caller chose, if it is unknown or is no function."""
    STRATEGIES.require(name)
    strategy_named(name)


@dataclass(frozen=True)
class Checked:
    """A plug-in's function, whose scores are checked."""

    name: str
    spacing = None

    def __call__(self, candidates: Candidates) -> Scores:
        with blamed_on("strategy", self.name):
            scores = np.asarray(STRATEGIES[self.name](candidates), np.float64)
            if scores.shape != (expected := (len(candidates),)):
                raise ValueError(f"It gave scores of the shape {scores.shape}, not {expected}.")
            if np.isnan(scores).any():
                raise ValueError("It gave NaN as a score.")
        return scores
