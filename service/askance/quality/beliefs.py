"""Each source's reliability and each row's likeliest label, from all the votes at once.

This is Dawid and Skene's (1979) model with three changes that suit few votes. A source's confusion
matrix is shrunk towards "knows the class with some skill, or else guesses". A vote is scored
against the row's belief without it. And a model's out-of-fold opinion is the row's prior, raised
to the power that explains the votes best.

Sources are taken to err independently. People share mistakes, so the chances come out too high:
they rank rows well, and measure nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from askance.learning.types import Floats, Integers

Opinions = Mapping[int, Sequence[tuple[int, float]]]
"""By row: a model's few likeliest classes, with their probabilities."""

OTHER = -1
"""Stands for all the classes that nobody proposed for a row."""
MOST_CANDIDATES = 12
SKILLS = np.linspace(0.02, 0.98, 13)
USUAL_PRIOR = 1.0, 0.3
"""A source's prior is as if it had known so many rows, and guessed at so many."""
POWERS = np.array([0, 0.25, 0.5, 0.75, 1, 1.5, 2])
MIX_PRIOR, CONFUSION_PRIOR = 5, 10
"""In votes: how firmly a source's own mix of classes, and its own confusions, are shrunk."""
SKILL_ROUNDS, CONFUSION_ROUNDS = 4, 8


class Votes(NamedTuple):
    """Arrays (votes,) of numbers from 0. A source has at most one vote on a row."""

    rows: Integers
    sources: Integers
    labels: Integers


@dataclass(frozen=True)
class Beliefs:
    candidates: Integers
    """(rows, width): the classes that were proposed for each row, then `OTHER`."""
    chances: Floats
    """(rows, width)"""
    without_vote: Floats
    """(votes, width): the chances for each vote's row, had that vote not been given."""
    skills: Floats
    """(sources,): from 0 for guessing to 1 for always right."""

    def likeliest(self, chances: Floats, rows: Integers | slice) -> tuple[Integers, Floats]:
        """Give the best proposed class for some rows' `chances`, and its chance."""
        candidates = self.candidates[rows]
        best = np.where(candidates == OTHER, -1, chances).argmax(axis=1)
        each = np.arange(len(best))
        return candidates[each, best], chances[each, best]

    def chance_of(self, rows: Integers, labels: Integers) -> Floats:
        chances: Floats = (self.chances[rows] * (self.candidates[rows] == labels[:, None])).sum(1)
        return chances


def weigh(
    votes: Votes,
    rows: int,
    classes: int,
    opinions: Opinions,
    priors: Mapping[int, tuple[float, float]],
) -> Beliefs:
    """Fit by expectation-maximisation. `priors` has those of sources that are not usual."""
    sources = max([int(votes.sources.max(initial=0)), *priors]) + 1
    shares = (np.bincount(votes.labels, minlength=classes) + 1) / (len(votes.labels) + classes)
    candidates, priors_given = _candidates(votes, rows, classes, opinions)
    row_priors = priors_given(shares)
    proposed = candidates[votes.rows] == votes.labels[:, None]
    guesses = own_mix(votes, shares, votes.labels)
    known, guessed = np.array([priors.get(each, USUAL_PRIOR) for each in range(sources)]).T
    skill_priors = np.outer(known, np.log(SKILLS)) + np.outer(guessed, np.log(1 - SKILLS))
    confusions = Confusions(votes, candidates, classes)

    def by_skill(skills: Floats) -> Floats:
        skill = skills[votes.sources, None]
        likelihoods: Floats = skill * proposed + (1 - skill) * guesses[:, None]
        return likelihoods

    skills = _normalised(skill_priors) @ SKILLS
    likelihoods = by_skill(skills)
    for turn in range(SKILL_ROUNDS + CONFUSION_ROUNDS):
        chances = _posterior(_sums(votes.rows, np.log(likelihoods), rows), row_priors)
        without = chances[votes.rows] / likelihoods
        without /= without.sum(axis=1, keepdims=True)
        lifts = (without * proposed).sum(axis=1) / guesses
        evidence = _sums(votes.sources, np.log1p(np.outer(lifts - 1, SKILLS)), sources)
        skills = _normalised(skill_priors + evidence) @ SKILLS
        likelihoods = by_skill(skills)
        if turn < SKILL_ROUNDS:  # Guesses make rare classes look commoner than they are.
            sizes = np.bincount(candidates.ravel() + 1, chances.ravel(), classes + 1)[1:] + 1
            row_priors = priors_given(sizes / sizes.sum())
        else:
            likelihoods = confusions.shrunk_to(likelihoods, chances[votes.rows])
    return Beliefs(candidates, chances, without, skills)


def own_mix(votes: Votes, shares: Floats, labels: Integers) -> Floats:
    """Give each vote's chance of being one of `labels` by guessing: as its source's others go."""
    given = np.sort(votes.sources * len(shares) + votes.labels)
    asked = votes.sources * len(shares) + labels
    same = np.searchsorted(given, asked, "right") - np.searchsorted(given, asked)
    others = np.bincount(votes.sources)[votes.sources] - 1
    mix: Floats = (same - (labels == votes.labels) + MIX_PRIOR * shares[labels]) / (
        others + MIX_PRIOR
    )
    return mix


class Confusions:
    """The cells of the sources' confusion matrices that some vote could fall in."""

    def __init__(self, votes: Votes, candidates: Integers, classes: int) -> None:
        truths = votes.sources[:, None] * (classes + 1) + candidates[votes.rows] + 1
        self._truths = np.unique(truths, return_inverse=True)[1].reshape(truths.shape)
        cells = self._truths * classes + votes.labels[:, None]
        self._cells = np.unique(cells, return_inverse=True)[1].reshape(truths.shape)
        self._is_class = candidates[votes.rows] != OTHER

    def shrunk_to(self, likelihoods: Floats, chances: Floats) -> Floats:
        """Give each vote's chance under each candidate, going by its source's other votes."""
        same, every = (
            np.bincount(keys.ravel(), chances.ravel())[keys] - chances
            for keys in (self._cells, self._truths)
        )
        counted = (same + CONFUSION_PRIOR * likelihoods) / (every + CONFUSION_PRIOR)
        return np.where(self._is_class, counted, likelihoods)


def _candidates(
    votes: Votes, rows: int, classes: int, opinions: Opinions
) -> tuple[Integers, Callable[[Floats], Floats]]:
    """Give (rows, width) candidates, and a function from class shares to their priors."""
    stated = [(row, code, chance) for row, pairs in opinions.items() for code, chance in pairs]
    rows_of, codes, chances = np.array(stated).reshape(-1, 3).T
    stated_rows = rows_of.astype(np.int64)
    every = np.concatenate([votes.rows * classes + votes.labels, rows_of * classes + codes])
    keys, at, counts = np.unique(every.astype(np.int64), return_inverse=True, return_counts=True)
    row, code = np.divmod(keys, classes)
    # The model leaves an even share of the rest to each class that it does not name.
    unnamed = np.maximum(classes - np.bincount(stated_rows, minlength=rows), 1)
    rest = np.maximum(1 - np.bincount(stated_rows, chances, rows), 0) / unnamed
    model = rest[row]
    model[at[len(votes.rows) :]] = chances
    order = np.lexsort((-counts, row))
    place = np.empty_like(order)
    place[order] = np.arange(len(order)) - np.searchsorted(row, row[order])
    kept = place < MOST_CANDIDATES
    shape = rows, int(place[kept].max(initial=0)) + 2
    candidates, sizes = np.full(shape, OTHER), np.zeros(shape)
    opinion = np.tile(rest[:, None], shape[1])
    cells = row[kept], place[kept]
    candidates[cells], sizes[cells] = code[kept], 1
    opinion[cells] = model[kept]
    sizes[:, -1] = classes - sizes.sum(axis=1)
    has_opinion = np.bincount(stated_rows, minlength=rows)[:, None] > 0
    powers = POWERS[: None if opinions else 1, None, None] * has_opinion
    by_model = sizes * (opinion + 0.02 / classes) ** powers

    def priors_given(shares: Floats) -> Floats:
        """Give (powers, rows, width)."""
        base = shares[candidates] * (candidates != OTHER)
        base[:, -1] = np.maximum(1 - base.sum(axis=1), 0) / np.maximum(sizes[:, -1], 1)
        priors: Floats = by_model * base ** np.maximum(1 - powers, 0)
        priors /= priors.sum(axis=2, keepdims=True)
        return priors

    return candidates, priors_given


def _posterior(log_likelihoods: Floats, row_priors: Floats) -> Floats:
    """Use the power of the model's opinion that explains the votes best, leaning to 1."""
    likelihoods = np.exp(log_likelihoods - log_likelihoods.max(axis=1, keepdims=True)) + 1e-200
    evidence = np.einsum("prc,rc->pr", row_priors, likelihoods)
    best = (np.log(evidence).sum(axis=1) - 2 * (POWERS[: len(evidence)] - 1) ** 2).argmax()
    chances: Floats = row_priors[best] * likelihoods / evidence[best, :, None]
    return chances


def _sums(groups: Integers, values: Floats, count: int) -> Floats:
    return np.column_stack([np.bincount(groups, column, count) for column in values.T])


def _normalised(logs: Floats) -> Floats:
    shares: Floats = np.exp(logs - logs.max(axis=1, keepdims=True))
    shares /= shares.sum(axis=1, keepdims=True)
    return shares
