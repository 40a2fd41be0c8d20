"""The alarm's error rates. An annotator exactly at the tolerance is the hardest case."""

import copy
from random import Random

import pytest

from askance.quality.guard.bars import Bar
from askance.quality.guard.checks import draw_suggestion
from askance.quality.guard.observation import Observation
from askance.quality.guard.watch import Watch
from askance.schemas.guard import GuardSettings
from support.annotators import honest, swayed


def alarms_on_checks(annotator, settings, seed, checks, classes=3):
    random, watch = Random(seed), Watch(settings)
    while watch.answers < checks and not watch.due:
        truth, suggestion = random.randrange(classes), random.randrange(classes)
        label = annotator(truth, suggestion, classes, random)
        watch.observe(Observation(label, suggestion, classes, truth))
    return watch.due


def alarms_on_draws(annotator, seed, draws, classes=4):
    random, watch = Random(seed), Watch(GuardSettings())
    while watch.answers < draws and not watch.due:
        opinion = {0: 0.5, 1: 0.3, 2: 0.2}
        suggestion, draw = draw_suggestion(watch, opinion, classes, random)
        label = annotator(random.randrange(2), suggestion, classes, random)
        watch.observe(Observation(label, suggestion, classes, None, opinion))
        watch.settle_draw(draw, agreed=label == suggestion)
    return watch.due


def wealth(watch):
    return (1 / watch.settings.alpha) ** watch.evidence.level


@pytest.mark.parametrize(("tolerance", "alpha"), [(0.2, 0.05), (0.05, 0.2), (0.4, 0.1)])
def test_someone_at_the_tolerance_is_flagged_at_most_alpha_of_the_time(tolerance, alpha):
    settings = GuardSettings(tolerance=tolerance, alpha=alpha)
    flagged = [alarms_on_checks(honest(tolerance), settings, seed, 60) for seed in range(400)]
    assert sum(flagged) <= alpha * len(flagged)


@pytest.mark.slow
@pytest.mark.parametrize("annotator", [honest(0.2), swayed(0.2)])
def test_the_bound_holds_however_long_they_work(annotator):
    flagged = [alarms_on_checks(annotator, GuardSettings(), seed, 1500) for seed in range(1000)]
    assert sum(flagged) <= 50


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("bar", [None, Bar.of(chance=0.3, skill=0.7)])
def test_every_bet_is_fair_at_the_bar_whatever_came_before(seed, bar):
    right = bar.required if bar else 0.8
    random, watch = Random(seed), Watch(GuardSettings())
    for _ in range(random.randrange(1, 12)):
        truth = random.choice([None, 0, 1])
        watch.observe(Observation(random.randrange(3), 0, 3, truth, {0: 0.9, 1: 0.1}))
    for suggestion in (None, 0, 1):
        after = []
        for label in range(3):
            branch = copy.deepcopy(watch, {id(watch.belief.chain): watch.belief.chain})
            branch.observe(Observation(label, suggestion, 3, truth=0, bar=bar))
            after.append(wealth(branch))
        assert right * after[0] + (1 - right) * max(after[1:]) == pytest.approx(wealth(watch))


def test_ordinary_answers_are_never_evidence():
    watch = Watch(GuardSettings())
    for _ in range(300):
        watch.observe(Observation(1, 0, 3, None, {0: 1.0}, balked=False))
    assert watch.evidence.level == 0


@pytest.mark.parametrize("annotator", [swayed(0.2), honest(0.6)])
def test_draws_spare_the_slightly_swayed_and_the_merely_inaccurate(annotator):
    assert sum(alarms_on_draws(annotator, seed, 60) for seed in range(200)) <= 10


def test_draws_catch_a_follower_with_no_truth_at_all():
    assert all(alarms_on_draws(swayed(1), seed, 15) for seed in range(20))


def test_someone_well_past_the_tolerance_is_caught():
    assert sum(alarms_on_checks(honest(0.5), GuardSettings(), seed, 60) for seed in range(100)) > 90
