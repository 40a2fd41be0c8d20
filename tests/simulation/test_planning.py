from datetime import UTC, datetime

import pytest

from askance.errors import InvalidInput, TooLarge
from askance.schemas.datasets import Dataset
from askance.schemas.studies import StudySettings
from askance.simulation import ORACLES
from askance.simulation.planning import plan_study
from askance.simulation.runner import batches

DATASET = Dataset(
    id="ds", name="table", rows=100, labelled=100, classes=["a", "b"], columns=[], id_column=None,
    label_column="label", text_model=None, notes=[], created_at=datetime.now(UTC),
)  # fmt: skip


def plan(dataset=DATASET, **settings):
    return plan_study(StudySettings(**settings), dataset)


def titles(planned, role="result"):
    return [arm.title for arm in planned.arms if arm.role == role]


def test_by_default_each_oracle_is_one_result_and_baselines_are_apart():
    planned = plan(classes=["b", "a"])
    assert titles(planned) == list(ORACLES)
    assert titles(planned, "random_sampling") == ["ideal, strategy random"]
    assert titles(planned, "full_strength") == [
        "gamblers (strength 1)",
        "regret_aversion (strength 1)",
    ]
    assert {arm.ideal for arm in planned.arms} == {0}
    assert planned.session.items() >= {"preset": "paper", "ordered": True}.items()
    assert [run for batch in batches(planned) for run in batch] == list(range(11 * 30))


def test_regret_aversion_is_left_out_without_an_order():
    planned = plan()
    assert titles(planned) == list(ORACLES)[:-1]
    assert "regret_aversion is left out" in planned.notes[0]


def test_a_sweep_leaves_given_values_alone_and_runs_the_ideal_once():
    oracles = ["ideal", "herding", {"name": "cognitive", "strength": 0.3}]
    assert titles(plan(oracles=oracles, sweep={"strength": [0.5, 1, 1]})) == [
        "ideal",
        "herding (strength 0.5)",
        "herding",
        "cognitive (strength 0.3)",
    ]


def test_each_arm_is_compared_with_the_ideal_on_its_own_model():
    planned = plan(oracles=["herding"], sweep={"model": ["knn", "logistic"]}, baselines=False)
    assert [planned.arms[arm.ideal].title for arm in planned.arms[:2]] == [
        "ideal, model knn",
        "ideal, model logistic",
    ]
    assert planned.settings_of(31).items() >= {"model": "logistic", "seed": 1}.items()


def test_a_guarded_arm_is_linked_to_its_twins():
    team = {"team": ["herding", {"name": "ideal", "error_rate": 0.1}]}
    planned = plan(oracles=[team], sweep={"guard": [False, True]}, baselines=False)
    off, on = planned.arms[:2]
    assert (off.unguarded, on.unguarded) == (None, off.arm)
    assert planned.arms[on.unbiased].title == "ideal + ideal (error rate 0.1), guard off"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"oracles": ["hearding"]}, "Use one of: ideal, herding"),
        ({"oracles": [{"team": ["ideal", "regret_aversion"]}]}, "needs an order"),
        ({"session": {"ordered": True}}, "no order is given"),
        ({"classes": ["a", "c"]}, 'leaves out "b"'),
        ({"classes": ["a", "b"], "session": {"classes": ["b", "a"]}}, "differ"),
        ({"oracles": [{"name": "herding", "shuffle": True}]}, "gamblers only"),
        ({"oracles": [{"name": "ideal", "strength": 1}]}, "has no bias"),
        ({"dataset": DATASET.model_copy(update={"labelled": 98})}, "none for 2 of its 100"),
        ({"dataset": DATASET.model_copy(update={"classes": ["a"]})}, "one class"),
    ],
)
def test_what_cannot_run_is_refused(settings, cause):
    with pytest.raises(InvalidInput, match=cause):
        plan(**settings)


def test_a_huge_sweep_is_refused_before_it_is_spelt_out():
    shares = [step / 100 for step in range(100)]
    with pytest.raises(TooLarge, match="20,000 runs"):
        plan(sweep={"onset": shares, "strength": shares, "error_rate": shares})
