"""The default model: several families, each weighted by how it does on labels it has not seen."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from askance.learning.features import Features
from askance.learning.models.classifiers import Classifier, Examples, model_type, softmax
from askance.learning.models.discriminant import Discriminant, Kernel
from askance.learning.models.forest import TREE_CELLS, Forest, grow
from askance.learning.models.logistic import Linear, logistic
from askance.learning.models.neighbourhoods import (
    Neighbourhoods,
    landmarks_of,
    neighbourhoods,
    shifted,
)
from askance.learning.types import Floats, Matrix
from askance.learning.view import DenseView, view_of

FOLDS = 8
JUDGED = 300
"""A family is refitted on as many folds as it takes to hold out this many labels."""
EXAMPLE_CELLS = 20_000_000
"""Past this many labels x classes (or x columns), a seeded sample of the labels is used."""
NEGLIGIBLE = 0.03
"""A part with less than this share of the best one's weight is dropped."""
SHARPNESS = (0.25, 0.5, 1.0, 1.5, 2.25)
"""The factors (inverse temperatures) that a family's logits may be scaled by."""
SHARPNESS_PENALTY = 4.0
"""A factor of 2 or 1/2 is taken only if it lowers the summed Brier score by this much."""
Smooth = Linear | Kernel | Neighbourhoods


@dataclass(frozen=True)
class Component:
    classifier: Classifier
    columns: int | None
    """How many leading columns of the view it reads; None for the features themselves."""

    def predict(self, matrix: Matrix, viewed: Floats) -> Floats:
        return self.classifier.predict(
            matrix if self.columns is None else viewed[:, : self.columns]
        )


@dataclass(frozen=True)
class Blend:
    view: DenseView
    parts: list[Component]
    weights: list[float]
    seen: int

    @property
    def nbytes(self) -> int:
        return sum(part.classifier.nbytes for part in self.parts)

    def predict(self, matrix: Matrix) -> Floats:
        viewed = self.view.apply(matrix)
        shares = np.array([part.predict(matrix, viewed) for part in self.parts])
        blended: Floats = np.einsum("p,prc->rc", self.weights, shares)
        return blended


Trial = tuple[Component, float]
"""A fitted part, and its mean Brier score on held-out labels."""


def auto(examples: Examples, features: Features, random: np.random.Generator) -> Blend:
    view = features.derive_once(view_of)
    most = EXAMPLE_CELLS // max(examples.seen, view.plain_width)
    # Row i is then in fold i % FOLDS, and any leading run of rows is a random sample.
    examples = examples[random.permutation(len(examples))[:most]]
    viewed = examples.on(view.apply(examples.matrix))
    trials = _discriminant_trials(viewed)
    if view.basis is not None:
        trials.append(_logistic_trial(examples, features, random))
    if features.layout.embeddings:
        trials.append(_neighbourhood_trial(viewed, features.derive_once(landmarks_of)))
    if view.plain_width:
        plain = viewed.on(viewed.matrix[:, : view.plain_width])
        trials += [_tree_trial(plain, extra, random) for extra in (True, False)]
    return _blend(view, trials, len(examples), examples.seen)


def _blend(view: DenseView, trials: list[Trial], labels: int, seen: int) -> Blend:
    """Weigh parts exponentially by their losses: evenly at first, more sharply with evidence."""
    losses = np.array([loss for _, loss in trials])
    weights = np.exp(-0.15 * labels / (1 + labels / 400) * (losses - losses.min()))
    kept = np.flatnonzero(weights > NEGLIGIBLE)
    weights = weights[kept] / weights[kept].sum()
    return Blend(view, [trials[index][0] for index in kept], weights.tolist(), seen)


def _folds(examples: Examples) -> tuple[list[Examples], list[Examples]]:
    """Give training sets and their held-out sets. With few labels, folds go in pairs."""
    step = 2 if len(examples) < 2 * JUDGED else 1
    groups = np.arange(len(examples)) % FOLDS // step
    count = min(int(groups.max()) + 1, -(-JUDGED * FOLDS // step // len(examples)))
    if not groups.any():
        return [examples], [examples]
    masks = [groups == group for group in range(count)]
    return [examples[~mask] for mask in masks], [examples[mask] for mask in masks]


def _brier(shares: Floats, held_out: Examples) -> Floats:
    errors: Floats = np.square(shares - held_out.indicators()).sum(axis=1)
    return errors


def _mean(errors: list[Floats], held_out: list[Examples]) -> float:
    weights = np.concatenate([each.weights for each in held_out])
    return float(np.concatenate(errors) @ weights / weights.sum())


def _smooth_trial(
    whole: Smooth, partial: list[Smooth], held_out: list[Examples], columns: int | None
) -> Trial:
    """Judge a family by its fits on the folds, at the sharpness that suits those best."""
    logits = [
        classifier.logits(rows.matrix) for classifier, rows in zip(partial, held_out, strict=True)
    ]
    pairs = list(zip(logits, held_out, strict=True))
    losses = np.array(
        [
            _mean([_brier(softmax(each * factor), rows) for each, rows in pairs], held_out)
            for factor in SHARPNESS
        ]
    )
    losses += SHARPNESS_PENALTY * np.log2(SHARPNESS) ** 2 / sum(map(len, held_out))
    return Component(whole.sharpened(SHARPNESS[losses.argmin()]), columns), float(losses.min())


def _discriminant_trials(examples: Examples) -> list[Trial]:
    training, held_out = _folds(examples)
    whole, partial = Discriminant(examples), [Discriminant(rows) for rows in training]
    width = examples.matrix.shape[1]
    return [
        _smooth_trial(whole.linear(), [each.linear() for each in partial], held_out, width),
        _smooth_trial(whole.kernel(), [each.kernel() for each in partial], held_out, width),
    ]


def _logistic_trial(examples: Examples, features: Features, random: np.random.Generator) -> Trial:
    training, held_out = _folds(examples)
    whole, *partial = (logistic(rows, features, random) for rows in (examples, *training))
    return _smooth_trial(whole, [*partial], held_out, None)


def _neighbourhood_trial(examples: Examples, landmarks: Floats) -> Trial:
    examples = examples.on(shifted(examples.matrix, landmarks))
    training, held_out = _folds(examples)
    partial: list[Smooth] = [neighbourhoods(rows, None) for rows in training]
    whole = neighbourhoods(examples, landmarks)
    return _smooth_trial(whole, partial, held_out, examples.matrix.shape[1])


def _tree_trial(examples: Examples, extra: bool, random: np.random.Generator) -> Trial:
    """Grow trees that each leave out one fold, so the same trees predict and are judged."""
    width, count = examples.matrix.shape[1], len(examples)
    rows = min(20_000 if extra else 2_000, TREE_CELLS // examples.seen)
    each = int(np.clip((24_000 if extra else 6_000) // count, 2, 6 if extra else 3))
    # An unpruned tree fits every row in its bag, so a weight sets the chance of being in the bag.
    chances = examples.weights / examples.weights.max() * min(1, rows / count)
    folds = np.arange(count) % FOLDS
    bags = ((random.random(count) < chances) & (folds != n % FOLDS) for n in range(each * FOLDS))
    filled = (bag if bag.any() else np.ones(count) for bag in bags)
    columns = min((width + 1) // 2, max(12, 2 * isqrt(width)))
    forest = grow(examples, filled, columns, extra, int(random.integers(2**32)))
    held_out = [examples[fold : 8 * JUDGED : FOLDS] for fold in range(min(FOLDS, count))]
    errors = [_tree_errors(Forest(forest.trees[n::FOLDS]), rows) for n, rows in enumerate(held_out)]
    return Component(forest, width), _mean(errors, held_out)


def _tree_errors(few: Forest, held_out: Examples) -> Floats:
    """Estimate a large forest's Brier scores from a few trees, less their sampling variance."""
    shares = few.predict(held_out.matrix)
    noise: Floats = (shares * (1 - shares)).sum(axis=1) / (len(few.trees) - 1)
    return _brier(shares, held_out) - noise


AUTO = model_type("Several kinds of model, each weighted by how it does on held-out labels.", auto)
