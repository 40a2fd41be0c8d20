"""Means over seeds, with Student's t intervals. Differences are paired by seed."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askance.schemas.plans import SESSION_SWEEPS, Plan
from askance.schemas.sessions import Settings
from askance.schemas.studies import Arm, Band, Catch, Mean, Outcome, Report, Run, StudyResult
from askance.simulation.scoring import thinned

Numbers = NDArray[np.float64]

REPORTED_SETTINGS = {
    "model", "strategy", "neighbours", "seed", "ordered", "initial", "holdout", "budget",
    "suggestions", "guard", "overlap", "merge_copies",
}  # fmt: skip


def summarise(plan: Plan, runs: Sequence[Run], first: Settings) -> Report:
    """Sum up all of a plan's runs, given in order. `first` is the first run's session."""
    by_arm = [runs[start : start + plan.seeds] for start in range(0, plan.runs, plan.seeds)]
    finals = np.array([[run.final_accuracy for run in of_arm] for of_arm in by_arm])
    results = [result(arm, by_arm[arm.arm], finals) for arm in plan.arms]
    swept = set(SESSION_SWEEPS) & set(plan.arms[0].settings)
    return Report(
        name=plan.name,
        dataset=plan.dataset,
        rows=plan.rows,
        classes=runs[0].classes,
        basis=runs[0].basis,
        seeds=plan.seeds,
        settings=first.model_dump(mode="json", include=REPORTED_SETTINGS - swept),
        notes=plan.notes,
        results=[one for one in results if one.role == "result"],
        baselines=[one for one in results if one.role != "result"],
        bands=[band(of_arm) for of_arm in by_arm],
    )


def half_width(samples: Numbers) -> Numbers:
    """Half the 95% interval of the mean along the first axis; 0 for one sample."""
    from scipy.special import stdtrit

    count = len(samples)
    if count < 2:
        return np.zeros(samples.shape[1:])
    return np.asarray(stdtrit(count - 1, 0.975) * samples.std(axis=0, ddof=1) / np.sqrt(count))


def mean(values: ArrayLike, *, share: bool = False) -> Mean:
    """The mean and its interval, which for a `share` is cut to the range from 0 to 1."""
    samples = np.asarray(values, dtype=float)
    value, half = float(samples.mean()), float(half_width(samples))
    if len(samples) < 2:
        return Mean(value=value, low=None, high=None)
    low, high = value - half, value + half
    return Mean(
        value=value, low=max(low, 0) if share else low, high=min(high, 1) if share else high
    )


def percent(part: Numbers, whole: Numbers) -> Mean | None:
    """The ratio of two paired means in percent, with its interval by the delta method."""
    if whole.mean() == 0:
        return None
    ratio = part.mean() / whole.mean()
    return mean(100 * (ratio + (part - ratio * whole) / whole.mean()))


def result(arm: Arm, runs: Sequence[Run], finals: Numbers) -> StudyResult:
    """One arm's figures; `finals` (arms, seeds) holds every run's final accuracy."""
    own, ideal = finals[arm.arm], finals[arm.ideal]
    final = mean(own, share=True)
    unseen = [run.unseen_accuracy for run in runs if run.unseen_accuracy is not None]
    gain = None if arm.unguarded is None else mean(100 * (own - finals[arm.unguarded]))
    return StudyResult(
        **vars(arm),
        runs=len(runs),
        answers=mean([run.answers for run in runs]).value,
        start_accuracy=mean([run.curve[0][1] for run in runs]).value,
        final_accuracy=final.value,
        final_low=final.low,
        final_high=final.high,
        loss_points=mean(100 * (ideal - own)),
        loss_percent=percent(ideal - own, ideal),
        area=mean([run.area for run in runs], share=True),
        wrong_labels=mean([run.wrong_labels for run in runs], share=True),
        unseen_accuracy=mean(unseen, share=True) if unseen else None,
        catches=catches(arm, runs),
        guard_gain_points=gain,
        won_back=won_back(arm, finals),
    )


def won_back(arm: Arm, finals: Numbers) -> float | None:
    """The guard's gain over the bias's cost. A cost that may be none gives no meaningful ratio."""
    if arm.unguarded is None or arm.unbiased is None:
        return None
    cost = mean(finals[arm.unbiased] - finals[arm.unguarded])
    if (cost.value if cost.low is None else cost.low) <= 0:
        return None
    return float((finals[arm.arm] - finals[arm.unguarded]).mean() / cost.value)


def catches(arm: Arm, runs: Sequence[Run]) -> list[Catch]:
    outcomes = [outcome for run in runs for outcome in run.outcomes]
    return [
        catch(member.name, own)
        for number, member in enumerate(arm.members, 1)
        if (own := [one for one in outcomes if one.annotator == f"oracle-{number}"])
    ]


def catch(oracle: str, outcomes: Sequence[Outcome]) -> Catch:
    flagged = [one for one in outcomes if one.flagged_at is not None]
    delays = [
        one.flagged_at - one.onset for one in flagged if one.flagged_at and one.onset is not None
    ]
    caught = [delay for delay in delays if delay > 0]
    diagnoses = Counter(one.diagnosis for one in flagged).most_common(1)
    return Catch(
        annotator=outcomes[0].annotator,
        oracle=oracle,
        biased=outcomes[0].onset is not None,
        flagged=len(flagged),
        early=len(delays) - len(caught),
        held=sum(one.standing == "held" for one in outcomes),
        median_delay=median(caught) if caught else None,
        diagnosis=diagnoses[0][0] if diagnoses else None,
        check_share=sum(o.checks for o in outcomes) / max(sum(o.answers for o in outcomes), 1),
    )


def band(runs: Sequence[Run]) -> Band:
    """The mean curve. A run that ended early keeps its last accuracy."""
    measured = sorted({answers for run in runs for answers, _ in run.curve})
    grid = [measured[place] for place in thinned(len(measured))]
    curves = np.array([np.interp(grid, *np.array(run.curve).T) for run in runs])
    middle, half = curves.mean(axis=0), half_width(curves)
    accuracy, low, high = np.clip([middle, middle - half, middle + half], 0, 1).round(6).tolist()
    return Band(
        arm=runs[0].arm,
        onset=runs[0].onset,
        answers=grid,
        accuracy=accuracy,
        low=low,
        high=high,
        matrix=np.mean([run.matrix for run in runs], axis=0).round(6).tolist(),
    )
