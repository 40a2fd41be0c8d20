"""What is kept of a finished run."""

from typing import NamedTuple

import numpy as np

from askance.errors import InvalidInput
from askance.schemas.studies import Arm, Outcome, Run
from askance.simulation.drive import Drive, Given

MOST_POINTS = 501


class FinishedRun(NamedTuple):
    """A run's scores, and its answers in order."""

    run: Run
    given: list[Given]


def thinned(count: int) -> list[int]:
    """Evenly spread positions in a list of `count`, with the first and the last."""
    return [round(place) for place in np.linspace(0, count - 1, min(count, MOST_POINTS))]


def record(drive: Drive, arm: Arm) -> FinishedRun:
    results, session = drive.client.results, drive.session
    curve, confusion = results.curve(session.id), results.confusion(session.id)
    if not curve.points:
        raise InvalidInput(f"These session settings give a run no accuracy curve. {curve.note}")
    points = [(point.answers, point.accuracy) for point in curve.points]
    given, onsets = drive.given(), onsets_of(drive, arm)
    first = min((onset for onset in onsets.values() if onset is not None), default=None)
    run = Run(
        run=drive.run,
        arm=arm.arm,
        seed=session.seed,
        session_id=session.id,
        basis=curve.basis,
        answers=len(given),
        onset=None if first is None else first * len(onsets),
        final_accuracy=curve.points[-1].accuracy,
        unseen_accuracy=curve.points[-1].unseen_accuracy,
        area=mean_height(points),
        wrong_labels=sum(one.answer != one.truth for one in given) / max(len(given), 1),
        curve=[points[place] for place in thinned(len(points))],
        classes=confusion.classes,
        matrix=confusion.matrix,
        outcomes=outcomes(drive, onsets) if session.guard else [],
    )
    if curve.basis == "holdout":
        run.unseen_accuracy = run.final_accuracy
    return FinishedRun(run, given)


def mean_height(points: list[tuple[int, float]]) -> float:
    """The area under a curve by the trapezoid rule, divided by the curve's length."""
    answers, accuracy = np.array(points).T
    length = answers[-1] - answers[0]
    return float(np.trapezoid(accuracy, answers) / length if length else accuracy[-1])


def onsets_of(drive: Drive, arm: Arm) -> dict[str, int | None]:
    """By annotator, how many answers come before the bias; None where it never acts."""
    return {
        seat.annotator: onset if member.strength > 0 and onset < seat.share else None
        for seat, member in zip(drive.seats, arm.members, strict=True)
        for onset in [seat.sets_in()]
    }


def outcomes(drive: Drive, onsets: dict[str, int | None]) -> list[Outcome]:
    return [
        Outcome.model_validate({**vars(report), "onset": onsets[report.annotator]})
        for report in drive.client.guard.annotators(drive.session.id)
        if report.annotator in onsets
    ]
