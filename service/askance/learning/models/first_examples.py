"""Class names and definitions as examples, where a text model has embedded them and the rows."""

from typing import NamedTuple

import numpy as np

from askance.learning.encoders.cells import VECTOR_LENGTH
from askance.learning.features import Features
from askance.learning.matrices import dense, evenly, unit_rows
from askance.learning.priors import Descriptions
from askance.learning.types import Floats, Integers, Labels, Recipe

SAMPLE = 10_000
RELEVANT = 2.5
"""Rows must vary along the differences between the names this many times as much as along a random
direction. Names that have nothing to do with the rows come out between 1 and 2."""
ROUNDS = 3
PRESUMED_SKILL, PRESUMED_LABELS = 0.6, 2
LEAST_SKILL, FULL_SKILL = 0.15, 0.5
"""Between these the examples' weight rises from 0 to 1."""


class FirstExamples(NamedTuple):
    matrix: Floats
    classes: Integers
    weights: Floats


def first_examples(recipe: Recipe, features: Features, labels: Labels) -> FirstExamples | None:
    """None if the names have nothing to do with the rows, or the labels contradict them."""
    columns = set(recipe.priors.text_columns).intersection(features.embedded)
    if not columns or (names := recipe.priors.descriptions) is None:
        return None
    sample = features.matrix[evenly(features.fitted_rows, SAMPLE)]
    points = np.zeros((len(names.classes), sample.shape[1]), np.float32)
    start = features.layout.plain_width
    for encoder in features.layout.embeddings:
        block = slice(start, start := start + encoder.width)
        if encoder.name in columns:
            centred = (names.vectors - encoder.centre) * encoder.scale
            if _are_relevant(centred, rows := dense(sample[:, block])):
                points[:, block] = VECTOR_LENGTH * _settled(unit_rows(centred), rows)
    skill = _skill(points, names, features, labels) if points.any() else 0
    if skill <= LEAST_SKILL:
        return None
    weight = min(1, (skill - LEAST_SKILL) / (FULL_SKILL - LEAST_SKILL))
    return FirstExamples(points, names.classes, np.full(len(points), weight))


def _are_relevant(names: Floats, rows: Floats) -> bool:
    differences = unit_rows(names - names.mean(axis=0))
    return bool(np.median((rows @ differences.T).var(axis=0)) > RELEVANT * rows.var(axis=0).mean())


def _settled(names: Floats, rows: Floats) -> Floats:
    """Move each name half way to the rows that it is nearest to: k-means, tethered to the names."""
    points = names
    for _ in range(ROUNDS):
        sums = np.zeros_like(names)
        np.add.at(sums, (rows @ points.T).argmax(axis=1), rows)
        points = unit_rows(names + unit_rows(sums))
    return points


def _skill(points: Floats, names: Descriptions, features: Features, labels: Labels) -> float:
    """How much nearer labelled rows are to their own name than to others: 1 always, 0 by chance."""
    known = labels[np.isin(labels.classes, names.classes)]
    known = known[evenly(len(known), SAMPLE)]
    nearness = np.asarray(features.matrix[known.rows] @ points.T)
    own = nearness[known.classes[:, None] == names.classes]
    lead = np.sign(own[:, None] - nearness).sum(axis=1) / (len(points) - 1)
    presumed = PRESUMED_SKILL * PRESUMED_LABELS
    return float((known.weights @ lead + presumed) / (known.weights.sum() + PRESUMED_LABELS))
