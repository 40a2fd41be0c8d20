"""How good a model is, and what more labels would add, from a few answers and its own confidence.

A few dozen answers alone leave an accuracy uncertain by ten points. So both estimates start from
what needs no labels, and the answers correct that. `benchmarks/curve.py` measures them, and names
the tables that the constants were fitted on.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from math import ceil, log, sqrt
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import betaincinv, expit, log_expit

from askance.learning.types import Floats, Integers, Mask
from askance.learning.unseen import Predictions

# The log odds that a prediction is right are an intercept plus a slope times its margin. The
# intercept's prior rises with the model's stability: the log odds that it agrees with the model
# of half the labels.
INTERCEPT, INTERCEPT_RISE, INTERCEPT_SCALE = -1.1, 0.45, 0.2
SLOPE, SLOPE_SCALE = 1.1, 0.3
TAILS = 2
"""The priors are Student's t with so many degrees of freedom, so answers soon overrule them."""
MARGIN_STEP, MARGIN_BINS = 0.2, 24

GAIN_SHARE, GAIN_SPREAD = 0.25, 0.2
"""The prior mean and deviation of the last doubling's gain, as shares of the changed rows."""
FADING = 0.72
"""A doubling gains this share of what the one before it did."""
WORTHWHILE = 0.02
CAUTION = 0.5
"""Advice needs the expected gain to be so many standard deviations from `WORTHWHILE`."""
FEWEST_LABELS = 90
"""With fewer, a model may be steady only because it has not met a class yet."""


class Accuracy(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Evidence:
    """Predictions for a random sample, with the true classes of some of its rows."""

    now: Predictions
    before: Predictions
    """By the model of about half the labels. It may lack rows that were added since."""
    rows: Integers
    """The rows whose class is known, sorted."""
    truth: Integers

    def tested(self, predictions: Predictions) -> tuple[Predictions, Integers]:
        """Give the predictions for rows whose class is known, and those classes."""
        known = predictions.of(self.rows)
        return known, self.truth[np.searchsorted(self.rows, known.rows)]

    @cached_property
    def pairs(self) -> tuple[Predictions, Predictions]:
        return self.now.of(self.before.rows), self.before.of(self.now.rows)

    @property
    def changed(self) -> float:
        """The share of rows on which the two models differ, which bounds the gain between them."""
        now, before = self.pairs
        return float(np.count_nonzero(now.classes != before.classes) + 1) / (len(now) + 2)


def accuracy(evidence: Evidence) -> Accuracy:
    """Give the posterior mean, with a 95% interval.

    A Bayesian logistic regression says how likely a prediction is to be right, given its margin.
    It is fitted to the known rows, on a grid, and averaged over the sample. The known rows are left
    out of that average where they are the fewer: the strategy asked nothing near a row that had a
    label, so a model that is then denied that label does worse there than elsewhere.
    """
    known, truth = evidence.tested(evidence.now)
    grid, stability = _grid(), log(1 / evidence.changed - 1)
    right: Mask = known.classes == truth
    log_posterior = (
        _log_student((grid.intercepts - INTERCEPT - INTERCEPT_RISE * stability) / INTERCEPT_SCALE)
        + _log_student((grid.slopes - SLOPE) / SLOPE_SCALE)
        + grid.log_right @ _tally(known.margins[right])
        + grid.log_wrong @ _tally(known.margins[~right])
    )
    weights = np.exp(log_posterior - log_posterior.max())
    counts = _tally(evidence.now.margins)
    if 2 * len(known) <= len(evidence.now):
        counts -= _tally(known.margins)
    accuracies = grid.right @ counts / counts.sum()
    mean = float(np.average(accuracies, weights=weights))
    sampling = (grid.right**2 @ counts / counts.sum() - accuracies**2) / counts.sum()
    variance = float(np.average((accuracies - mean) ** 2 + sampling, weights=weights))
    return _with_interval(mean, variance)


class Grid(NamedTuple):
    """Each pair of an intercept and a slope, and its chances (pairs, bins of margin)."""

    intercepts: Floats
    slopes: Floats
    right: Floats
    log_right: Floats
    log_wrong: Floats


@cache
def _grid() -> Grid:
    pairs = np.meshgrid(np.arange(-8, 6, 0.1), np.arange(0, 4, 0.1))
    intercepts, slopes = (each.ravel() for each in pairs)
    log_odds = intercepts[:, None] + slopes[:, None] * np.arange(MARGIN_BINS) * MARGIN_STEP
    return Grid(intercepts, slopes, expit(log_odds), log_expit(log_odds), log_expit(-log_odds))


def _tally(margins: Floats) -> Integers:
    bins = np.minimum(np.rint(margins / MARGIN_STEP), MARGIN_BINS - 1)
    return np.bincount(bins.astype(np.int64), minlength=MARGIN_BINS)


def _log_student(deviations: Floats) -> Floats:
    return -(TAILS + 1) / 2 * np.log1p(deviations**2 / TAILS)


def _with_interval(mean: float, variance: float) -> Accuracy:
    """Take the interval from the beta distribution that has these moments."""
    size = max(mean * (1 - mean) / max(variance, 1e-12) - 1, 1)
    low, high = betaincinv(mean * size, (1 - mean) * size, [0.025, 0.975]).tolist()
    return Accuracy(mean, min(low, mean), max(high, mean))


class Gain(NamedTuple):
    """What doubling the labels is expected to add to the accuracy."""

    mean: float
    deviation: float
    changed: float

    def advice(self, labels: int) -> Literal["go_on", "stop", "unsure"]:
        if self.mean - CAUTION * self.deviation > WORTHWHILE:
            return "go_on"
        is_small = self.mean + CAUTION * self.deviation < WORTHWHILE
        return "stop" if is_small and labels >= FEWEST_LABELS else "unsure"

    @property
    def answers_to_settle(self) -> int:
        """How many more known rows would give advice, if they left the mean where it is."""
        wanted = max(abs(self.mean - WORTHWHILE), 1e-6) / CAUTION
        return max(0, ceil(self.changed * FADING**2 * (wanted**-2 - self.deviation**-2)))


def gain(evidence: Evidence) -> Gain:
    """Update a normal prior on the last doubling's gain with the two models' paired results."""
    (now, truth), (before, _) = map(evidence.tested, evidence.pairs)
    won = np.count_nonzero(now.classes == truth) - np.count_nonzero(before.classes == truth)
    changed = evidence.changed
    # A row's result is 1, 0 or -1, and its variance is about the share that is not 0.
    prior_precision = (GAIN_SPREAD * changed) ** -2
    precision = prior_precision + len(truth) / changed
    mean = (prior_precision * GAIN_SHARE * changed + int(won) / changed) / precision
    return Gain(FADING * mean, FADING / sqrt(precision), changed)
