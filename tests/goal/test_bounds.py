"""The audit's logic alone, on synthetic tables whose errors are known."""

import numpy as np
import pytest

from askance.quality.goal import bounds
from askance.quality.goal.limits import Limit
from askance.quality.goal.readings import SPLIT, majority

ROWS, WRONG = 200, 20
RATES = np.exp2(np.arange(ROWS) * 6 // ROWS / 2)


def audit(losses, rates, random, alpha, hidden=0.0):
    """Read every row. Gives the bound and the loss that is really left, after each draw."""
    drawn, times = map(np.array, bounds.draw(rates, 0, ROWS, random))
    told = np.where((losses[drawn] > 0) & (random.random(ROWS) < hidden), np.nan, losses[drawn])
    most = bounds.unmet_loss(times, rates[drawn], told, np.ones(ROWS), alpha)
    return most, losses.sum() - losses[drawn].cumsum()


@pytest.mark.parametrize("wrong", [slice(WRONG), slice(-WRONG, None)], ids=["surest", "riskiest"])
@pytest.mark.parametrize("hidden", [0, 0.5], ids=["all read", "errors skipped"])
def test_the_bound_fails_at_some_look_no_more_often_than_alpha(wrong, hidden):
    random, losses = np.random.default_rng(0), np.zeros(ROWS)
    losses[wrong] = 1
    runs = [audit(losses, RATES, random, 0.2, hidden) for _ in range(1000)]
    failed = np.mean([(most <= left).any() for most, left in runs])
    assert failed <= 0.2
    assert hidden or failed > 0.005, "a bound that never fails is needlessly loose"


def test_with_no_errors_it_is_close_to_the_rule_of_three():
    most, _ = audit(np.zeros(ROWS), np.ones(ROWS), np.random.default_rng(1), 0.05)
    assert 2 / 30 < most[29] / ROWS < 4.5 / 30


def test_all_audits_together_spend_no_more_than_alpha():
    spent = sum(bounds.alpha_for(0.95, number) for number in range(1, 10_000))
    assert 0.0499 < spent <= 0.05


def test_a_limit_on_misses_holds_whatever_its_loss_is_made_of():
    limit, random = Limit(1, 0.1), np.random.default_rng(2)
    passed = 0
    for _ in range(500):
        truth = random.integers(0, 3, 120)
        labels = np.where(random.random(120) < 0.12, random.integers(0, 3, 120), truth)
        bound = limit.bound(limit.losses(labels, truth).sum(), limit.size(labels))
        assert np.mean(labels[truth == 1] != 1) <= bound + 1e-12
        passed += bound <= 0.1
    assert 100 < passed < 450


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([0], None),
        ([0, 0], 0),
        ([0, 1], None),
        ([0, 1, 1], 1),
        ([0, 1, 2], SPLIT),
        ([0, 1, 2, 2], SPLIT),
    ],
)
def test_the_majority_of_three_waits_until_it_is_decided(labels, expected):
    assert majority(labels, 3) == expected
