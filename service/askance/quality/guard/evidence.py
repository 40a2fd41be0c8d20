"""The alarm: a test by betting, valid however long it runs.

The guard starts with a wealth of 1 and bets part of it, before each check, that the annotator will
err. The odds are fair for someone who errs just as often as is allowed, so against anyone that good
the wealth is a supermartingale. By Ville's inequality it ever reaches 1 / alpha with chance at
most alpha. How the stakes are chosen affects only how soon a bias is caught.
"""

import math
from collections.abc import Sequence

MISLEADING_SHARE = 0.2
"""The part of alpha that goes to the test of wrong suggestions alone."""
RESERVE = 0.05
"""The part of the wealth that is kept back for biases that set in late."""
BOLDNESS = 1.05
LARGEST_STAKE = 0.8


def stake(expected: float, allowed: float, largest: float = LARGEST_STAKE) -> float:
    """Give the part of the wealth to bet on an event that the null gives the chance `allowed`.

    Kelly's stake grows wealth fastest in the long run. A little more reaches a near goal sooner.
    """
    if allowed >= 1:
        return 0
    return min(max(BOLDNESS * (expected - allowed) / (1 - allowed), 0), largest)


def allowed_agreement(among: int, tolerance: float) -> float:
    """Bound the chance of agreeing with a suggestion drawn evenly from `among` classes.

    At most one of them is true, and each of the others is accepted with chance `tolerance` at
    most. That holds whichever is the true one, so no trusted label is needed.
    """
    return tolerance + (1 - tolerance) / among


class Wealth:
    """One test. Its reserve comes into play bit by bit, so early losses never ruin it."""

    def __init__(self, share: float) -> None:
        self._in_play = share * (1 - RESERVE)
        self._reserve = share * RESERVE
        self._bets = 0

    @property
    def total(self) -> float:
        return self._in_play + self._reserve

    def settle(self, factor: float) -> None:
        self._bets += 1
        released = self._reserve / (self._bets + 20)
        self._in_play = min(self._in_play * factor + released, 1e100)
        self._reserve -= released


class Evidence:
    """Two tests that split alpha: one of every check, and one of wrong suggestions alone.

    Their wealths are added. That keeps the bound, and alarms no later than either test would at
    its own part of alpha.
    """

    def __init__(self, alpha: float, misleading_share: float = MISLEADING_SHARE) -> None:
        self._goal = 1 / alpha
        self._overall = Wealth(1 - misleading_share)
        self._misleading = Wealth(misleading_share)
        self.level = 0.0
        """The log of the wealth, scaled so that 0 is the start and 1 is the alarm."""

    def settle(
        self, staked: float, allowed: float, *, won: bool, misleading: bool, overall: bool = True
    ) -> None:
        """Settle a bet whose stake was fixed before the answer was known, in one test or both."""
        if staked:
            factor = 1 - staked + (staked / allowed if won else 0)
            if overall:
                self._overall.settle(factor)
            if misleading:
                self._misleading.settle(factor)
            self.level = math.log(self._overall.total + self._misleading.total, self._goal)

    @property
    def is_mostly_following(self) -> bool:
        return self._misleading.total > self._overall.total

    def level_after_losing(self, stakes: Sequence[float]) -> float:
        """Give the least that the level can fall to through these bets."""
        return self.level + sum(math.log(1 - staked, self._goal) for staked in stakes)
