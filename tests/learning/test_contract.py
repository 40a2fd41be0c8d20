"""What every model and every strategy must do."""

import numpy as np
import pyarrow as pa
import pytest

from askance.learning import (
    MODELS,
    STRATEGIES,
    Features,
    Labels,
    Recipe,
    Scoring,
    build,
    default_strategy,
    fit,
    refit_schedule,
)
from support.learning import UNSCORED, all_rows, blobs, features_of, labelled, numeric, pool

FEATURES, TRUTH = blobs()
STARTS = {"none": [], "one": [4], "one class": [0, 3, 6], "two": [0, 2], "many": range(30)}
every_model = pytest.mark.parametrize("model", MODELS)


@every_model
@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("start", STARTS)
def test_a_learner_drains_the_pool_and_agrees_with_its_model(model, strategy, start):
    recipe, labels = Recipe(model, strategy, 1, 4), labelled(TRUTH, STARTS[start])
    learner = build(recipe, FEATURES, labels, all_rows(TRUTH))
    blind = build(recipe, FEATURES, labels, UNSCORED)
    available, served = pool(FEATURES, labels), []
    for count in (1, 1, 7, 500):
        rows = learner.choose(available, count, served)
        assert len(rows) == min(count, available.sum())
        assert rows == blind.choose(available, count, served)
        available[rows] = False
        served += rows
    assert sorted([*served, *labels.rows]) == list(range(len(TRUTH)))
    assert learner.choose(available, 1, []) == learner.choose(available, 3, served) == []
    assert blind.score() is None

    fitted = fit(recipe, FEATURES, labels)
    shares = fitted.probabilities(FEATURES.matrix)
    np.testing.assert_array_equal(shares, learner.model.probabilities(FEATURES.matrix))
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    hits = fitted.decide(shares) == TRUTH
    score, unseen = learner.score(), pool(FEATURES, labels)
    assert (score.correct, score.total) == (hits.sum(), len(hits))
    assert (score.unseen_correct, score.unseen_total) == (hits[unseen].sum(), unseen.sum())
    assert score.balanced == pytest.approx(np.mean([hits[c::3].mean() for c in range(3)]))
    if not len(labels):
        assert learner.opinion(50) is None
        return
    suggestion, opinion = learner.opinion(50)
    assert suggestion == fitted.decide(shares)[50]
    np.testing.assert_allclose(opinion, shares[50], atol=1e-4)
    assert not np.delete(shares, labels.classes, axis=1).any()
    assert start != "many" or hits.mean() > 0.95


@every_model
@pytest.mark.parametrize("strategy", sorted(set(STRATEGIES) - {"random"}))
def test_a_cold_start_visits_each_cluster_once(model, strategy):
    truth = np.repeat(np.arange(4), [300, 60, 30, 20])
    features = numeric(np.eye(4)[truth] + np.random.default_rng(0).normal(0, 0.02, (410, 4)))
    recipe, asked = Recipe(model, strategy, 0, 4), []
    for _ in range(4):
        labels = labelled(truth, asked)
        asked += build(recipe, features, labels, UNSCORED).choose(pool(features, labels), 1, [])
    assert sorted(truth[asked]) == [0, 1, 2, 3]


@every_model
@pytest.mark.parametrize("copies", [100, 600, 3000])
def test_a_default_batch_is_not_made_of_near_copies(model, copies):
    random = np.random.default_rng(0)
    points = np.vstack([random.normal(size=(300, 2)), random.normal(0, 1e-3, (copies, 2))])
    points[:20, 0] = np.tile([-0.5, 0.5], 10)
    points[:20, 1] = np.repeat(np.linspace(-2, 2, 10), 2)
    features, labels = numeric(points), labelled((points[:, 0] > 0).astype(int), range(20))
    learner = build(Recipe(model, default_strategy(model), 0, 2), features, labels, UNSCORED)
    available = pool(features, labels)
    assert sum(row >= 300 for row in learner.choose(available, 10, [])) <= 1
    available[300] = False
    assert learner.choose(available, 1, [300])[0] < 300


@every_model
@pytest.mark.parametrize("strategy", ["least_confidence", "margin", "entropy"])
def test_a_plain_strategy_takes_the_highest_scores(model, strategy):
    features, truth = blobs(gap=1)
    labels = labelled(truth, range(30))
    learner = build(Recipe(model, strategy, 0, 3), features, labels, UNSCORED)
    scores = STRATEGIES[strategy].score(learner.model.probabilities(features.matrix))
    rows = learner.choose(pool(features, labels), 6, [])
    np.testing.assert_allclose(scores[rows], np.sort(scores[30:])[::-1][:6], atol=1e-4)


@every_model
def test_light_labels_give_way_to_heavy_ones(model):
    features = numeric(np.repeat([[0.0], [1.0]], 40, axis=0))
    side, heavy = np.arange(80) // 40, np.arange(80) % 5 < 2
    labels = Labels(np.arange(80), np.where(heavy, side, 1 - side), np.where(heavy, 1, 0.01))
    fitted = fit(Recipe(model, "margin", 0, 2, neighbours=30), features, labels)
    assert (fitted.probabilities(features.matrix)[np.arange(80), side] > 0.8).all()


AWKWARD = {
    "no column": lambda: Features.build(pa.table({"note": ["a"] * 30}), []),
    "constant": lambda: numeric(np.ones((30, 2))),
    "huge": lambda: numeric(np.linspace(-1, 1, 60).reshape(30, 2) * [1e300, 1.7e308]),
    "one wild value": lambda: numeric(np.append(np.arange(29.0), 1e30)[:, None]),
    "wide": lambda: numeric(np.random.default_rng(0).normal(size=(30, 300))),
    "same text": lambda: features_of({"t": "text"}, t=["same"] * 30),
    "mostly empty text": lambda: features_of({"t": "text"}, t=[None] * 28 + ["a b"] * 2),
}


@every_model
@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_features_give_finite_probabilities(model, kind):
    features, labels = AWKWARD[kind](), labelled(np.arange(30) % 12, range(22))
    learner = build(Recipe(model, default_strategy(model), 0, 12), features, labels, UNSCORED)
    np.testing.assert_allclose(learner.model.probabilities(features.matrix).sum(axis=1), 1)
    assert sorted(learner.choose(pool(features, labels), 9, [])) == list(range(22, 30))


@every_model
@pytest.mark.parametrize("classes", [0, 1])
def test_a_session_may_have_fewer_than_two_classes(model, classes):
    labels = labelled(TRUTH * 0, range(8 * classes))
    learner = build(Recipe(model, default_strategy(model), -3, classes), FEATURES, labels, UNSCORED)
    assert len(set(learner.choose(pool(FEATURES, labels), 3, []))) == 3
    assert learner.model.probabilities(FEATURES.matrix[:0]).shape == (0, classes)


def test_a_big_pool_is_sampled_yet_drains():
    features, truth = blobs(rows=7000)
    scoring = Scoring(np.arange(1000, 7000), truth[1000:])
    labels = labelled(truth, range(30))
    learner = build(Recipe("logistic", "margin", 0, 3), features, labels, scoring)
    assert (learner.score().sampled, learner.score().total) == (True, 5000)
    assert sorted(learner.choose(pool(features, labels), 7000, [])) == list(range(30, 7000))


def test_auto_follows_trees_on_a_rule_and_discriminants_on_a_slope():
    points = np.random.default_rng(0).normal(size=(1200, 12))
    features = numeric(points)

    def accuracy(model, truth):
        recipe, labels = Recipe(model, "margin", 0, 2), labelled(truth.astype(int), range(250))
        score = build(recipe, features, labels, all_rows(truth)).score()
        return score.unseen_correct / score.unseen_total

    rule, slope = (abs(points[:, 0]) < 1) & (points[:, 1] > -0.5), points.sum(axis=1) > 0
    assert accuracy("auto", rule) > 0.95 > 0.8 > accuracy("logistic", rule)
    assert accuracy("auto", slope) > 0.92 > 0.88 > accuracy("forest", slope)


def test_fits_grow_rarer_but_stay_a_small_share_of_the_labels():
    intervals = [refit_schedule(labels, FEATURES).interval for labels in range(5000)]
    assert intervals == sorted(intervals)
    assert intervals[0] == 1
    assert 100 < intervals[-1] < 500
