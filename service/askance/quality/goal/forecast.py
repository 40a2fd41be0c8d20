"""How many answers a goal will take, and when to stop learning and audit. None of it is proof."""

from math import log, sqrt
from typing import NamedTuple

import numpy as np

from askance.intervals import wilson
from askance.learning.types import Floats
from askance.quality.goal.bounds import alpha_for
from askance.quality.goal.limits import Limit, limits_of
from askance.quality.goal.readings import Readings
from askance.quality.goal.risks import TAKEN
from askance.schemas.goals import Goal
from askance.state.events import Estimated
from askance.state.goal import ALL_ROWS
from askance.state.session import SessionState

DECAY = 1.1
"""Errors fall with this power of the labels, besides the rows that people take off the model."""
OWN_TREND_AT = 1_500
"""With so many labels, a session's own trend counts for as much as `DECAY`. Within the allowance
it alone counts, or a model that has stopped improving would never be audited."""
CAUTION = 0.6
"""An audit's cost is reckoned for a load that is this part nearer the allowance, at most."""
LEAST_LEARNING = 0.15
"""A table is not handed over to the audit whole before this share of it has labels."""
LATEST_PAIRS = 80
"""Only so many pairs of answers are gone by, since people get better."""
FEWEST_DIFFERING, AMPLE_PAIRS, ALL_PAIRS = 4, 30, 40
MOST_BY_PEOPLE, WORTH_SPARING = 0.45, 0.04
"""Queries go blind if people are to label the first share of a table, and the audit the second."""
SOUND_PAIRS = 10
"""Disagreement is estimated as if so many more pairs of answers had agreed."""


class Plan(NamedTuple):
    learning: int
    """How many answers before the audit should begin."""
    auditing: int
    reads_most: bool = False
    """Learning would not pay, so the audit is to read riskier rows until the rest pass."""

    @property
    def answers(self) -> int:
        return self.learning + self.auditing


def projected(estimate: Estimated, subject: int, more: Floats, decay: float = DECAY) -> Floats:
    """The model's loss after each number of further labels."""
    losses = estimate.losses[estimate.subjects.index(subject)]
    left = np.interp(more, TAKEN * estimate.unlabelled, losses)
    fallen: Floats = left * (estimate.labels / (estimate.labels + more)) ** decay
    return fallen


def observed_decay(earlier: Estimated, later: Estimated, subject: int) -> float:
    """The power of the labels with which errors have fallen between two estimates."""
    more = earlier.unlabelled - later.unlabelled
    if more <= 0 or subject not in earlier.subjects:
        return DECAY
    unlearned = float(projected(earlier, subject, np.array(float(more)), decay=0))
    now = float(projected(later, subject, np.array(0.0)))
    fall = log((unlearned + 1) / (now + 1)) / log(1 + more / earlier.labels)
    return min(max(fall, 0), DECAY)


def load_to_audit_at(allowance: float) -> float:
    """The share of the allowance that the model's errors should be down to, for an audit to begin.

    Above it the audit grows faster than learning would have cost. An audit of a small table reads
    and mends much of it, and so can begin sooner.
    """
    return float(np.clip(0.5 * (100 / max(allowance, 1)) ** 0.25, 0.28, 0.65))


def outvoted(slips: float) -> float:
    """How often two of three answers stray."""
    return slips**2 * (3 - 2 * slips)


def slip_rate(disagreement: float) -> float:
    """How often one answer strays, if two differ so often. Shared mistakes do not show."""
    return 1 - sqrt(1 - disagreement)


class Forecast:
    def __init__(self, state: SessionState, readings: Readings) -> None:
        self._state = state
        self.latest_pairs = readings.pairs[-LATEST_PAIRS:]
        self.pairs = len(self.latest_pairs)
        self.differing = sum(pair.differs for pair in self.latest_pairs)
        self._present = readings.present()
        self.readings = 3 if self.differing or len(self._present) > 1 else 1
        """A lone reader who has never contradicted themselves would only say the same again."""
        self._strays = slip_rate(self.differing / (self.pairs + SOUND_PAIRS))
        self.slips = self._on_a_label(self._strays)
        """The share of people's labels that is expected to be wrong."""
        self._unlabelled = state.pool.unlabelled_groups
        self._groups = self._unlabelled + state.now().labels + int(state.held_out.sum())
        self.unread_share = max(1 - readings.unaided / max(self._groups, 1), 0.05)

    def _on_a_label(self, slips: float) -> float:
        return slips if self._state.settings.overlap < 3 else outvoted(slips)

    def plan(self, goal: Goal) -> Plan | None:
        """None while the model's errors have not been estimated."""
        state, limits = self._state, limits_of(goal, self._state.classes)
        estimate, left = state.goal.estimate, self._unlabelled
        if not (left and state.corpus.can_be_learned_from):
            auditing = self._audit_size(goal, self._people(limits, np.array(left)))
            return Plan(left, int(auditing), reads_most=True)
        if estimate is None or any(each.subject not in estimate.subjects for each in limits):
            return None
        more = np.unique(np.rint(np.linspace(0, 1, 400) ** 3 * left))
        since = max(0, estimate.unlabelled - left)
        loads = np.max([self._load(estimate, each, since + more) for each in limits], axis=0)
        people = self._people(limits, more)
        target = load_to_audit_at(self._allowance(limits))
        is_ready = (loads <= target * np.clip(1 - people, 0.25, 1)) | (more == left)
        cautious = loads + people + CAUTION * loads.clip(0, 1) * (1 - loads.clip(0, 1))
        costs = np.where(cautious < 0.9, more + self._audit_size(goal, cautious), np.inf)
        at = int(is_ready.argmax())
        if np.isfinite(costs[:at]).any():
            at = int(costs[: at + 1].argmin())
        plan = Plan(int(more[at]), int(self._audit_size(goal, loads + people)[at]))
        sweep = round(self.answers_a_row * left + plan.auditing * (1 - left / self._groups))
        if plan.answers <= sweep:
            return plan
        first = max(0, round(LEAST_LEARNING * self._groups) - (self._groups - left))
        return Plan(first, sweep - first, reads_most=True)

    @property
    def answers_a_row(self) -> float:
        return 1 if self.readings == 1 else 2 + self.differing / max(self.pairs, 1)

    def _load(self, estimate: Estimated, limit: Limit, more: Floats) -> Floats:
        """The share of its allowance that the model would use. No row yet has an unseen class."""
        size = estimate.sizes[estimate.subjects.index(limit.subject)]
        if not size:
            return np.full(len(more), np.inf)
        allowance, decay = limit.allowance(size), DECAY
        if earlier := self._state.goal.estimate_at(estimate.labels // 2):
            is_within = projected(estimate, limit.subject, more[0]) < allowance
            own = 1 if is_within else estimate.labels / (estimate.labels + OWN_TREND_AT)
            decay += own * (observed_decay(earlier, estimate, limit.subject) - DECAY)
        return projected(estimate, limit.subject, more, decay) / allowance

    def _people(self, limits: list[Limit], more: Floats) -> Floats:
        """The share of the allowance that slips would use, in labels and in references."""
        theirs = 1 - (self._unlabelled - more) / self._groups
        shares = [each.share if each.subject == ALL_ROWS else each.odds for each in limits]
        load: Floats = (self.slips * theirs + outvoted(self._strays)) / min(shares)
        return load

    def _audit_size(self, goal: Goal, load: Floats) -> Floats:
        """With no errors at all, a share of about ln(1 / alpha) / allowance must be read."""
        state, limits = self._state, limits_of(goal, self._state.classes)
        alpha = alpha_for(goal.confidence, state.goal.audits + (not state.goal.audit)) / len(limits)
        reach = -log(alpha) / (self._allowance(limits) + 1) * 1.1 / (1 - load.clip(0, 0.9)) ** 2
        answers: Floats = np.rint(
            -np.expm1(-reach) * self._groups * self.unread_share * self.answers_a_row
        )
        return answers

    def _allowance(self, limits: list[Limit]) -> float:
        return min(each.allowance(self._size(each)) for each in limits)

    def _size(self, limit: Limit) -> float:
        state, estimate = self._state, self._state.goal.estimate
        if limit.subject == ALL_ROWS:
            return state.rows
        if self._unlabelled and estimate and limit.subject in estimate.subjects:
            return estimate.sizes[estimate.subjects.index(limit.subject)]
        return state.labels.class_sizes.get(limit.subject, 0)

    def is_out_of_reach(self, goal: Goal) -> bool:
        """Whether people's own labels would surely get more of the table wrong than it allows."""
        if self.differing < FEWEST_DIFFERING or self._may_be_one_person():
            return False
        low, seen = wilson(self.differing, self.pairs)[0], self.differing / self.pairs
        if self._state.goal.audit:  # Its readings outvote slips, so only theirs cannot be mended.
            least = outvoted(slip_rate(low))
        else:
            surely = slip_rate((low + seen) / 2 if self.pairs >= AMPLE_PAIRS else low)
            plan = self.plan(goal)
            more = 0 if plan is None else self._unlabelled if plan.reads_most else plan.learning
            theirs = 1 - (self._unlabelled - more) / self._groups
            least = self._on_a_label(surely) * theirs + outvoted(surely) * (1 - theirs)
        return least > min(each.share for each in limits_of(goal, self._state.classes))

    def _may_be_one_person(self) -> bool:
        """While all but one agree among themselves, the guard gets time to flag that one."""
        if len(self._present) < 3 or self.pairs >= ALL_PAIRS:
            return False
        for name in self._present:
            others = [pair.differs for pair in self.latest_pairs if name not in pair.annotators]
            if sum(others) <= len(others) / 6:
                return True
        return False

    @property
    def knows_disagreement(self) -> bool:
        """Once two answers have differed, an audit waits until it is known how often they do."""
        return not self.differing or self.pairs >= AMPLE_PAIRS

    def slips_are_costly(self, goal: Goal) -> bool:
        """Whether people's own slips are expected to use over half of the allowance."""
        plan, limits = self.plan(goal), limits_of(goal, self._state.classes)
        load = self._people(limits, np.array(plan.learning if plan else 0))
        return self.differing >= FEWEST_DIFFERING and bool(load > 0.5)

    def blind_pays(self, goal: Goal) -> bool:
        """Whether so many rows would be asked twice that their first query had better be blind."""
        labelled = self._groups - self._unlabelled
        if self.readings > 1 or labelled < LEAST_LEARNING * self._groups:
            return False
        plan = self.plan(goal)
        is_most = plan is not None and labelled + plan.learning > MOST_BY_PEOPLE * self._groups
        return bool(
            is_most and plan and plan.auditing > WORTH_SPARING * self._groups * self.unread_share
        )

    def should_learn_on(self, goal: Goal) -> bool:
        """Whether a new goal is so much tighter that an audit under way should be given up."""
        plan = self.plan(goal)
        return plan is None or (not plan.reads_most and 3 * plan.learning > plan.auditing)
