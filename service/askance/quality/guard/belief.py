"""A running guess at an annotator's habit: the forward pass of a hidden Markov model.

The hidden state is a habit, paired with how far the model's probabilities can be trusted. Ordinary
answers cannot tell a poor annotator from a poor model, but checks can; once they have, a change in
ordinary answers shows within a few of them.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

import numpy as np

from askance.quality.guard.habits import (
    FOLLOW,
    MOVES,
    TRUE,
    Floats,
    chances_given,
    habits,
    move_chances,
)
from askance.quality.guard.observation import Observation
from askance.schemas.guard import Diagnosis

DIAGNOSES: tuple[Diagnosis, ...] = get_args(Diagnosis)
LAPSE = 0.007
"""The chance, at each answer, that a bias sets in."""
ERA = 300
ERAS = 8
"""`LAPSE` halves after `ERA` answers and at each doubling since, so trusted rows last."""
RECOVERY = 0.002
DRIFT = 0.015
"""The chance, at each answer, that the model's trustworthiness moves one level."""
BALK = np.array([0.02, 0.02, 0.02, 0.005, 1, 0.02, 0.02])
"""How readily each move disagrees and then names the suggested class."""

# The truth is taken to be a blend of the model's first choice, its probabilities, and any class.
TRUST = np.array(
    [[0.92, 0.07, 0.01], [0.55, 0.42, 0.03], [0.15, 0.78, 0.07], [0, 0.75, 0.25], [0, 0.4, 0.6]]
)
TRUST_AT_START = np.array([0.05, 0.2, 0.35, 0.3, 0.1])


class Chain:
    """The fixed tables of the model. States are laid out as (habit, trust level), flattened."""

    def __init__(self, tolerance: float | None) -> None:
        self.habits = habits(tolerance)
        self.aided = self._by_state([habit.moves() for habit in self.habits])
        self.unaided = self._by_state([habit.unaided().moves() for habit in self.habits])
        self.trust = np.tile(TRUST, (len(self.habits), 1))
        self.groups = self._by_state(
            [
                [*(each.diagnosis == name for name in DIAGNOSES), each.harmful]
                for each in self.habits
            ]
        )
        """Which diagnosis each state has, and in the last column whether it is harmful."""
        self.biased = self.groups[:, :-1].sum(axis=1)
        at_start = np.array([habit.at_start for habit in self.habits])
        self.start = np.kron(at_start / at_start.sum(), TRUST_AT_START)
        self._steps = [
            np.kron(self._habit_steps(at_start, LAPSE / 2**era), _trust_steps())
            for era in range(ERAS)
        ]
        self._blended = [
            np.einsum("sb,sm->sbm", self.trust, moves).reshape(-1, 3 * MOVES)
            for moves in (self.aided, self.unaided)
        ]

    @staticmethod
    def _by_state(by_habit: Sequence[Sequence[float]]) -> Floats:
        return np.repeat(np.array(by_habit, dtype=float), len(TRUST), axis=0)

    def _habit_steps(self, at_start: Floats, lapse: float) -> Floats:
        honest = np.array([habit.diagnosis is None for habit in self.habits])
        later = np.array([habit.later for habit in self.habits])
        steps: Floats = lapse * np.outer(np.where(honest, 1, 0.3), later / later.sum())
        steps += RECOVERY * at_start * honest / at_start[honest].sum()
        steps[np.diag_indices_from(steps)] += 1 - steps.sum(axis=1)
        return steps

    def step(self, answers: int) -> Floats:
        """Give the chances of moving between states, (from, to), after so many answers."""
        return self._steps[min((answers // ERA).bit_length(), ERAS - 1)]

    def moves(self, suggestion: int | None) -> Floats:
        """Give the chance of each move in each state, (states, moves)."""
        return self.unaided if suggestion is None else self.aided

    def likelihood(self, seen: Observation) -> Floats | None:
        """Give each state's chance of this answer, or None if nothing is known about the row."""
        if seen.truth is not None:
            given = (
                seen.truth,
                seen.label,
                seen.suggestion,
                seen.classes,
                seen.previous,
                seen.firmness,
            )
            chances = chances_given(*given)
            return self.moves(seen.suggestion) @ (BALK * chances if seen.balked else chances)
        if not seen.opinion:
            return None
        blend = np.array(_chances_by_source(seen))
        if seen.balked:
            blend *= np.tile(BALK, 3)
        likelihood: Floats = self._blended[seen.suggestion is None] @ blend
        return likelihood


def _trust_steps() -> Floats:
    steps: Floats = DRIFT * (np.eye(len(TRUST), k=1) + np.eye(len(TRUST), k=-1))
    steps += np.diag(1 - steps.sum(axis=1))
    return steps


def _chances_by_source(seen: Observation) -> list[float]:
    """Give the moves' chances if the truth follows each of the three parts of `TRUST`."""
    opinion, label, shown, classes = seen.opinion or {}, seen.label, seen.suggestion, seen.classes
    rest = max(1 - sum(opinion.values()), 0) / max(classes - len(opinion), 1)
    stated = (
        opinion.get(label, rest),
        opinion.get(label - 1, rest) if label else 0,
        0 if shown is None else opinion.get(shown, rest),
    )
    flat = 1 / classes
    return [
        *chances_given(next(iter(opinion)), label, shown, classes, seen.previous),
        *move_chances(label, shown, classes, stated, seen.previous),
        *move_chances(label, shown, classes, (flat, flat if label else 0, flat), seen.previous),
    ]


chain_for = lru_cache(maxsize=16)(Chain)


class Belief:
    """The chance of each state at an annotator's next answer."""

    def __init__(self, tolerance: float | None) -> None:
        self.chain = chain_for(tolerance)
        self._answers = 0
        self._hold(self.chain.start)

    def _hold(self, states: Floats) -> None:
        self.states = states
        sums: list[float] = (states @ self.chain.groups).tolist()
        self.diagnoses = sums[:-1]
        """The chance of each of `DIAGNOSES`."""
        self.harm = sums[-1]
        """The chance that their habit is a harmful one."""
        self.suspicion = sum(self.diagnoses)
        """The chance that their habit is beyond the tolerance."""

    def update(self, seen: Observation) -> None:
        likelihood = self.chain.likelihood(seen)
        if likelihood is None:
            return
        weighed = self.states * (likelihood + 1e-9)
        self._answers += 1
        self._hold(weighed @ self.chain.step(self._answers) / weighed.sum())

    def chance_of(self, diagnosis: Diagnosis) -> float:
        return self.diagnoses[DIAGNOSES.index(diagnosis)]

    def moves(self, suggestion: int | None, *, if_biased: bool = False) -> Floats:
        """Give the chance of each move at the next answer."""
        states = self.states * self.chain.biased / self.suspicion if if_biased else self.states
        return states @ self.chain.moves(suggestion)

    @property
    def following(self) -> float:
        """The chance that they will follow a suggestion whatever it is."""
        return float(self.states @ self.chain.aided[:, FOLLOW])

    @property
    def knowing(self) -> float:
        """The chance that their own judgement will give the true class despite a suggestion."""
        return float(self.states @ self.chain.aided[:, TRUE])

    def biased_at(self, history: Sequence[Observation]) -> Floats:
        """Give, with hindsight, the chance that each answer came from a habit past the tolerance.

        This is the forward-backward algorithm.
        """
        chain, step, ones = self.chain, self.chain.step(self._answers), np.ones_like(self.states)
        found = (chain.likelihood(seen) for seen in history)
        likelihoods = [ones if each is None else each + 1e-9 for each in found]
        forward, states = [], chain.start
        for likelihood in likelihoods:
            states = states * likelihood
            forward.append(states / states.sum())
            states = forward[-1] @ step
        biased, backward = np.empty(len(history)), ones
        for index in reversed(range(len(history))):
            both = forward[index] * backward
            biased[index] = both @ chain.biased / both.sum()
            backward = step @ (likelihoods[index] * backward)
            backward /= backward.sum()
        return biased
