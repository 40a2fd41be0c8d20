import numpy as np
import pytest

from askance.learning.calibration import fit_sharpness, sharpened


@pytest.mark.parametrize("true", [0.6, 1.0, 2.5])
def test_the_power_is_found_from_the_least_sure_rows_alone(true):
    random = np.random.default_rng(0)
    said = np.sort(random.dirichlet([0.5] * 4, 20_000), axis=1)[:, ::-1]
    said = said[said[:, 0] < 0.55]
    hits = random.random(len(said)) < sharpened(said, true)[:, 0]
    assert fit_sharpness(said, hits, np.ones(len(said)), 4) == pytest.approx(true, rel=0.15)
