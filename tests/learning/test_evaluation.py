import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from askance.intervals import wilson
from askance.learning.agreement import agreement
from askance.learning.evaluation import (
    ClassFigures,
    balanced_accuracy,
    class_report,
    confusion,
)


@pytest.mark.parametrize(("correct", "total"), [(0, 5), (3, 7), (40, 40), (812, 1000)])
def test_wilson_is_scipys(correct, total):
    expected = binomtest(correct, total).proportion_ci(method="wilson")
    assert wilson(correct, total) == pytest.approx(tuple(expected))


def test_reports_leave_undefined_figures_out():
    matrix = confusion([0, 0, 0, 1], [0, 0, 2, 0], 3)
    assert matrix.tolist() == [[2, 0, 1], [1, 0, 0], [0, 0, 0]]
    expected = [ClassFigures(2 / 3, 2 / 3, 3), ClassFigures(None, 0, 1), ClassFigures(0, None, 0)]
    assert class_report(matrix) == expected
    assert balanced_accuracy(matrix) == 1 / 3
    assert balanced_accuracy(confusion([], [], 2)) is None
    assert wilson(0, 0) == (0, 1)


def test_alpha_on_krippendorffs_example_with_missing_answers():
    table = {"A": "123321412...", "B": "1233224125.3", "C": ".3332342251.", "D": "12332441251."}
    votes = [{who: int(row[i]) for who, row in table.items() if row[i] != "."} for i in range(12)]
    found = agreement(votes)
    assert (found.rows, len(found.pairs)) == (11, 6)
    assert found.alpha == pytest.approx(0.743, abs=5e-4)
    assert agreement(votes, ordered=True).alpha == pytest.approx(0.815, abs=5e-4)


def test_kappa_is_scikit_learns():
    first, second = np.random.default_rng(0).integers(3, size=(2, 50))
    found = agreement([{"b": one, "a": other} for one, other in zip(first, second, strict=True)])
    (pair,) = found.pairs
    assert (pair.first, pair.second, pair.rows) == ("a", "b", 50)
    assert pair.agreement == pytest.approx(found.agreement) == np.mean(first == second)
    assert pair.kappa == pytest.approx(metrics.cohen_kappa_score(first, second))
    (ordinal,) = agreement(
        [{"a": a, "b": b} for a, b in zip(first, second, strict=True)], ordered=True
    ).pairs
    weighted = metrics.cohen_kappa_score(first, second, weights="quadratic")
    assert ordinal.kappa == pytest.approx(weighted)


def test_agreement_is_undefined_without_overlap_or_variety():
    alone, uniform = agreement([{"a": 0}]), agreement([{"a": 0, "b": 0}] * 3)
    assert (alone.alpha, alone.agreement, alone.pairs) == (None, None, [])
    assert (uniform.alpha, uniform.agreement, uniform.pairs[0].kappa) == (None, 1, None)
