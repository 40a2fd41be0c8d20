import numpy as np
import pyarrow as pa
import pytest

from askance.tables.suggestions import confidences


@pytest.mark.parametrize(
    ("cells", "read"),
    [
        (["5", "4", "4.5"], [1, 0.8, 0.9]),
        (["4"] * 40 + ["95"], [0.8] * 40 + [np.nan]),
        (["-1"] * 40 + ["1e9"], [np.exp(-1)] * 40 + [np.nan]),
        (["0.9", "0.8", "7"], [0.9, 0.8, 0.07]),
    ],
)
def test_one_odd_confidence_does_not_change_the_others(cells, read):
    assert confidences(pa.chunked_array([cells])) == pytest.approx(read, nan_ok=True)
