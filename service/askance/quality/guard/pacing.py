"""When to test an annotator: seldom while all looks well, and at every query once it does not."""

from typing import Literal, NamedTuple

from askance.quality.guard.response import harm_is_open
from askance.quality.guard.watch import Watch

ALARMING_ODDS = 0.3
"""The odds of a bias at which every query is a test."""
STEEPNESS = 2.5
MILD = 0.3
"""How urgent honest inaccuracy is beside a harmful bias."""
SHARE = 0.07
GRACE = 10
THRIFT = 0.05
"""Each test beyond `GRACE` plus `SHARE` of their answers raises the odds needed by this part."""
LEAST_RATE = 0.03
DOUBT_RATE = 0.02
"""The share of queries that may go to doubtful labels."""
CORROBORATION = 0.6
"""The share of colleagues' queries that may go to making firmer references for a suspect."""
ROUTINE_SECOND_LOOKS, LATELY = 0.025, 10
"""The rate of routine checks in a team, and the answers that must pass between two."""
HORIZON = 3_000
"""Below `LEAST_RATE`, routine checks spread the unseen trusted rows over this many answers."""
RESERVE_SHARE = 0.25
LARGEST_RESERVE = 15
"""Trusted rows that routine checks leave alone, so that a suspicion can still be proved."""


class Stock(NamedTuple):
    """The trusted rows, as they stand for one annotator."""

    total: int
    unseen: int
    pending: float = 0
    """Tests that are leased and not yet answered. Each will likely halve the odds of a bias."""
    fallback: Literal["colleagues", "own"] | None = None
    """Whose earlier answers they can be checked against, once the trusted rows run low."""

    @property
    def low(self) -> bool:
        return self.unseen <= min(self.total * RESERVE_SHARE, LARGEST_RESERVE)


def _eagerness(tests: int, answers: int, pending: float) -> float:
    """Give a factor from 1 down, which falls with the tests spent and those still to come back."""
    overspent = max(tests - GRACE - SHARE * answers, 0)
    return float(0.5**pending / (1 + THRIFT * overspent))


def _grounds(chance: float) -> float:
    """Weigh the chance of a bias; from 1 up, test every query."""
    return max(chance, 0) / max(1 - chance, 1e-9) / ALARMING_ODDS


def check_rate(watch: Watch, stock: Stock, *, may_mislead: bool, replaceable: bool) -> float:
    """Give the chance that their next query should be a check.

    `may_mislead` says whether it could carry a wrong suggestion, and `replaceable` whether the
    guard would hold them if their answers proved harmful.
    """
    if stock.unseen <= 0 and not stock.fallback:
        return 0
    routine = 0 if stock.low else min(LEAST_RATE, stock.unseen / HORIZON)
    if stock.fallback == "colleagues":
        routine = ROUTINE_SECOND_LOOKS * (watch.answers - watch.last_check > LATELY)
    eagerness = _eagerness(watch.right.count, watch.answers, stock.pending)
    if watch.flagged:
        return eagerness if replaceable and harm_is_open(watch) else routine
    following = watch.belief.chance_of("follows_suggestions")
    left_to_draws = stock.low and stock.fallback
    if left_to_draws and may_mislead and following > 0.5:
        return 0
    hidden = 0 if may_mislead and not left_to_draws else following
    urgency = watch.belief.harm + MILD * (watch.belief.suspicion - watch.belief.harm) - hidden
    grounds = _grounds(urgency) * eagerness
    if stock.low and not stock.fallback:
        return float(grounds > 2)
    return max(float(min(grounds, 1) ** STEEPNESS), routine)


def draw_rate(watch: Watch, stock: Stock) -> float:
    """Give the chance that an ordinary query's suggestion should be drawn by lot."""
    if not stock.low or watch.flagged:
        return 0
    following = watch.belief.chance_of("follows_suggestions")
    grounds = _grounds(following) * _eagerness(watch.drawn.count, watch.answers, stock.pending)
    return max(float(min(grounds, 1) ** STEEPNESS), LEAST_RATE)


def corroboration_rate(suspect: Watch, colleague: Watch) -> float:
    """Give the chance that a colleague's next query should make a firmer reference."""
    if suspect.flagged or colleague.belief.suspicion > max(0.5, suspect.belief.suspicion):
        return 0
    eagerness = _eagerness(suspect.right.count // 2, suspect.answers, 0)
    return CORROBORATION * min(_grounds(suspect.belief.harm), 1) * eagerness
