import numpy as np
import pytest

from askance.learning.agreement import agreement


def answers(random, rows, names):
    """Simulated annotators who give the true class four times in five, and else any."""
    shape = rows, len(names)
    true = random.choice(3, (rows, 1), p=[0.6, 0.3, 0.1])
    given = np.where(random.random(shape) < 0.8, true, random.integers(0, 3, shape))
    return [dict(zip(names, row, strict=True)) for row in given.tolist()]


@pytest.mark.parametrize("ordered", [False, True])
def test_the_intervals_of_alpha_and_kappa_cover_about_95_times_in_100(ordered):
    random = np.random.default_rng(0)
    true, covered = agreement(answers(random, 20_000, "ab"), ordered=ordered), []
    for _ in range(300):
        found = agreement(answers(random, 40, "ab") + answers(random, 20, "abc"), ordered=ordered)
        alpha, kappa = found.alpha_interval, found.pairs[0].kappa_interval
        covered.append(
            [alpha[0] < true.alpha < alpha[1], kappa[0] < true.pairs[0].kappa < kappa[1]]
        )
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.035)


def test_full_agreement_and_a_constant_annotator_have_no_interval():
    assert agreement([{"a": 0, "b": 0}, {"a": 1, "b": 1}] * 20).alpha_interval is None
    assert agreement([{"a": 0, "b": 0}, {"a": 1, "b": 0}] * 20).pairs[0].kappa_interval is None
