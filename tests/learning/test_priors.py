"""Class names as first examples, and embeddings' neighbourhoods, on synthetic vectors."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import skops.io

from askance.learning import Features, Labels, OutOfFold, Recipe, export_model, fit
from askance.learning.models.neighbourhoods import Neighbourhoods
from askance.learning.priors import Descriptions, Priors, Suggestions
from askance.schemas.datasets import Column
from askance.state.descriptions import describe_classes

RANDOM = np.random.default_rng(0)
ROWS, CENTRES = np.arange(400), RANDOM.normal(size=(4, 160))
TRUTH = ROWS % 4
VECTORS = (CENTRES[TRUTH] + 2 * RANDOM.normal(size=(400, 160))).astype(np.float32)
FEATURES = Features.build(
    pa.table({"t": ["-"] * 400}), [Column(name="t", type="text")], {"t": VECTORS}
)
NAMES = CENTRES + RANDOM.normal(size=CENTRES.shape)


def named(vectors, model="auto"):
    priors = Priors(None, lambda: Descriptions(np.arange(4), vectors), ["t"])
    return Recipe(model, "margin", 0, 4, priors=priors)


def first(count):
    return Labels(ROWS[:count], TRUTH[:count], np.ones(count))


def chances(recipe, labels):
    return fit(recipe, FEATURES, first(labels)).row_probabilities(FEATURES, ROWS)


@pytest.mark.parametrize("model", ["auto", "logistic"])
def test_names_alone_make_a_model_and_out_of_fold_ones(model):
    assert np.mean(chances(named(NAMES, model), 0).argmax(axis=1) == TRUTH) > 0.95
    folds = OutOfFold(named(NAMES, model), lambda: FEATURES, first(0), ROWS)
    assert np.mean(folds.predict(ROWS) == TRUTH) > 0.95


def test_names_that_have_nothing_to_do_with_the_rows_say_nothing():
    unrelated = np.random.default_rng(1).normal(size=CENTRES.shape)
    assert not fit(named(unrelated), FEATURES, first(0)).is_informed


def test_names_that_the_labels_contradict_are_dropped():
    plain = Recipe("auto", "margin", 0, 4)
    assert np.array_equal(chances(named(np.roll(NAMES, 1, axis=0)), 6), chances(plain, 6))
    assert not np.array_equal(chances(named(NAMES), 6), chances(plain, 6))


def test_the_model_file_has_the_names_and_the_neighbourhoods():
    model = fit(named(NAMES), FEATURES, first(2))
    assert any(isinstance(part.classifier, Neighbourhoods) for part in model.classifier.parts)
    content = export_model(named(NAMES), FEATURES, first(2), list("abcd"))
    loaded = skops.io.loads(content, trusted=skops.io.get_untrusted_types(data=content))
    given = loaded.predict_proba(pd.DataFrame({"t": list(VECTORS[:20])}))
    assert given == pytest.approx(model.probabilities(FEATURES.matrix[:20]), abs=1e-3)


def test_a_rows_own_label_never_reaches_its_out_of_fold_opinion():
    theirs = Suggestions(np.where(ROWS % 5, TRUTH, -1), np.full(400, 0.8))
    recipe = Recipe("logistic", "margin", 0, 4, priors=Priors(lambda: theirs))
    opinions = []
    for label in (1, 2):
        labels = Labels(ROWS[1:30], np.append(label, TRUTH[2:30]), np.ones(29))
        opinions.append(OutOfFold(recipe, lambda: FEATURES, labels, ROWS).opinion(1)[1])
    assert np.array_equal(*opinions)


@pytest.mark.parametrize(
    ("names", "definitions", "texts"),
    [
        (["lost_card", "topUp"], {"topUp": "Adding money"}, ["lost card", "top Up: Adding money"]),
        (["spam", "not spam"], {}, ["spam", "not spam"]),
        (["0", "1"], {"0": "A complaint", "1": "Praise"}, ["A complaint", "Praise"]),
        (["0", "1", "2"], {"0": "A complaint"}, []),
        (["A", "B", "-1", "2.5"], {}, []),
        (["topic_1", "topic_2"], {}, []),
        (["Stage I", "Stage II", "Stage IV"], {}, []),
    ],
)
def test_what_a_class_is_described_by(names, definitions, texts):
    assert list(describe_classes(names, definitions).values()) == texts
