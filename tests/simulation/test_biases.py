"""Each oracle against the words of the paper's section III."""

from collections import Counter

import pytest

from askance.simulation import ORACLES, Turn

CLASSES = ["healthy", "pancreatitis", "localized", "metastatic"]
BUDGET = 80


def decisions(name, numbers=range(BUDGET), truth="pancreatitis", suggestion="healthy", **settings):
    oracle = ORACLES[name](**settings)
    return [
        oracle.decide(Turn(truth, suggestion, CLASSES, number, BUDGET, seed))
        for seed in range(2000 // len(numbers))
        for number in numbers
    ]


def shares(decided):
    counts = Counter(label for _, label in decided)
    return [counts[name] / len(decided) for name in CLASSES]


def near(*expected):
    return pytest.approx(list(expected), abs=0.035)


def test_ideal_agrees_with_the_truth_and_corrects_the_rest():
    assert set(decisions("ideal", suggestion="pancreatitis")) == {(True, "pancreatitis")}
    assert set(decisions("ideal")) == {(False, "pancreatitis")}


def test_herding_indiscriminately_agrees():
    assert set(decisions("herding")) == {(True, "healthy")}


@pytest.mark.parametrize(("name", "onset"), [("cognitive", 0), ("hot_hand", 48)])
def test_blind_disagreement_is_followed_by_a_uniform_draw(name, onset):
    decided = decisions(name, range(onset, BUDGET), suggestion="pancreatitis")
    assert {agree for agree, _ in decided} == {False}
    assert shares(decided) == near(0.25, 0.25, 0.25, 0.25)


@pytest.mark.parametrize(
    ("name", "onset"), [("representative", 32), ("anchoring", 40), ("hot_hand", 48)]
)
def test_late_biases_give_the_truth_until_exactly_their_onset(name, onset):
    assert set(decisions(name, range(onset))) == {(False, "pancreatitis")}
    assert set(decisions(name, [onset])) != {(False, "pancreatitis")}


def test_representative_agrees_at_random_and_otherwise_draws_uniformly():
    decided = decisions("representative", range(32, BUDGET))
    disagreed = [one for one in decided if not one.agree]
    assert [len(disagreed) / len(decided)] == near(0.5)
    assert shares(disagreed) == near(0.25, 0.25, 0.25, 0.25)


def test_anchoring_always_agrees_after_its_onset():
    assert set(decisions("anchoring", range(40, BUDGET))) == {(True, "healthy")}


def test_gamblers_is_forced_to_be_wrong_on_a_fraction():
    assert shares(decisions("gamblers")) == near(1 / 6, 0.5, 1 / 6, 1 / 6)
    assert shares(decisions("gamblers", strength=1))[1] == 0


def test_shuffling_gamblers_draws_from_the_true_labels():
    oracle, labels = ORACLES["gamblers"](strength=1, shuffle=True), CLASSES[:2] + CLASSES[1:2] * 2
    turns = (Turn("pancreatitis", None, CLASSES, seed=seed, labels=labels) for seed in range(2000))
    assert shares([oracle.decide(turn) for turn in turns]) == near(0.25, 0.75, 0, 0)


def test_regret_aversion_gives_the_next_higher_grade_on_a_fraction():
    assert shares(decisions("regret_aversion")) == near(0, 0.5, 0.5, 0)
    assert shares(decisions("regret_aversion", truth="metastatic", strength=1)) == [0, 0, 0, 1]


@pytest.mark.parametrize("name", ["herding", "anchoring"])
def test_followers_are_honest_with_nothing_to_follow(name):
    assert set(decisions(name, suggestion=None)) == {(None, "pancreatitis")}


@pytest.mark.parametrize("name", ORACLES)
def test_every_oracle_keeps_the_contract(name):
    assert {agree for agree, _ in decisions(name, suggestion=None)} == {None}
    assert all(label == "healthy" for agree, label in decisions(name) if agree)
    slipping = decisions("ideal", error_rate=0.3)
    assert decisions(name, onset=1, error_rate=0.3) == slipping
    assert decisions(name, strength=0, error_rate=0.3) == slipping
    assert shares(slipping) == near(0.1, 0.7, 0.1, 0.1)


def test_a_decision_does_not_depend_on_earlier_ones():
    forwards = decisions("cognitive")[:BUDGET]
    assert decisions("cognitive", range(BUDGET)[::-1])[:BUDGET] == forwards[::-1]
