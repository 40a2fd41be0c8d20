"""The ways of answering that the guard can tell apart, and how likely each makes an answer.

A habit is a mixture of seven moves: give the true class, slip to another one, go one class more
severe, follow the suggestion, pick at random, give anything but the suggestion, or repeat the last
answer.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askance.schemas.guard import Diagnosis

Floats = NDArray[np.floating[Any]]
MOVES = 7
USUAL_TOLERANCE = 0.2
"""With no tolerance set: how often a sound annotator may take a wrong suggestion, or fall short of
the control."""
TRUE, FOLLOW = 0, 3


@dataclass(frozen=True)
class Habit:
    """One way of answering. The shares say how often each move replaces their own judgement."""

    diagnosis: Diagnosis | None
    """None for a habit within the tolerance."""
    at_start: float
    """Its weight among newcomers."""
    later: float
    """Its weight among the habits that people fall into."""
    error: float = 0.03
    severe: float = 0
    follow: float = 0
    random: float = 0
    reject: float = 0
    repeat: float = 0
    harmful: bool = True
    """Whether its labels cost a model more than an honest person's slips do."""

    def moves(self) -> list[float]:
        """Give the chance of each move, in the order of `move_chances`."""
        own = 1 - self.severe - self.follow - self.random - self.reject - self.repeat
        judged = [own * (1 - self.error), own * self.error]
        return [*judged, self.severe, self.follow, self.random, self.reject, self.repeat]

    def unaided(self) -> "Habit":
        """Give the same habit with no suggestion on screen. A guesser goes on guessing."""
        guessing = self.random + self.follow if self.random else 0
        return replace(self, follow=0, reject=0, random=guessing)


def habits(fixed_tolerance: float | None) -> list[Habit]:
    """List the habits, with those near the tolerance scaled to it."""
    tolerance = fixed_tolerance or USUAL_TOLERANCE
    # Against a fixed bar, giving one class is plain error. Otherwise it needs checks of its own.
    one_class = [] if fixed_tolerance else [Habit("answers_at_random", 0.02, 0.05, repeat=0.95)]

    def beyond(share: float) -> float:
        return tolerance + (1 - tolerance) * share

    def honest(weight: float, error: float, follow: float) -> Habit:
        return Habit(None, weight, 0, error * tolerance, follow=follow * tolerance, harmful=False)

    return [
        honest(0.30, error=0.05, follow=0.02),
        honest(0.27, error=0.45, follow=0.05),
        honest(0.07, error=0.85, follow=0.1),
        honest(0.04, error=0.25, follow=0.6),
        Habit("inaccurate", 0.02, 0.01, error=beyond(0.06), harmful=False),
        Habit("inaccurate", 0.04, 0.02, error=beyond(0.16), harmful=False),
        Habit("inaccurate", 0.11, 0.06, error=beyond(0.4)),
        Habit("inaccurate", 0.01, 0.02, error=0.95),
        Habit("follows_suggestions", 0.04, 0.42, follow=0.98),
        Habit("follows_suggestions", 0.02, 0.06, error=0.08, follow=beyond(0.45)),
        Habit("follows_suggestions", 0.01, 0.01, error=0.08, follow=beyond(0.15)),
        Habit("follows_suggestions", 0.025, 0.01, error=beyond(0.35), follow=0.5),
        Habit("answers_at_random", 0.04, 0.22, random=0.98),
        Habit("answers_at_random", 0.005, 0.25, follow=0.49, random=0.49),
        Habit("rejects_suggestions", 0.01, 0.03, reject=0.95),
        Habit("leans_severe", 0.05, 0.05, severe=beyond(0.375)),
        Habit("leans_severe", 0.01, 0.02, severe=0.95),
        *one_class,
    ]


def move_chances(
    label: int,
    suggestion: int | None,
    classes: int,
    belief: tuple[float, float, float],
    previous: int | None,
) -> list[float]:
    """Give the chance that each move ends in `label`.

    `belief` holds the chances that the truth is `label`, the class below it, and the suggestion.
    """
    here, below, suggested = belief
    others = max(classes - 1, 1)
    agreed = label == suggestion
    return [
        here,
        (1 - here) / others,
        below + (here if label == classes - 1 else 0),
        float(agreed),
        1 / classes,
        0 if agreed else here + suggested / others,
        1 / classes if previous is None else float(label == previous),
    ]


def chances_given(
    truth: int,
    label: int,
    suggestion: int | None,
    classes: int,
    previous: int | None,
    firmness: float = 1,
) -> list[float]:
    """Give `move_chances` for a row whose class a sound annotator gives with chance `firmness`."""
    other = (1 - firmness) / max(classes - 1, 1)
    here, below, suggested = (
        0 if each is None or each < 0 else firmness if each == truth else other
        for each in (label, label - 1, suggestion)
    )
    return move_chances(label, suggestion, classes, (here, below, suggested), previous)
