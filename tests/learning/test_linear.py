import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from askance.learning import Recipe, fit
from support.learning import blobs, labelled


@pytest.mark.parametrize("width", [4, 90])
@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_is_scikit_learns_whether_or_not_it_is_solved_in_the_span(width, classes):
    features, truth = blobs(width=width, classes=classes, gap=0.3)
    weights = np.linspace(0.2, 1, 30)
    ours = fit(
        Recipe("logistic", "margin", 0, classes), features, labelled(truth, range(30), weights)
    )
    theirs = LogisticRegression().fit(features.matrix[:30], truth[:30], weights)
    expected = theirs.predict_proba(features.matrix)
    np.testing.assert_allclose(ours.probabilities(features.matrix), expected, atol=0.03)
