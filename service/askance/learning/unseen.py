"""What a model says of a sample of rows that it has not trained on."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from askance.learning.features import Features
from askance.learning.models import fit
from askance.learning.out_of_fold import FOLDS, scattered
from askance.learning.types import Floats, Integers, Labels, Recipe

LEFT_OUT = 0.05
"""There are as many folds as it takes for each to leave out at most this share of the labels."""
SMOOTHING = 0.01
"""Added to each probability, so that a model that gives 0 and 1 has a finite margin."""
RECORD = np.dtype([("row", "<i4"), ("label", "<i2"), ("margin", "<f4")])


@dataclass(frozen=True)
class Predictions:
    """Three arrays (n,), sorted by row."""

    rows: Integers
    classes: Integers
    margins: Floats
    """The log odds of the likeliest class against the next."""

    def __len__(self) -> int:
        return len(self.rows)

    def of(self, rows: Integers) -> "Predictions":
        """Keep those of the rows that have a prediction."""
        some = np.isin(self.rows, rows)
        return Predictions(self.rows[some], self.classes[some], self.margins[some])

    def to_bytes(self) -> bytes:
        return np.rec.fromarrays([self.rows, self.classes, self.margins], RECORD).tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Predictions":
        records = np.frombuffer(data, RECORD)
        return cls(records["row"], records["label"], records["margin"])


def predict_unseen(
    recipe: Recipe, features: Features, labels: Labels, sample: Integers, groups: Integers
) -> Predictions:
    """Predict sorted rows out of fold. The folds are of the sample alone; other labels all train.

    `groups` has a number for each of the dataset's rows. Rows that share one share a fold.
    """
    in_sample = np.isin(groups[labels.rows], groups[sample])
    count = min(FOLDS, max(1, ceil(in_sample.sum() / max(LEFT_OUT * len(labels), 1))))

    def folds_of(rows: Integers) -> Integers:
        return (scattered(groups[rows]) >> 12) % count

    classes, margins = np.zeros(len(sample), np.int16), np.zeros(len(sample), np.float32)
    folds, left_out = folds_of(sample), np.where(in_sample, folds_of(labels.rows), -1)
    for fold in np.unique(folds).tolist():
        model = fit(recipe, features, labels[left_out != fold])
        chances = model.row_probabilities(features, sample[folds == fold])
        second, first = np.sort(np.pad(chances, [(0, 0), (1, 0)]))[:, -2:].T + SMOOTHING
        classes[folds == fold], margins[folds == fold] = (
            model.decide(chances),
            np.log(first / second),
        )
    return Predictions(sample, classes, margins)


def half_of(labels: Labels) -> Labels:
    """Give about half of the labels, the same ones each time."""
    return labels[scattered(labels.rows) >> 8 & 1 == 0]


def spread_sample(rows: Integers, count: int) -> Integers:
    """Give at most `count` of the rows, sorted. As rows are added, no older one joins them."""
    if len(rows) > count:
        rows = rows[np.argpartition(scattered(rows), count)[:count]]
    return np.sort(rows)
