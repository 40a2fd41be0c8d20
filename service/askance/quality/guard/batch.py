"""The guard on answers that were all given beforehand: another tool's log, or imported labels.

Nothing can be asked, so each answer is compared with what is known of its row without it. The
bets are the live guard's, and the bar is set by the typical colleague.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from askance.learning.types import Floats, Integers, Mask
from askance.quality.beliefs import Beliefs, Votes, own_mix
from askance.quality.guard.bars import PRESUMED_SKILL, Bar, Matches
from askance.quality.guard.evidence import stake
from askance.quality.guard.observation import Observation
from askance.quality.guard.watch import Alarm, FollowingControl, Tally, Watch
from askance.schemas.guard import Strictness

UNKNOWN = -1
LEAST_ROOM = 0.1
"""A reference that is hardly likelier than a guess is not used."""
FULL_SAY = 20
"""With so many comparisons, a colleague counts in full towards what is typical."""
FOLLOWING_SHARE = 0.6
"""The part of alpha that goes to the test of following."""
AMPLE_EVIDENCE = 5
"""Wrong suggestions alone are used if taking them all would pass the alarm so many times over."""


class Answers(NamedTuple):
    """Arrays (answers,), in the order that each source gave them."""

    votes: Votes
    suggestions: Integers
    truths: Integers
    """Both are `UNKNOWN` where there is none."""
    has_other_opinion: Mask
    """Whether someone else, or a model, has judged the row."""


class BatchGuard:
    def __init__(self, answers: Answers, beliefs: Beliefs, classes: int, settings: Strictness):
        self._answers, self._classes, self._settings = answers, classes, settings
        self._sources = len(beliefs.skills)
        votes, self._has_truth = answers.votes, answers.truths != UNKNOWN
        likeliest, firmness = beliefs.likeliest(beliefs.without_vote, votes.rows)
        self._references = np.where(self._has_truth, answers.truths, likeliest)
        self._firmness = np.where(self._has_truth, 1, firmness)
        self._chances = own_mix(votes, np.full(classes, 1 / classes), self._references)
        room = self._firmness - self._chances
        self.compared = self._has_truth | answers.has_other_opinion & (room > LEAST_ROOM)
        """Which answers have a reference label: the truth, or the likeliest without them."""
        self.matched = self.compared & (votes.labels == self._references)
        beyond = self.matched - self._chances
        self._skills = self.typical(self.compared, beyond, room)
        shown, agreed = answers.suggestions != UNKNOWN, votes.labels == answers.suggestions
        self._misleading = shown & self.compared & (answers.suggestions != self._references)
        self._agreement = self.typical(shown, agreed, 1)
        self._following = self.typical(self._misleading, agreed, 1)

    def typical(self, counted: Mask, hits: Floats | Mask, room: Floats | int) -> Floats:
        """Give each source the weighted median of the others' hits / room; NaN with no others."""
        sources = self._answers.votes.sources
        counts, totals, rooms = (
            np.bincount(sources, counted * each, self._sources) for each in (1, hits, room)
        )
        rates = totals / np.maximum(rooms, 1e-9)
        order = np.argsort(rates, kind="stable")
        weights = np.minimum(counts, FULL_SAY) * (rooms > 1)
        reached = np.cumsum(weights[order])
        half, before = (reached[-1] - weights) / 2, (reached - weights[order])[np.argsort(order)]
        middle = np.searchsorted(reached, half + weights * (before <= half), side="right")
        typical = rates[order][np.minimum(middle, len(order) - 1)]
        return np.where(2 * half >= FULL_SAY / 4, typical, np.nan)

    def watches(self, sources: Iterable[int], most: int | None = None) -> Iterator[Watch]:
        """Judge each of these sources, on at most `most` evenly spread comparisons if given."""
        every = self._answers.votes.sources
        order = np.argsort(every, kind="stable")
        starts = np.searchsorted(every[order], np.arange(self._sources + 1))
        for source in sources:
            lines = order[starts[source] : starts[source + 1]]
            if most:
                lines = lines[self.compared[lines]]
                lines = lines[:: len(lines) // most + 1]
            fixed = self._settings.tolerance is not None
            yield self._by_tolerance(lines) if fixed else self._by_colleagues(source, lines)

    def _by_tolerance(self, lines: Integers) -> Watch:
        answers, watch = self._answers, Watch(self._settings)
        columns = (answers.votes.labels, answers.suggestions, answers.truths)
        for label, shown, truth in zip(*(each[lines].tolist() for each in columns), strict=True):
            watch.observe(Observation(label, _known(shown), self._classes, _known(truth)))
            if watch.due:
                watch.flag(Alarm(watch.answers, watch.onset()))
        return watch

    def _by_colleagues(self, source: int, lines: Integers) -> Watch:
        """People and a good adviser make the same mistakes, so following needs its own control."""
        answers, own, best = self._answers, Matches(), 0.0
        has_suggestions = (answers.suggestions[lines] != UNKNOWN).any()
        watch = Watch(self._settings, FOLLOWING_SHARE * bool(has_suggestions))
        tests_following = self._following_test(source, lines, watch)
        for line in lines.tolist():
            label = int(answers.votes.labels[line])
            seen = Observation(label, None, self._classes)
            if self.compared[line]:
                reference = int(self._references[line])
                seen = seen._replace(truth=reference, bar=self._bar(source, line, best))
                own.add(label == reference, self._chances[line], self._firmness[line])
                best = max(best, own.proved_skill)
            watch.observe(seen)
            if (shown := answers.suggestions[line]) != UNKNOWN:
                tests_following.add(bool(label == shown), misleading=bool(self._misleading[line]))
            follows = watch.evidence.is_mostly_following
            # A run of agreement that the rest of their record undoes is no habit.
            if watch.due and (not follows or line == lines[-1] or watch.evidence.level >= 2):
                watch.flag(Alarm(watch.answers, 0 if follows else watch.onset()))
        return watch

    def _bar(self, source: int, line: int, own_best: float) -> Bar:
        skill, chance = float(self._skills[source]), float(self._chances[line])
        if np.isnan(skill):
            skill = PRESUMED_SKILL * self._has_truth[line]
        reach = (self._firmness[line] - chance) / (1 - chance)
        return Bar.of(chance, float(min(max(skill, own_best), 1) * reach))

    def _following_test(self, source: int, lines: Integers, watch: Watch) -> "FollowingTest":
        answers = self._answers
        shown = answers.suggestions[lines] != UNKNOWN
        unaided = lines[~shown & self._has_truth[lines]]
        control = float(self._following[source])
        if np.isnan(control) and len(unaided) >= FULL_SAY:
            control = float(np.mean(answers.votes.labels[unaided] != answers.truths[unaided]))
        wrong = lines[self._misleading[lines]]
        taken = (answers.votes.labels[wrong] == answers.suggestions[wrong]).sum()
        # Agreeing with a good adviser is no fault in someone who resists its mistakes.
        checked = self.compared[lines[shown]].sum() > shown.sum() / 2
        resists = checked and taken <= len(wrong) * np.nan_to_num(control)
        stamps_chance = _allowed(control, len(wrong)) ** len(wrong)
        if resists or stamps_chance < self._settings.alpha / AMPLE_EVIDENCE:
            return FollowingTest(watch, control, len(wrong), only_misleading=True)
        return FollowingTest(watch, float(self._agreement[source]), int(shown.sum()))


class FollowingTest:
    """Bets that someone agrees with suggestions more than the control does. NaN is no control."""

    def __init__(self, watch: Watch, control: float, bets: int, *, only_misleading: bool = False):
        self._watch, self._only_misleading, self._tally = watch, only_misleading, Tally()
        self._allowed = _allowed(control, bets)
        watch.control = FollowingControl(self._tally, control, only_misleading)

    def add(self, agreed: bool, *, misleading: bool) -> None:
        self._watch.agreed.add(agreed)
        if misleading:
            self._watch.misled.add(agreed)
        if 0 < self._allowed < 1 and (misleading or not self._only_misleading):
            expected = (self._tally.hits + 4) / (self._tally.count + 4)
            self._watch.settle_following(
                stake(expected, self._allowed, 0.97), self._allowed, agreed=agreed
            )
            self._tally.add(agreed)


def _allowed(control: float, bets: int) -> float:
    """People differ, and a long record would prove a difference too small to matter."""
    return control + (1 - control) * min(0.5, bets / 300)


def _known(code: int) -> int | None:
    return None if code == UNKNOWN else code
