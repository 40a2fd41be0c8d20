from datetime import date, datetime

import numpy as np
import pyarrow as pa
import pytest

from askance.learning import Features
from askance.learning.encoders import terms
from askance.learning.matrices import dense
from askance.schemas.datasets import Column
from support.learning import features_of

VECTOR = pa.list_(pa.float32(), 2)


def single(kind, values):
    return features_of({"x": kind}, x=values)


@pytest.mark.parametrize("unit", [1, 1e-200, 1e300])
def test_numbers_are_imputed_with_the_median_and_standardised(unit):
    matrix = single("numeric", [unit, None, 2.0 * unit, 9.0 * unit]).matrix
    np.testing.assert_allclose(matrix[:, 0], np.array([-1, 0, 0, 7]) / np.std([1, 2, 2, 9]), 1e-6)


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("numeric", [0.1] * 3),
        ("numeric", pa.nulls(3, pa.float64())),
        ("date", pa.nulls(3, pa.timestamp("us"))),
        ("categorical", pa.nulls(3, pa.string())),
        ("text", pa.nulls(3, pa.string())),
        ("embedding", pa.nulls(3, VECTOR)),
        ("identifier", ["a", "b", "c"]),
    ],
)
def test_a_column_with_nothing_to_learn_is_zero(kind, values):
    features = single(kind, values)
    assert not dense(features.matrix).any()
    assert features.encode(pa.table({"x": values})).shape == features.matrix.shape
    assert len(features) == 3


def test_a_large_offset_or_one_wild_value_does_not_round_rows_together():
    for values in ([2**52 + step for step in range(4)], [0.1, 0.2, 0.3, 1e12]):
        assert len(set(single("numeric", values).matrix[:, 0])) == 4


def test_dates_are_numbers_whatever_their_type():
    days = single("date", [date(1960, 1, day) for day in (1, 2, 9)]).matrix
    times = single("date", [datetime(2020, 1, day) for day in (1, 2, 9)]).matrix
    np.testing.assert_allclose(days, single("numeric", [1, 2, 9]).matrix, atol=1e-5)
    np.testing.assert_allclose(days, times, atol=1e-5)


def test_many_levels_keep_the_commonest():
    features = single("categorical", [f"level {index}" for index in range(500)] + ["zz"] * 2)
    assert features.matrix.shape == (502, 50)
    assert features.encode(pa.table({"x": ["zz", "new", None]})).sum(axis=1).tolist() == [1, 0, 0]


def test_an_embedding_keeps_its_shape():
    matrix = single("embedding", pa.array([[0, 0], None, [30, 4]], VECTOR)).matrix
    assert matrix[1].tolist() == [0, 0]
    assert matrix[2, 0] / matrix[2, 1] == pytest.approx(30 / 4)


def test_new_rows_encode_like_the_datasets_own():
    kinds = {"a": "numeric", "b": "categorical", "c": "text", "d": "embedding"}
    values = pa.table(
        {
            "a": [1, None, 3],
            "b": ["x", "y", None],
            "c": ["red fox", None, "red hen"],
            "d": pa.array([[0, 1], None, [2, 5]], VECTOR),
            "shown": [1, 2, 3],
        }
    )
    columns = [Column(name=name, type=kind) for name, kind in kinds.items()]
    features = Features.build(values, [*columns, Column(name="shown", type="numeric", use="show")])
    encoded = features.encode(values.drop_columns("shown")[1:])
    np.testing.assert_allclose(dense(encoded), dense(features.matrix)[1:], atol=1e-6)
    assert features.encode(values[:0]).shape[0] == 0


def test_a_new_row_far_outside_stays_finite():
    encoded = single("numeric", [1e-9, 2e-9]).encode(pa.table({"x": [1e308, -1e308]}))
    assert encoded[:, 0].tolist() == [1e6, -1e6]


def test_a_long_text_column_learns_its_words_from_a_sample(monkeypatch):
    monkeypatch.setattr(terms, "VOCABULARY_ROWS", 10)
    monkeypatch.setattr(terms, "SPELLING_CHARACTERS", 10)
    matrix = dense(single("text", ["red fox", "blue hen"] * 20).matrix)
    assert matrix.shape == (40, 4)
    assert (matrix.reshape(20, 8) == matrix[:2].ravel()).all()
