import numpy as np
import pytest
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from askance.learning.models.classifiers import Examples
from askance.learning.models.forest import grow
from support.learning import blobs


@pytest.mark.parametrize("public", [DecisionTreeClassifier, ExtraTreeClassifier])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_the_builder_grows_the_tree_that_the_public_class_does(public, form):
    features, truth = blobs(gap=1)
    matrix, bag = form(features.matrix), np.random.default_rng(0).integers(3, size=60)
    examples = Examples(matrix[:60], truth[:60], np.ones(60), 3)
    ours = grow(examples, [bag], 2, public is ExtraTreeClassifier, seed=7)
    theirs = public(max_features=2, random_state=7).fit(matrix[:60], truth[:60], bag)
    np.testing.assert_array_equal(ours.predict(matrix), theirs.predict_proba(matrix))
