import numpy as np
import pytest
from scipy import stats

from askance.schemas.studies import Arm, Outcome
from askance.simulation.scoring import mean_height, thinned
from askance.simulation.statistics import catch, mean, percent, won_back


def test_the_interval_is_students():
    values = [0.61, 0.72, 0.55, 0.68]
    found = mean(values)
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )
    assert mean([0.5]).low is None
    assert mean([1, 1, 0.9], share=True).high == 1


def test_the_interval_of_a_percent_loss_covers_the_truth_95_times_in_100():
    random, covered = np.random.default_rng(0), 0
    for _ in range(1000):
        ideal = random.normal(0.8, 0.05, 10)
        found = percent(ideal - random.normal(0.75 * ideal, 0.03), ideal)
        covered += found.low <= 25 <= found.high
    assert 930 <= covered <= 970


def test_area_weighs_uneven_steps():
    assert mean_height([(0, 0.0), (1, 1.0), (10, 1.0)]) == pytest.approx(0.95)


def test_thinning_keeps_both_ends():
    assert thinned(81) == list(range(81))
    places = thinned(10_000)
    assert (places[0], places[-1], len(set(places))) == (0, 9999, 501)


def test_won_back_needs_a_clear_cost():
    arm = Arm.model_construct(arm=0, unguarded=1, unbiased=2)
    guarded, unguarded = [0.8, 0.8, 0.8], [0.5, 0.49, 0.51]
    assert won_back(arm, np.array([guarded, unguarded, [0.9] * 3])) == pytest.approx(0.75)
    assert won_back(arm, np.array([guarded, unguarded, [0.4, 0.5, 0.7]])) is None


def test_an_alarm_before_the_onset_is_no_catch():
    common = {"annotator": "a", "answers": 50, "checks": 5, "onset": 20, "standing": "active"}
    outcomes = [
        Outcome(flagged_at=at, diagnosis=at and "inaccurate", **common) for at in (None, 20, 25, 29)
    ]
    found = catch("anchoring", outcomes)
    assert (found.flagged, found.early, found.median_delay, found.check_share) == (3, 1, 7, 0.1)
