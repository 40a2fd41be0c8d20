"""The pace of checks and the response to an alarm, with no server."""

from random import Random

import pytest

from askance.quality.guard import pacing, response
from askance.quality.guard.checks import Lookalikes
from askance.quality.guard.observation import Observation
from askance.quality.guard.watch import Alarm, Watch
from askance.schemas.guard import GuardSettings
from support.annotators import guesser, honest, swayed


def watched(annotator, seed, answers, trusted=60):
    """Work beside a model that is right on 60% of rows, until `answers` are given or harm shows."""
    random, watch = Random(seed), Watch(GuardSettings())
    while watch.answers < answers and not response.does_harm(watch):
        stock = pacing.Stock(trusted, trusted - watch.right.count)
        rate = pacing.check_rate(watch, stock, may_mislead=True, replaceable=True)
        truth, is_check = random.randrange(4), random.random() < rate
        suggestion = honest(0.9 if is_check else 0.4)(truth, None, 4, random)
        label = annotator(truth, suggestion, 4, random)
        known = (truth, None) if is_check else (None, {suggestion: 0.6})
        watch.observe(Observation(label, suggestion, 4, *known))
        if watch.due:
            watch.flag(Alarm(watch.answers, watch.onset()))
    return watch


def test_an_honest_annotator_spends_about_a_tenth_on_checks():
    assert sum(watched(honest(0.1), seed, 300).right.count for seed in range(30)) < 0.12 * 30 * 300


def test_trusted_rows_last_through_a_long_session():
    watches = [watched(honest(0.02), seed, 3000) for seed in range(3)]
    assert all(watch.right.count < 60 and watch.last_check > 1500 for watch in watches)


@pytest.mark.parametrize(
    ("annotator", "least", "most"),
    [(swayed(1), 40, 40), (guesser, 40, 40), (honest(0.55), 34, 40), (honest(0.3), 0, 6)],
)
def test_harm_is_told_from_a_hard_task(annotator, least, most):
    watches = [watched(annotator, seed, 120) for seed in range(40)]
    flagged = [watch for watch in watches if watch.flagged]
    held = [response.standing_for(watch, "auto", others=True) for watch in flagged].count("held")
    assert least <= held <= most
    assert all(response.standing_for(watch, "auto", others=False) != "held" for watch in flagged)


def test_the_least_plausible_labels_are_asked_again_first():
    opinion = {0: 0.6, 1: 0.3}
    answers = [Observation(label, 0, 3, opinion=opinion) for label in (0, 2, 1)]
    assert response.most_harmful_first(answers) == [1, 2, 0]


def test_a_check_does_not_repeat_a_confidence_that_never_repeats():
    lookalikes, seen = Lookalikes(), [0.4137, 0.5261, 0.6473]
    for confidence in seen:
        lookalikes.add(0, confidence)
    imitations = [lookalikes.confidence(Random(seed)) for seed in range(20)]
    assert all(min(seen) < each < max(seen) and each not in seen for each in imitations)
