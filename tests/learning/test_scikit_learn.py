"""What holds for any scikit-learn classifier with `predict_proba`."""

from functools import partial

import numpy as np
import pytest
import skops.io
from sklearn import (
    calibration,
    discriminant_analysis,
    ensemble,
    feature_selection,
    gaussian_process,
    linear_model,
    model_selection,
    naive_bayes,
    neighbors,
    neural_network,
    preprocessing,
    semi_supervised,
    svm,
    tree,
)
from sklearn.pipeline import make_pipeline

from askance.errors import PluginFailed
from askance.learning import MODELS, Labels, OutOfFold, Recipe, build, export_model, fit
from support.learning import UNSCORED, blobs, features_of, labelled, numeric, pool
from support.plugins import plug

pytestmark = [
    pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning"),
    pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::UserWarning"),
]


def scaled_in_place():
    scaler = preprocessing.StandardScaler(copy=False)
    return make_pipeline(scaler, linear_model.LogisticRegression())


def searched():
    folds = model_selection.StratifiedKFold(3, shuffle=True)
    return model_selection.GridSearchCV(tree.ExtraTreeClassifier(), {"max_depth": [9]}, cv=folds)


CLASSIFIERS = {
    "gaussian_nb": naive_bayes.GaussianNB,
    "multinomial_nb": naive_bayes.MultinomialNB,
    "categorical_nb": naive_bayes.CategoricalNB,
    "neighbours": neighbors.KNeighborsClassifier,
    "radius": neighbors.RadiusNeighborsClassifier,
    "dense_metric": partial(neighbors.KNeighborsClassifier, metric="minkowski", p=3),
    "centroid": neighbors.NearestCentroid,
    "lda": discriminant_analysis.LinearDiscriminantAnalysis,
    "qda": discriminant_analysis.QuadraticDiscriminantAnalysis,
    "calibrated_svc": lambda: calibration.CalibratedClassifierCV(svm.SVC(), ensemble=False),
    "gaussian_process": partial(gaussian_process.GaussianProcessClassifier, optimizer=None),
    "extra_trees": partial(ensemble.ExtraTreesClassifier, 5),
    "boosting": partial(ensemble.HistGradientBoostingClassifier, max_iter=3, min_samples_leaf=2),
    "bagged_neighbours": lambda: ensemble.BaggingClassifier(neighbors.KNeighborsClassifier(), 2),
    "perceptron": partial(neural_network.MLPClassifier, (8,), solver="lbfgs", max_iter=30),
    "scaled_in_place": scaled_in_place,
    "chi2": lambda: make_pipeline(
        feature_selection.SelectPercentile(feature_selection.chi2, percentile=75),
        linear_model.LogisticRegression(C=100),
    ),
    "searched": searched,
    "stacked": lambda: ensemble.StackingClassifier([("k", neighbors.KNeighborsClassifier())], cv=2),
}
TRUTH = np.arange(90) % 3
NAMES = ["z", "007", "a", "unseen"]
RANDOM = np.random.default_rng(0)
NUMBERS = {f"x{n}": RANDOM.normal(6 * (n == TRUTH), 1).tolist() for n in range(3)}
WORDS = {"t": [f"{['red', 'green', 'blue'][cls]} item {RANDOM.integers(4)}" for cls in TRUTH]}
KINDS = {**dict.fromkeys(NUMBERS, "numeric"), "t": "text"}
COLUMNS = {"numbers": NUMBERS, "text": {**NUMBERS, **WORDS}}
FEATURES = {name: features_of(KINDS, **columns) for name, columns in COLUMNS.items()}
RECIPE = Recipe("own", "margin", 1, 4)


@pytest.fixture(params=CLASSIFIERS)
def any_classifier(request, monkeypatch):
    plug(monkeypatch, MODELS, own=CLASSIFIERS[request.param])


@pytest.mark.parametrize("table", FEATURES)
def test_it_gets_through_a_cold_start_and_a_class_with_one_label(any_classifier, table):
    features = FEATURES[table]
    for rows in ([0, 1], [0, 1, 2], [2, *range(0, 45, 3), *range(1, 45, 3)]):
        labels = labelled(TRUTH, rows)
        learner = build(RECIPE, features, labels, UNSCORED)
        assert len(set(learner.choose(pool(features, labels), 3))) == 3
        shares = learner.model.probabilities(features.matrix)
        np.testing.assert_allclose(shares.sum(axis=1), 1)
        assert not np.delete(shares, labels.classes, axis=1).any()


@pytest.mark.parametrize("table", FEATURES)
def test_it_learns_repeats_itself_and_exports(any_classifier, table):
    features = FEATURES[table]
    before = features.matrix.copy()
    labels = labelled(TRUTH, range(60), np.resize([1, 1, 0.5, 1], 60))
    model = fit(RECIPE, features, labels)
    shares = model.probabilities(features.matrix)
    assert (model.decide(shares) == TRUTH)[60:].mean() > 0.75
    again = fit(RECIPE, features, labels).probabilities(features.matrix)
    np.testing.assert_array_equal(shares, again)
    assert abs(features.matrix - before).max() == 0

    content = export_model(RECIPE, features, labels, NAMES)
    types = skops.io.get_untrusted_types(data=content)
    assert {name.split(".")[0] for name in types} <= {"sklearn", "numpy", "scipy", "functools"}
    pipeline, rows = (
        skops.io.loads(content, types),
        list(zip(*COLUMNS[table].values(), strict=True)),
    )
    np.testing.assert_allclose(pipeline.predict_proba(rows), shares[:, :3], atol=2e-3)
    assert pipeline.classes_.tolist() == NAMES[:3]


@pytest.mark.parametrize("name", ["gaussian_nb", "neighbours", "scaled_in_place", "lda"])
def test_light_labels_give_way_whether_or_not_it_takes_weights(monkeypatch, name):
    plug(monkeypatch, MODELS, own=CLASSIFIERS[name])
    side, heavy = np.arange(80) // 40, np.arange(80) % 5 < 2
    features = numeric(np.random.default_rng(0).normal(side, 0.1)[:, None])
    labels = Labels(np.arange(80), np.where(heavy, side, 1 - side), np.where(heavy, 1, 0.01))
    model = fit(RECIPE, features, labels)
    assert (model.decide(model.probabilities(features.matrix)) == side).mean() > 0.95


def test_with_enough_labels_it_is_the_classifier_itself(monkeypatch):
    plug(monkeypatch, MODELS, own=naive_bayes.GaussianNB)
    (features, truth), weights = blobs(gap=1), np.linspace(0.2, 1, 30)
    ours = fit(Recipe("own", "margin", 0, 3), features, labelled(truth, range(30), weights))
    matrix = features.matrix.astype(float)
    theirs = naive_bayes.GaussianNB().fit(matrix[:30], truth[:30], weights)
    np.testing.assert_allclose(ours.probabilities(features.matrix), theirs.predict_proba(matrix))


def test_the_seed_reaches_it_and_a_shared_instance_is_left_unfitted(monkeypatch):
    shared = ensemble.ExtraTreesClassifier(3)
    plug(monkeypatch, MODELS, own=shared)
    features, truth = blobs(gap=1)
    models = [
        fit(Recipe("own", "margin", n, 3), features, labelled(truth, range(30))) for n in (0, 1)
    ]
    assert not np.array_equal(*(model.probabilities(features.matrix) for model in models))
    assert shared.random_state is None and not hasattr(shared, "classes_")


def test_it_gives_opinions_out_of_fold(monkeypatch):
    plug(monkeypatch, MODELS, own=CLASSIFIERS["calibrated_svc"])
    folds = OutOfFold(
        RECIPE, lambda: FEATURES["numbers"], labelled(TRUTH, range(12)), np.arange(90)
    )
    assert folds.predict(np.arange(12)).tolist() == TRUTH[:12].tolist()


def test_a_row_beyond_a_kernels_reach_ties(monkeypatch):
    plug(monkeypatch, MODELS, own=semi_supervised.LabelSpreading)
    model = fit(RECIPE, FEATURES["numbers"], labelled(TRUTH, [0, 1]))
    assert model.probabilities(np.full((1, 3), 99, np.float32)).tolist() == [[0.5, 0.5, 0, 0]]


def giving(result):
    class Odd:
        def fit(self, features, classes):
            return self

        def predict_proba(self, features):
            return result(features.shape[0])

    return Odd


@pytest.mark.parametrize(
    ("plugin", "cause"),
    [
        (svm.SVC, "SVC lacks fit or predict_proba"),
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: exit(3), "SystemExit"),
        (partial(linear_model.LogisticRegression, C=-1), "The 'C' parameter"),
        (giving(lambda rows: np.ones((rows, 7))), r"shape \(\d+, 7\), not \(\d+, 2\)"),
        (giving(lambda rows: np.full((rows, 2), np.nan)), "NaN"),
        (giving(lambda rows: np.full((rows, 2), -1)), "negative"),
        (giving(lambda rows: "no"), "could not convert"),
    ],
)
def test_a_fault_is_named_from_the_first_fit_on(monkeypatch, plugin, cause):
    plug(monkeypatch, MODELS, own=plugin)
    with pytest.raises(PluginFailed, match=f'The model "own" .*{cause}'):
        fit(RECIPE, FEATURES["numbers"], labelled(TRUTH, [0, 1]))


def test_a_model_that_skops_cannot_save_is_named(monkeypatch):
    step = preprocessing.FunctionTransformer(lambda matrix: matrix)
    plug(monkeypatch, MODELS, own=make_pipeline(step, naive_bayes.GaussianNB()))
    with pytest.raises(PluginFailed, match='"own" cannot be saved'):
        export_model(RECIPE, FEATURES["numbers"], labelled(TRUTH, range(9)), NAMES)
