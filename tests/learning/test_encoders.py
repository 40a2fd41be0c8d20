"""Encoders that are chosen for a column, built in or not."""

from datetime import datetime

import numpy as np
import pyarrow as pa
import pytest
import skops.io
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OrdinalEncoder, StandardScaler
from sklearn.random_projection import GaussianRandomProjection

from askance.errors import InvalidInput, PluginFailed
from askance.learning import Features, Recipe, check_encoder, export_model, fit
from askance.learning.matrices import dense
from askance.plugins import ENCODERS
from askance.schemas.datasets import Column
from support.learning import labelled
from support.plugins import plug

TRUTH = np.arange(20) % 2
FILLED = make_pipeline(SimpleImputer(), StandardScaler())
CASES = {
    "text": (HashingVectorizer(n_features=8), ["red fox", "blue sky", None, "blue"] * 5, 8),
    "categorical": (OrdinalEncoder, ["a", "b", None, "007"] * 5, 1),
    "numeric": (FILLED, [1.0, 5.0, None, 6.0] * 5, 1),
    "date": (FILLED, [datetime(2020, 1, 1), datetime(2021, 1, 1), None, None] * 5, 1),
    "embedding": (
        GaussianRandomProjection(2),
        pa.array([[0, 1, 2], [5, 1, 0]] * 10, pa.list_(pa.float32(), 3)),
        2,
    ),
}


def encoded(kind, cells, encoder="own"):
    table = pa.table({"c": cells, "n": np.arange(20.0)})
    columns = [Column(name="c", type=kind, encoder=encoder), Column(name="n", type="numeric")]
    return table, Features.build(table, columns)


@pytest.mark.parametrize("kind", CASES)
def test_a_transformer_encodes_a_column_for_sessions_new_rows_and_the_file(monkeypatch, kind):
    transformer, cells, width = CASES[kind]
    plug(monkeypatch, ENCODERS, own=transformer)
    table, features = encoded(kind, cells)
    assert features.matrix.shape == (20, 1 + width)
    np.testing.assert_array_equal(dense(encoded(kind, cells)[1].matrix), dense(features.matrix))
    np.testing.assert_array_equal(dense(features.encode(table[2:5])), dense(features.matrix[2:5]))

    recipe, labels = Recipe("auto", "margin", 0, 2), labelled(TRUTH, range(12))
    content = export_model(recipe, features, labels, ["x", "y"])
    pipeline = skops.io.loads(content, skops.io.get_untrusted_types(data=content))
    shares = pipeline.predict_proba([list(row.values()) for row in table.to_pylist()])
    expected = fit(recipe, features, labels).probabilities(features.matrix)
    np.testing.assert_allclose(shares, expected, atol=1e-4)


def test_a_built_in_encoder_can_be_chosen():
    _, features = encoded("text", CASES["text"][1], "one_hot")
    assert features.layout.categories[0].levels == ("blue", "blue sky", "red fox")


@pytest.mark.parametrize(
    ("transformer", "cause"),
    [
        (object, "AttributeError"),
        (FunctionTransformer(), "NaN"),
        (FunctionTransformer(np.ravel), "shape"),
    ],
)
def test_a_fault_is_named_with_its_column(monkeypatch, transformer, cause):
    plug(monkeypatch, ENCODERS, own=transformer)
    with pytest.raises(PluginFailed, match=f'The encoder "own" failed on column "c".*{cause}'):
        encoded("numeric", CASES["numeric"][1])


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ({"type": "text", "encoder": "nope"}, "Use one of: standard, one_hot"),
        ({"type": "text", "encoder": "standard"}, "It reads: numeric, date"),
        ({"type": "text", "encoder": "tfidf", "use": "show"}, "not learned from"),
    ],
)
def test_an_encoder_that_does_not_suit_is_refused(column, message):
    with pytest.raises(InvalidInput, match=message):
        check_encoder(Column(name="c", **column))
