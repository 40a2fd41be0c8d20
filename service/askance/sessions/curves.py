"""The accuracy curve."""

from collections.abc import Callable
from itertools import groupby, pairwise
from typing import NamedTuple

from askance.intervals import wilson
from askance.learning import Learner, Score, evaluation
from askance.schemas.results import Basis, Curve, Point
from askance.sessions.runtime.learners import Unsaved, builder, is_worth_stepping, step
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.ledger import Ledger, Mark
from askance.store import sessions

ENOUGH_BLIND = 20
TOO_FEW = (
    "Too few recent blind answers ({}) to say firmly how good the model is. Go on labelling, "
    "or order a blind round."
)
PLATEAU = "More labels have stopped helping: the curve has been flat for a third of the answers."


class BlindAnswer(NamedTuple):
    """An answer given with no suggestion, to a row that the model had been tested on."""

    answers: int
    row: int
    label: int
    predicted: int


def curve(service: Service, session_id: str) -> Curve:
    basis = service.journal.read(session_id, lambda live: live.ledger.basis)
    if basis != "blind_agreement":
        return judged(basis, [point(basis, *scored) for scored in scores(service, session_id)])
    answers = service.journal.read(session_id, lambda live: blind(live.ledger))
    found = blind_points(answers)
    points = [Point(answers=p.answers, accuracy=p.accuracy, low=p.low, high=p.high) for p in found]
    if (evidence := len(answers) - (found[-1].first if found else 0)) < ENOUGH_BLIND:
        return Curve(basis=basis, points=points, plateaued=False, note=TOO_FEW.format(evidence))
    return judged(basis, points)


def judged(basis: Basis, points: list[Point]) -> Curve:
    flat = evaluation.plateaued([p.answers for p in points], [p.accuracy for p in points])
    return Curve(basis=basis, points=points, plateaued=flat, note=PLATEAU if flat else None)


def blind(ledger: Ledger) -> list[BlindAnswer]:
    return [
        BlindAnswer(count, query.row, query.vote.label, query.issued.predicted)
        for count, query in enumerate(ledger.answered.values(), 1)
        if query.issued.purpose == "blind"
        and query.issued.shares is None
        and query.issued.predicted is not None
        and query.vote is not None
        and not query.vote.suspect
    ]


def blind_points(answers: list[BlindAnswer]) -> list[evaluation.BlindPoint]:
    hits = [answer.label == answer.predicted for answer in answers]
    return evaluation.blind_curve([answer.answers for answer in answers], hits)


def point(basis: Basis, answers: int, score: Score) -> Point:
    accuracy = score.correct / score.total
    shown = Point(answers=answers, accuracy=accuracy, balanced_accuracy=score.balanced)
    if basis == "holdout" or score.sampled:
        shown.low, shown.high = wilson(score.correct, score.total)
    if basis == "all_rows" and score.unseen_total:
        shown.unseen_accuracy = score.unseen_correct / score.unseen_total
    return shown


def scores(service: Service, session_id: str) -> list[tuple[int, Score]]:
    """The stored points, any that a crash or a large batch left out, and the present one."""

    def look(live: Live) -> tuple[list[Mark], int, Callable[[], Score | None], Unsaved]:
        score_now, answers = live.learners.score_now(), live.ledger.answers
        marks = [mark for mark in live.ledger.curve if mark.answers < answers]
        return marks, answers, score_now, live.learners.scores

    marks, answers, score_now, unsaved = service.journal.read(session_id, look)
    present = sure(score_now())
    known = dict(unsaved.copy())
    with service.store.read() as db:
        known |= {at: Score(*row) for at, row in sessions.read_points(db, session_id).items()}
    if missing := [mark for mark in marks if mark.position not in known]:
        found = work_out(service, session_id, missing)
        service.journal.write(session_id, lambda live: live.learners.scores.extend(found.items()))
        known |= found
    return [(mark.answers, known[mark.position]) for mark in marks] + [(answers, present)]


def work_out(service: Service, session_id: str, marks: list[Mark]) -> dict[int, Score]:
    """Rebuild the learner at each mark; kNN steps from one to the next."""
    live = service.journal.read(session_id, lambda live: live)

    def rebuilt(mark: Mark) -> Learner:
        with live.lock:
            build = builder(live.ledger, mark)
        return build()

    found = {}
    for _, run in groupby(marks, key=lambda mark: mark.shape):
        alike = list(run)
        learner = rebuilt(alike[0])
        found[alike[0].position] = sure(learner.score())
        for before, mark in pairwise(alike):
            changes = live.ledger.labels.changes[before.version : mark.version]
            steps = learner.recipe.incremental and is_worth_stepping(changes, mark)
            learner = step(learner, changes) if steps else rebuilt(mark)
            found[mark.position] = sure(learner.score())
    return found


def sure(score: Score | None) -> Score:
    assert score is not None, "a session that is not scored blind has rows to score on"
    return score
