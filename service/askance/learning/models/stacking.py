"""How much to trust another model's suggestion, and how much our own model (Wolpert 1992).

A conditional logit model scores each class of a row by our log-probability, by whether it is the
suggested class and with what confidence, and by what that suggestion has turned out to mean. Its
Gaussian prior takes suggestions at a little under their word, which is all there is with no labels.
"""

from dataclasses import dataclass

import numpy as np

from askance.learning.models.classifiers import softmax
from askance.learning.priors import Suggestions
from askance.learning.types import Floats, Labels, Probabilities

USUAL_CONFIDENCE = 0.8
SLOPE = 0.7
"""With no labels, a suggestion's log-odds are this times those that it states."""
BEND = 0.9
"""Above this confidence the slope may differ: language models mean more by their highest ones."""
SPREADS = np.array([0.3, 1.5, 0.5, 0.7])
"""The prior's standard deviations for the weights of the `_terms`."""
CLASS_SPREAD, CONFUSION_SPREAD = 0.3, 0.5
FOLDS = 3
BENEFIT_OF_DOUBT = 2.0
"""The log of the prior odds that suggestions are of some use."""


@dataclass(frozen=True)
class Stack:
    weights: Floats
    """One for each of the `_terms`."""
    confusions: Floats
    """(suggested class, class): added to the scores."""
    doubt: float
    """The share of our own probabilities that is spread evenly, since a class may be unseen."""

    def combine(self, own: Probabilities, suggested: Suggestions) -> Probabilities:
        """Give (rows, classes) for rows that all have a suggestion."""
        scores = _terms(own, suggested, self.doubt) @ self.weights
        return softmax(scores + self.confusions[suggested.classes]).astype(np.float64)


def _terms(own: Probabilities, suggested: Suggestions, doubt: float) -> Floats:
    """Give (rows, classes, 4): our log-probability, the suggestion, and its confidence."""
    classes = own.shape[1]
    stated = np.nan_to_num(suggested.confidences, nan=USUAL_CONFIDENCE)
    odds = _log_odds(stated.clip(1.1 / classes, 0.98))[:, None]
    sureness = odds - _log_odds(USUAL_CONFIDENCE), np.maximum(odds - _log_odds(BEND), 0)
    marks = suggested.classes[:, None] == np.arange(classes)
    ours = np.log((1 - doubt) * own + doubt / classes)
    return np.stack([ours, marks, *(marks * each for each in sureness)], axis=-1)


def _log_odds(chance: Floats | float) -> Floats:
    return np.log(np.divide(chance, np.subtract(1, chance)))


def stack(own: Probabilities, suggested: Suggestions, labels: Labels, trained: int) -> Stack:
    """Fit on labelled rows. `own` is out of fold, from models of about `trained` labels.

    Suggestions are left out if, cross-validated, they make the labels less likely.
    """
    whole = _fitted(own, suggested, labels, trained)
    alone = Stack(np.eye(len(SPREADS))[0], np.zeros_like(whole.confusions), whole.doubt)
    folds, gain = np.arange(len(labels)) % FOLDS, 0.0
    for fold in np.unique(folds):
        rest, held = folds != fold, folds == fold
        partial = _fitted(own[rest], suggested[rest], labels[rest], trained)
        ratios = partial.combine(own[held], suggested[held]) / alone.combine(
            own[held], suggested[held]
        )
        gain += labels.weights[held] @ np.log(ratios[np.arange(len(ratios)), labels.classes[held]])
    return whole if gain > -BENEFIT_OF_DOUBT else alone


def _fitted(own: Probabilities, suggested: Suggestions, labels: Labels, trained: int) -> Stack:
    from scipy.optimize import Bounds, minimize

    classes = own.shape[1]
    doubt = 0.02 + 0.98 * classes / (trained + classes)
    mark = np.log(classes - 1) + SLOPE * _log_odds(USUAL_CONFIDENCE)
    means = np.array([0.6 * trained / (trained + 10 * classes), mark, SLOPE, 0])
    terms, truth = _terms(own, suggested, doubt), np.eye(classes)[labels.classes]

    def unpacked(deviations: Floats) -> Stack:
        weights, by_class, cells = np.split(deviations, [len(means), len(means) + classes])
        confusions = CLASS_SPREAD * by_class + CONFUSION_SPREAD * cells.reshape(classes, classes)
        return Stack(means + weights * SPREADS, confusions, doubt)

    def loss(deviations: Floats) -> tuple[float, Floats]:
        """The negative log-posterior and its gradient, in the prior's standard deviations."""
        trial = unpacked(deviations)
        chances = softmax(terms @ trial.weights + trial.confusions[suggested.classes])
        errors = (chances - truth) * labels.weights[:, None]
        cells = np.zeros((classes, classes))
        np.add.at(cells, suggested.classes, errors)
        slopes = (
            np.einsum("rc,rct->t", errors, terms) * SPREADS,
            CLASS_SPREAD * errors.sum(axis=0),
            CONFUSION_SPREAD * cells.ravel(),
        )
        fit = labels.weights @ np.log((chances * truth).sum(axis=1) + 1e-300)
        return float(deviations @ deviations / 2 - fit), deviations + np.concatenate(slopes)

    start = np.zeros(len(means) + classes + classes**2)
    if not len(labels):
        return unpacked(start)
    # Out of fold, a model of few labels is often worse than chance. That must not reverse it.
    lowest = np.full(len(start), -np.inf)
    lowest[0] = -means[0] / SPREADS[0]
    return unpacked(minimize(loss, start, jac=True, bounds=Bounds(lowest), tol=1e-6).x)
