"""Ranking a file's labels by how likely each is to be wrong."""

from collections.abc import Callable, Iterator

import numpy as np

from askance.learning.matrices import chunks
from askance.learning.out_of_fold import OutOfFold
from askance.learning.types import Floats, Integers, Labels, Probabilities

DOUBTFUL = 0.5
"""An unread label is left out of training if it has under this part of the top probability."""
PRIOR_MISTAKES = 3
"""How firmly each pair of classes is taken to be confused as often as any other (a gamma prior)."""
LEAST_CHANCE = 0.002


def odds_of_mistakes(
    filed: Labels,
    training: Labels,
    read: Integers,
    first: OutOfFold,
    refit: Callable[[Labels], OutOfFold],
) -> Floats:
    """Give the odds that each `filed` label is wrong. They rank labels, and measure nothing.

    `training` has the labels as corrected so far, and `read` the rows that somebody has seen to.
    As in confident learning (Northcutt, Jiang and Chuang 2021), the models are fitted again without
    the labels that the `first` ones doubt. The two are averaged, and the corrections so far show
    which classes get confused.
    """
    kept = np.isin(training.rows, read)
    for run, chances in _in_runs(first, training.rows):
        own = chances[np.arange(len(chances)), training.classes[run]]
        kept[run] |= own >= DOUBTFUL * chances.max(axis=1)
    cleaned, odds = refit(training[kept]), np.empty(len(filed))
    rates = _confusion_rates(filed, training, first.classes)
    for run, second in _in_runs(cleaned, filed.rows):
        chances = (second + first.probabilities(filed.rows[run])) / 2 + LEAST_CHANCE
        given = filed.classes[run]
        odds[run] = (chances * rates[given]).sum(axis=1) / chances[np.arange(len(given)), given]
    return odds


def _in_runs(models: OutOfFold, rows: Integers) -> Iterator[tuple[slice, Probabilities]]:
    return ((run, models.probabilities(rows[run])) for run in chunks(len(rows), models.classes))


def _confusion_rates(filed: Labels, training: Labels, classes: int) -> Floats:
    """Give (filed class, true class): how often the one stands for the other, beside the mean."""
    _, was, now = np.intersect1d(filed.rows, training.rows, True, return_indices=True)
    counts, differs = np.zeros((classes, classes)), 1 - np.eye(classes)
    np.add.at(counts, (filed.classes[was], training.classes[now]), 1)
    sizes = differs * np.bincount(training.classes, minlength=classes)
    expected = sizes * (differs * counts).sum() / max(sizes.sum(), 1)
    rates: Floats = differs * (counts + PRIOR_MISTAKES) / (expected + PRIOR_MISTAKES)
    return rates
