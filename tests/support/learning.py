"""Small synthetic datasets for the learners."""

import numpy as np
import pyarrow as pa

from askance.learning import Features, Labels, Scoring
from askance.schemas.datasets import Column

UNSCORED = Scoring(np.empty(0, np.int64), np.empty(0, np.int64))


def features_of(kinds, **values):
    """Build features from columns, given their types by name."""
    columns = [Column(name=name, type=kinds[name]) for name in values]
    return Features.build(pa.table(values), columns)


def numeric(matrix):
    values = {f"x{index}": column for index, column in enumerate(np.transpose(matrix))}
    return features_of(dict.fromkeys(values, "numeric"), **values)


def blobs(rows=120, width=4, classes=3, gap=5.0, seed=0):
    """Give features and truth; row i is of class i % classes."""
    random = np.random.default_rng(seed)
    truth = np.arange(rows) % classes
    centres = random.normal(size=(classes, width)) * gap
    return numeric(centres[truth] + random.normal(size=(rows, width))), truth


def labelled(truth, rows, weights=None):
    rows = np.sort(np.array(list(rows), np.int64))
    return Labels(rows, truth[rows], np.ones(len(rows)) if weights is None else weights)


def all_rows(truth):
    return Scoring(np.arange(len(truth)), truth)


def pool(features, labels):
    return ~np.isin(np.arange(len(features)), labels.rows)
