"""The estimates behind the blind curve and its advice, on synthetic predictions."""

import numpy as np
import pytest
from scipy.special import expit

from askance.learning.outlook import Evidence, accuracy, gain
from askance.learning.unseen import Predictions, spread_sample

ROWS = np.arange(1000)


def evidence(seed, known, intercept=-0.2, slope=1.15, changed=0.1, gained=0.025):
    """The true class is always 0. Gives the model's accuracy too."""
    random = np.random.default_rng(seed)
    margins = random.uniform(0, 4, len(ROWS))
    chances = expit(intercept + slope * margins)
    now = (random.random(len(ROWS)) > chances).astype(int)
    draws, before = random.random(len(ROWS)), now.copy()
    before[(now == 0) & (draws < gained / chances.mean())] = 2
    before[(now == 1) & (draws < (changed - gained) / (1 - chances.mean()))] = 2
    both = Predictions(ROWS, now, margins), Predictions(ROWS, before, margins)
    return Evidence(*both, ROWS[:known], np.zeros(known, int)), chances.mean()


def test_the_estimate_beats_the_hit_rate_and_its_interval_covers():
    random, errors, plain, covered = np.random.default_rng(0), [], [], []
    for seed in range(60):
        found, true = evidence(seed, 25, random.normal(-0.2, 0.3), random.normal(1.15, 0.3))
        value, low, high = accuracy(found)
        errors.append(abs(value - true))
        plain.append(abs(np.mean(found.now.classes[:25] == 0) - true))
        covered.append(low <= true <= high)
    assert np.mean(errors) < 0.7 * np.mean(plain) and np.mean(covered) >= 0.9


@pytest.mark.parametrize("known", [40, 1000])
def test_answers_overrule_a_model_that_is_sure_and_wrong(known):
    found, _ = evidence(0, known, intercept=-0.7, slope=0, changed=0.01, gained=0)
    value, low, high = accuracy(found)
    hit_rate = np.mean(found.now.classes[:known] == 0)
    assert low <= hit_rate <= high < 0.6
    assert value == pytest.approx(hit_rate, abs=3 / known + 0.01)


@pytest.mark.parametrize(
    ("changed", "gained", "labels", "advice"),
    [(0.03, 0.005, 400, "stop"), (0.03, 0.005, 40, "unsure"), (0.3, 0.2, 400, "go_on")],
)
def test_advice_follows_how_much_the_model_still_changes(changed, gained, labels, advice):
    found, _ = evidence(0, 50, changed=changed, gained=gained)
    assert gain(found).advice(labels) == advice


@pytest.mark.parametrize(("gained", "advice"), [(0, "stop"), (0.1, "go_on")])
def test_more_answers_settle_what_is_unsure(gained, advice):
    few, many = (gain(evidence(0, n, changed=0.13, gained=gained)[0]) for n in (5, 1000))
    assert (few.advice(400), many.advice(400)) == ("unsure", advice)
    assert few.answers_to_settle > many.answers_to_settle == 0


def test_added_rows_bring_no_older_row_into_a_sample():
    smaller, larger = spread_sample(ROWS[:600], 100), spread_sample(ROWS, 100)
    assert len(larger) == 100 and set(larger[larger < 600]) < set(smaller)
