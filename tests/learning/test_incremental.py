from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

from askance.learning import Labels, Recipe, build
from askance.learning.matrices import dense
from askance.learning.models.knn import keys_of, nearest
from askance.learning.types import STEPPED_STRATEGIES
from support.learning import UNSCORED, all_rows, blobs, features_of, labelled, numeric, pool

ROWS = 60


def dataset(kind, seed, rows=ROWS):
    random = np.random.default_rng(seed)
    if kind == "text":
        words = [" ".join(random.choice(list("abcdefg"), random.integers(4))) for _ in range(rows)]
        return features_of({"t": "text"}, t=words)
    shape = (rows, random.choice([1, 3, 17, 70]))
    if kind == "grid":
        return numeric(random.integers(3, size=shape).astype(float))
    far = random.integers(2, size=(rows, 1)) * 3000 * (kind == "tight clusters")
    return numeric(random.normal(size=shape) + far)


KINDS = ["smooth", "grid", "tight clusters", "text"]
changes = st.tuples(st.integers(0, 24), st.integers(0, 2), st.sampled_from([0, 0.3, 0.7, 1, 1]))


@settings(max_examples=60)
@given(
    st.sampled_from(KINDS),
    st.sampled_from(sorted(STEPPED_STRATEGIES)),
    st.integers(0, 999),
    st.integers(1, 7),
    st.lists(changes, min_size=15, max_size=50),
)
def test_updates_equal_a_rebuild_bit_for_bit(kind, strategy, seed, neighbours, steps):
    features, truth = dataset(kind, seed), np.arange(ROWS) % 3
    recipe, held = Recipe("knn", strategy, seed, 3, neighbours), {}
    learner = build(recipe, features, labelled(truth, []), all_rows(truth))
    for row, cls, weight in steps:
        learner.update(row, cls, weight)
        held[row] = (row, cls, weight)
    kept = np.array(sorted(each for each in held.values() if each[2])).reshape(-1, 3)
    labels = Labels(kept[:, 0].astype(int), kept[:, 1].astype(int), kept[:, 2])
    rebuilt, available = build(recipe, features, labels, all_rows(truth)), pool(features, labels)
    assert learner.score() == rebuilt.score()
    for count in (1, ROWS):
        assert learner.choose(available, count, []) == rebuilt.choose(available, count, [])
    if len(labels):
        opinions = [learner.opinion(row)[1] for row in range(ROWS)]
        np.testing.assert_array_equal(opinions, [rebuilt.opinion(row)[1] for row in range(ROWS)])
        np.testing.assert_array_equal(opinions, learner.model.probabilities(features.matrix))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_the_shortlist_loses_no_neighbour(kind, seed):
    matrix, ranks = dataset(kind, seed, 150).matrix, np.arange(1, 101)
    every = [keys_of(matrix[[row] * 100] - matrix[:100], ranks) for row in range(150)]
    np.testing.assert_array_equal(nearest(matrix, matrix[:100], ranks, 5), np.sort(every)[:, :5])


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(1, 7), st.integers(8, 50))
def test_it_is_scikit_learns_classifier_away_from_ties(seed, neighbours, count):
    raw = np.random.default_rng(seed).normal(5, [1, 10, 0.1], (ROWS, 3))
    points, truth = (raw - raw.mean(axis=0)) / raw.std(axis=0), np.arange(ROWS) % 3
    recipe = Recipe("knn", "margin", seed, 3, neighbours)
    learner = build(recipe, numeric(raw), labelled(truth, range(3)), UNSCORED)
    for row in range(3, count):
        learner.update(row, truth[row], 1.0)
    peer = KNeighborsClassifier(neighbours).fit(points[:count], truth[:count])
    clear = np.diff(peer.kneighbors(points, neighbours + 1)[0])[:, -1] > 1e-5
    ours = np.array([learner.opinion(row)[1] for row in range(ROWS)])
    assert clear.mean() > 0.9
    np.testing.assert_allclose(ours[clear], peer.predict_proba(points)[clear])


@pytest.mark.parametrize("classes", [3, 4])
def test_the_papers_learner_always_asks_a_row_of_least_confidence(classes):
    features, truth = blobs(gap=1)
    labels = labelled(truth, [0])
    learner = build(Recipe("knn", "least_confidence", 0, classes), features, labels, UNSCORED)
    available = pool(features, labels)
    while available.any():
        confidence = learner.model.probabilities(features.matrix).max(axis=1)
        (row,) = learner.choose(available, 1, [])
        assert confidence[row] == confidence[available].min()
        learner.update(row, truth[row], 1.0)
        available[row] = False


def test_ties_follow_the_seed_and_not_the_row_order():
    features, truth = numeric(np.zeros((40, 1))), np.arange(40) // 10 % 2
    labels = labelled(truth, range(20))
    recipes = [Recipe("knn", "least_confidence", seed, 2, 2) for seed in range(20)]
    learners = [build(recipe, features, labels, UNSCORED) for recipe in recipes]
    assert len({each.choose(pool(features, labels), 1, [])[0] for each in learners}) > 8
    opinions = {(each.opinion(30)[0], each.opinion(30)[1][0]) for each in learners}
    assert opinions == {(0, 1), (0, 0.5), (1, 0.5), (1, 0)}


def test_a_model_taken_earlier_does_not_change():
    features, truth = blobs()
    learner = build(Recipe("knn", "margin", 0, 3), features, labelled(truth, [0]), UNSCORED)
    earlier = learner.model
    learner.update(0, 2, 1.0)
    assert earlier.probabilities(features.matrix[:1]).tolist() == [[1, 0, 0]]
    assert learner.model.probabilities(features.matrix[:1]).tolist() == [[0, 0, 1]]


def test_rows_without_text_are_near_each_other():
    features = features_of({"t": "text"}, t=[None, "", "red fox", "red fox"])
    assert not dense(features.matrix[:2]).any()
    labels = labelled(np.array([0, 0, 1, 1]), [0, 2])
    learner = build(Recipe("knn", "margin", 0, 2, 1), features, labels, UNSCORED)
    assert [learner.opinion(row)[0] for row in (1, 3)] == [0, 1]


@pytest.mark.parametrize("share", [1, 0.3, 0.002])
def test_a_short_batch_from_a_big_pool_is_the_start_of_the_whole_ranking(share):
    features, truth = blobs(rows=5000, gap=3)
    labels = labelled(truth, range(200), np.linspace(0.5, 1, 200).round(1))
    learner = build(Recipe("knn", "margin", 0, 3), features, labels, UNSCORED)
    available = np.random.default_rng(0).random(5000) < share
    ranking = learner.choose(available, 5000, [])
    for count in (1, 5, 60):
        assert learner.choose(available, count, []) == ranking[:count]


def test_a_pass_begun_ahead_gives_the_same_learner():
    features = numeric(np.random.default_rng(0).normal(size=(20_000, 50)))
    truth, recipe = np.arange(20_000) % 3, Recipe("knn", "least_confidence", 0, 3)
    learner = build(recipe, features, labelled(truth, range(200)), all_rows(truth))
    with ThreadPoolExecutor(1) as threads:
        for row in range(200, 208):
            learner.expect(row, threads)
    for row in range(200, 208):
        learner.update(row, truth[row], 1)
    labels = labelled(truth, range(208))
    rebuilt, available = build(recipe, features, labels, all_rows(truth)), pool(features, labels)
    assert learner.score() == rebuilt.score()
    assert learner.choose(available, 500, []) == rebuilt.choose(available, 500, [])
