"""From a model's probabilities to what its labels are expected to lose. No lock is needed."""

from dataclasses import dataclass

import numpy as np

from askance.learning import Features, Model
from askance.learning.calibration import sharpened
from askance.learning.matrices import chunks
from askance.learning.types import Floats, Integers
from askance.quality.goal.limits import Limit
from askance.state.goal import ALL_ROWS

VOTE_DOUBT = 0.06
"""So much of kNN's probability is spread evenly, since neighbours who agree can all be wrong."""
TAKEN = np.linspace(0, 1, 33) ** 2
"""The shares of the unlabelled rows, riskiest first, after which the loss left is recorded."""
HIGHEST_LEVEL = 20


@dataclass(frozen=True)
class Risks:
    labels: Integers
    """(rows,)"""
    chances: Floats
    """(rows,): of each label."""
    losses: Floats
    """(limits, rows): the expected ones."""

    @classmethod
    def of(
        cls, model: Model, features: Features, rows: Integers, sharpness: float, limits: list[Limit]
    ) -> "Risks":
        count, classes = len(rows), model.recipe.classes
        risks = cls(np.empty(count, np.int64), np.empty(count), np.empty((len(limits), count)))
        doubt = VOTE_DOUBT * (model.recipe.model == "knn")
        for run in chunks(count, 64 + classes):
            chances = sharpened(model.row_probabilities(features, rows[run]), sharpness)
            chances = (1 - doubt) * chances + doubt / classes
            risks.labels[run] = labels = model.decide(chances)
            risks.chances[run] = best = chances.max(axis=1)
            for losses, limit in zip(risks.losses, limits, strict=True):
                losses[run] = 1 - best
                if limit.subject != ALL_ROWS:
                    is_found = labels == limit.subject
                    losses[run] = np.where(
                        is_found, limit.odds * (1 - best), chances[:, limit.subject]
                    )
        return risks


def loss_left(losses: Floats, sizes: Floats) -> Floats:
    """The summed loss after each of the shares `TAKEN`. A row stands for `sizes` rows."""
    tail = np.append(np.sort(losses * sizes).cumsum()[::-1], 0)
    left: Floats = np.interp(TAKEN * len(losses), np.arange(len(tail)), tail)
    return left


def levels(losses: Floats, allowances: Floats) -> Integers:
    """How much sooner than the surest rows each is to be drawn, in half-doublings.

    A row whose expected loss is the average allowance is drawn at twice the rate. So the risky
    rows get read and mended, and the errors that are met weigh little against the bound.
    """
    rates = 1 + (losses * losses.shape[1] / np.maximum(allowances, 0.5)[:, None]).max(axis=0)
    halves = 2 * np.log2(rates / np.quantile(rates, 0.1))
    return np.asarray(np.rint(halves).clip(0, HIGHEST_LEVEL), np.int64)
