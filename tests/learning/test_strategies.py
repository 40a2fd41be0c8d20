"""Strategies that see more than probabilities: the committee, and plug-ins."""

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from askance.errors import PluginFailed
from askance.learning import MODELS, STRATEGIES, Recipe, build
from askance.learning.strategies.base import Uncertainty
from askance.learning.types import STEPPED_STRATEGIES
from support.learning import UNSCORED, blobs, labelled, numeric, pool
from support.plugins import plug

FEATURES, TRUTH = blobs()
LABELS = labelled(TRUTH, range(30))


def test_knn_steps_with_exactly_the_strategies_that_read_one_row():
    pointwise = {name for name in STRATEGIES.built_in if isinstance(STRATEGIES[name], Uncertainty)}
    assert pointwise == STEPPED_STRATEGIES
    assert not Recipe("knn", "not installed", 0, 3).incremental


@pytest.mark.parametrize("model", ["knn", "logistic", "forest", "nb"])
def test_a_committee_asks_near_the_boundary(monkeypatch, model):
    plug(monkeypatch, MODELS, nb=GaussianNB)
    line = np.random.default_rng(0).uniform(-1, 1, 400)
    features, labels = numeric(line[:, None]), labelled((line > 0).astype(int), range(30))
    learner = build(Recipe(model, "committee", 0, 2), features, labels, UNSCORED)
    assert abs(line[learner.choose(pool(features, labels), 2)]).max() < 0.3


@pytest.mark.parametrize("model", ["knn", "auto"])
def test_a_strategy_sees_features_labels_and_the_model_and_cannot_change_them(monkeypatch, model):
    def lowest_first(candidates):
        np.testing.assert_array_equal(candidates.labelled_features, FEATURES.matrix[:30])
        assert (candidates.labels.tolist(), candidates.classes) == (TRUTH[:30].tolist(), 4)
        fitted = candidates.model.probabilities(candidates.labelled_features)
        assert fitted.argmax(axis=1).tolist() == candidates.labels.tolist()
        assert candidates.probabilities.shape == (90, 4)
        scores = -100 - candidates.features[:, 0]
        candidates.features[:] = candidates.labelled_features[:] = candidates.labels[:] = 0
        return scores

    plug(monkeypatch, STRATEGIES, own=lowest_first)
    expected = 30 + np.argsort(FEATURES.matrix[30:, 0])[:5]
    for _ in range(2):
        # One class has no label, so some picks of a batch would go to exploring.
        learner = build(Recipe(model, "own", 0, 4), FEATURES, LABELS, UNSCORED)
        chosen = learner.choose(pool(FEATURES, LABELS), 12)
        assert set(expected) <= set(chosen)


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda candidates: {}["x"], "KeyError"),
        (lambda candidates: [1, 2], r"shape \(2,\), not \(90,\)"),
        (lambda candidates: None, "shape"),
        (lambda candidates: np.full(len(candidates), np.nan), "NaN"),
        (GaussianNB, "is a function"),
    ],
)
def test_a_fault_is_named(monkeypatch, strategy, cause):
    plug(monkeypatch, STRATEGIES, own=strategy)
    with pytest.raises(PluginFailed, match=f'The strategy "own" .*{cause}'):
        build(Recipe("knn", "own", 0, 3), FEATURES, LABELS, UNSCORED)


@pytest.mark.parametrize("recipe", [Recipe("gone", "margin", 0, 3), Recipe("knn", "gone", 0, 3)])
def test_a_missing_plug_in_is_named(recipe):
    with pytest.raises(PluginFailed, match='"gone" is not installed'):
        build(recipe, FEATURES, LABELS, UNSCORED)
