"""Everything that the guard keeps about one annotator."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from askance.quality.guard.belief import DIAGNOSES, Belief
from askance.quality.guard.evidence import MISLEADING_SHARE, Evidence, allowed_agreement, stake
from askance.quality.guard.habits import USUAL_TOLERANCE, chances_given
from askance.quality.guard.observation import Draw, Observation
from askance.schemas.guard import Diagnosis, Strictness

HINDSIGHT = 2_000
"""How many answers back an onset is looked for."""
TELLING_BALKS = 3
"""Past this many, disagreeing and naming the suggestion is taken for a quirk of their client."""


@dataclass
class Tally:
    """How often something happened, out of how many chances."""

    hits: int = 0
    count: int = 0

    def add(self, hit: bool) -> None:
        self.hits += hit
        self.count += 1


class FollowingControl(NamedTuple):
    theirs: Tally
    usual: float
    only_misleading: bool


class Alarm(NamedTuple):
    """When an annotator was flagged and when the trouble likely began, in their own answers."""

    at: int
    onset: int


class Watch:
    """Folds one annotator's answers, in order, into evidence and a diagnosis."""

    def __init__(self, settings: Strictness, following_share: float = MISLEADING_SHARE) -> None:
        self.settings, self._following_share = settings, following_share
        self.answers = 0
        self.right = Tally()
        self.by_chance = self.expected = self.required = 0.0
        """How many of their checks a guesser, a sound annotator and one at the bar get right."""
        self.unset = 0
        """How many of their checks had no bar, or one that a guesser would clear."""
        self.misled = Tally()
        self.agreed = Tally()
        self.drawn = Tally()
        """Agreement with suggestions that were drawn by lot."""
        self.control: FollowingControl | None = None
        """In a log: their agreement with suggestions, beside that of a control."""
        self.outdoes_control = False
        self.is_in_order = True
        """False for imported labels, whose order means nothing."""
        self.trail: list[tuple[int, float]] = []
        """The answer count and the level of evidence, after each bet."""
        self.last_check = 0
        """Their answer count at their latest check."""
        self.alarm: Alarm | None = None
        """The latest alarm, which a restart does not erase."""
        self._fits: list[float] = []
        self._balks = 0
        self.previous: int | None = None
        self.restart()

    def restart(self) -> None:
        """Judge them afresh from here on. The counts and the trail are kept."""
        self._belief = Belief(self.settings.tolerance)
        self._unweighed: list[Observation] = []
        self.evidence = Evidence(self.settings.alpha, self._following_share)
        self.flagged = False
        self.history: deque[Observation] = deque(maxlen=HINDSIGHT)

    @property
    def tolerance(self) -> float:
        return self.settings.tolerance or USUAL_TOLERANCE

    @property
    def belief(self) -> Belief:
        """Brought up to date when it is read, so loading a session does not wait for it."""
        for seen in self._unweighed:
            self._belief.update(seen)
        self._unweighed.clear()
        return self._belief

    @property
    def due(self) -> bool:
        """Whether the evidence calls for an alarm that has not been raised."""
        return not self.flagged and self.evidence.level >= 1

    def due_despite(self, stakes: Sequence[float]) -> bool:
        """Whether it still would if these open bets were all lost."""
        return self.due and self.evidence.level_after_losing(stakes) >= 1

    def flag(self, alarm: Alarm) -> None:
        self.alarm, self.flagged = alarm, True
        self._fits = self.belief.diagnoses
        self.outdoes_control = self.control is not None and self.evidence.is_mostly_following

    def observe(self, seen: Observation, staked: float | None = None) -> None:
        """Take their next answer, and the stake on it if one was recorded.

        A row's truth is to be given only the first time they meet it.
        """
        self.answers += 1
        self._balks += seen.balked
        if seen.balked and self._balks > TELLING_BALKS:
            seen = seen._replace(balked=False)
        if seen.suggestion is not None:
            self.agreed.add(seen.agreed)
        if seen.truth is not None:
            self._settle_check(seen, self.stake_on(seen) if staked is None else staked)
        seen, self.previous = seen._replace(previous=self.previous), seen.label
        self._unweighed.append(seen)
        self.history.append(seen)
        if self.flagged and self.belief.suspicion > 0.9:
            self._fits = self.belief.diagnoses

    def stake_on(self, check: Observation) -> float:
        """Give the part of the wealth to bet that they will err on a check, not knowing if so."""
        assert check.truth is not None
        given = (
            check.truth,
            check.truth,
            check.suggestion,
            check.classes,
            self.previous,
            check.firmness,
        )
        expected_error = 1 - float(self.belief.moves(check.suggestion) @ chances_given(*given))
        return stake(expected_error, self._allowed_error(check))

    def _allowed_error(self, check: Observation) -> float:
        return self.tolerance if check.bar is None else 1 - check.bar.required

    def _settle_check(self, seen: Observation, staked: float) -> None:
        allowed, erred = self._allowed_error(seen), seen.label != seen.truth
        self.evidence.settle(staked, allowed, won=erred, misleading=seen.misleading)
        self.by_chance += seen.bar.chance if seen.bar else 1 / seen.classes
        self.unset += seen.bar is not None and seen.bar.required <= seen.bar.chance
        self.expected += seen.firmness
        self.required += 1 - allowed
        self.right.add(not erred)
        self.last_check = self.answers
        if seen.misleading:
            self.misled.add(seen.agreed)
        self._mark()

    def settle_draw(self, draw: Draw, *, agreed: bool) -> None:
        """Settle the bet on a drawn suggestion. One that was passed over counts as not agreed."""
        allowed = allowed_agreement(draw.among, self.tolerance)
        self.evidence.settle(draw.stake, allowed, won=agreed, misleading=True)
        self.drawn.add(agreed)
        self._mark()

    def settle_following(self, staked: float, allowed: float, *, agreed: bool) -> None:
        """Settle a bet that they agree more than a control. The answer may be a check too."""
        self.evidence.settle(staked, allowed, won=agreed, misleading=True, overall=False)
        self._mark()

    def _mark(self) -> None:
        self.trail.append((self.answers, self.evidence.level))

    def diagnosis(self, *, ordered: bool) -> Diagnosis:
        """Name the kind of habit that fitted best when they last clearly had one."""
        if self.outdoes_control:
            return "follows_suggestions"
        fits = dict(zip(DIAGNOSES, self._fits or self.belief.diagnoses, strict=True))
        if self.control or not self.agreed.count:
            del fits["follows_suggestions"], fits["rejects_suggestions"]
        best = max(fits, key=fits.__getitem__)
        return "inaccurate" if best == "leans_severe" and not ordered else best

    def onset(self, doubt: float = 0.5) -> int:
        """Count their answers before the latest stretch that is biased with chance over `doubt`."""
        if not self.history:
            return self.answers
        biased = self.belief.biased_at(self.history)
        peak = len(biased) - 1 - int((biased[::-1] >= 0.9 * biased.max()).argmax())
        sound = np.flatnonzero(biased[:peak] < doubt * biased[peak])
        before = self.answers - len(biased)
        return before + (int(sound[-1]) + 1 if len(sound) else 0)
