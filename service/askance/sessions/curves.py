"""The accuracy curve."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from askance.intervals import wilson
from askance.learning import Learner, Score, evaluation
from askance.schemas.results import Basis, Curve, Point
from askance.sessions.cross_validation import hit_rates
from askance.sessions.models import NOTHING_TO_LEARN
from askance.sessions.runtime.learners import Unsaved, builder, is_worth_stepping, step
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.ledger import Ledger
from askance.sessions.state.marks import Mark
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
    ledger = service.journal.read(session_id, lambda live: live.ledger)
    basis, note = ledger.basis, None
    points: list[Point] = []
    if not ledger.corpus.can_be_learned_from:
        note = NOTHING_TO_LEARN
    elif basis == "blind_agreement":
        points, note = blind_curve(service.journal.read(session_id, lambda now: blind(now.ledger)))
    else:
        scored = scores(service, session_id)
        marks = [mark for mark, _ in scored]
        rates: Sequence[float | None] = [None] * len(marks)
        if ledger.is_cross_validated:
            rates = hit_rates(service, session_id, marks)
        points = [point(basis, *each, rate) for each, rate in zip(scored, rates, strict=True)]
    answers, accuracies = [p.answers for p in points], [p.accuracy for p in points]
    flat = note is None and evaluation.plateaued(answers, accuracies)
    return Curve(
        basis=basis,
        counts_training_rows=ledger.counts_training_rows,
        points=points,
        plateaued=flat,
        note=PLATEAU if flat else note,
    )


def blind_curve(answers: list[BlindAnswer]) -> tuple[list[Point], str | None]:
    """The points, and a note if the last rests on too little."""
    found = blind_points(answers)
    points = [Point(answers=p.answers, accuracy=p.accuracy, low=p.low, high=p.high) for p in found]
    evidence = len(answers) - (found[-1].first if found else 0)
    return points, TOO_FEW.format(evidence) if evidence < ENOUGH_BLIND else None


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


def point(basis: Basis, mark: Mark, score: Score, out_of_fold: float | None) -> Point:
    """`out_of_fold` is the share to count as right of the rows that the model trained on."""
    correct: float = score.correct
    if out_of_fold is not None:
        correct = score.unseen_correct + out_of_fold * (score.total - score.unseen_total)
    shown = Point(answers=mark.answers, accuracy=correct / score.total)
    if out_of_fold is None:
        shown.balanced_accuracy = score.balanced
    if basis == "holdout" or score.sampled:
        shown.low, shown.high = wilson(correct, score.total)
    if basis == "all_rows" and score.unseen_total:
        shown.unseen_accuracy = score.unseen_correct / score.unseen_total
    return shown


def scores(service: Service, session_id: str) -> list[tuple[Mark, Score]]:
    """The stored points, any that a crash or a large batch left out, and the present one."""

    def look(live: Live) -> tuple[list[Mark], Mark, Callable[[], Score | None], Unsaved]:
        score_now, now = live.learners.score_now(), live.ledger.now()
        marks = [mark for mark in live.ledger.marks.curve if mark.answers < now.answers]
        return marks, now, score_now, live.learners.scores

    marks, now, score_now, unsaved = service.journal.read(session_id, look)
    present = sure(score_now())
    known = dict(unsaved.copy())
    with service.store.read() as db:
        known |= {at: Score(*row) for at, row in sessions.read_points(db, session_id).items()}
    if missing := [mark for mark in marks if mark.position not in known]:
        found = work_out(service, session_id, missing)
        service.journal.write(session_id, lambda live: live.learners.scores.extend(found.items()))
        known |= found
    return [(mark, known[mark.position]) for mark in marks] + [(now, present)]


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
