"""The accuracy curve."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import groupby, pairwise

from askance.intervals import wilson
from askance.learning import Learner, Score, outlook
from askance.schemas.results import Basis, Curve, Point
from askance.service import Service
from askance.sessions import journal
from askance.sessions.advice import Verdict, advise, too_few_blind
from askance.sessions.cross_validation import hit_rates
from askance.sessions.models import why_no_model
from askance.sessions.runtime.learners import Unsaved, builder, is_worth_stepping, step
from askance.sessions.runtime.loaded import LoadedSession
from askance.sessions.samples import Sample
from askance.state.checkpoints import Checkpoint
from askance.state.session import SessionState
from askance.store import sessions

FEWEST_BLIND = 5


def curve(service: Service, session_id: str) -> Curve:
    def look(session: LoadedSession) -> tuple[Sample, int]:
        return Sample.of(session), session.state.pool.blind_left

    sample, blind_left = journal.read(service, session_id, look)
    state, moments = sample.session.state, sample.moments
    points: list[Point] = []
    if not state.corpus.can_be_learned_from:
        verdict = Verdict("unsure", why_no_model(state))
    elif state.basis != "blind_agreement":
        points = scored_points(service, session_id, state)
        (latest,) = sample.evidence(service, moments[-1:])
        verdict = advise(outlook.gain(latest), moments[-1].labels, blind_left=0)
    elif len(sample.known) < FEWEST_BLIND:
        verdict = too_few_blind(len(sample.known), FEWEST_BLIND, blind_left)
    else:
        evidence = sample.evidence(service, moments)
        points = [
            blind_point(moment.answers, each)
            for moment, each in zip(moments, evidence, strict=True)
            if len(each.now)
        ]
        verdict = advise(outlook.gain(evidence[-1]), moments[-1].labels, blind_left)
    return Curve(
        basis=state.basis,
        counts_training_rows=state.counts_training_rows,
        points=points,
        plateaued=verdict.advice == "stop",
        **verdict._asdict(),
    )


def blind_point(answers: int, evidence: outlook.Evidence) -> Point:
    value, low, high = outlook.accuracy(evidence)
    return Point(answers=answers, accuracy=value, low=low, high=high)


def scored_points(service: Service, session_id: str, state: SessionState) -> list[Point]:
    """The points of a session that has labels to score on."""
    with nullcontext() if state.is_incremental else service.reports.turn():
        scored = scores(service, session_id)
        checkpoints = [checkpoint for checkpoint, _ in scored]
        rates: Sequence[float | None] = [None] * len(checkpoints)
        if state.is_cross_validated:
            rates = hit_rates(service, session_id, checkpoints)
    return [point(state.basis, *each, rate) for each, rate in zip(scored, rates, strict=True)]


def point(basis: Basis, checkpoint: Checkpoint, score: Score, out_of_fold: float | None) -> Point:
    """`out_of_fold` is the share to count as right of the rows that the model trained on."""
    correct: float = score.correct
    if out_of_fold is not None:
        correct = score.unseen_correct + out_of_fold * (score.total - score.unseen_total)
    shown = Point(answers=checkpoint.answers, accuracy=correct / score.total)
    if out_of_fold is None:
        shown.balanced_accuracy = score.balanced
    if basis == "holdout" or score.sampled:
        shown.low, shown.high = wilson(correct, score.total)
    if basis == "all_rows" and score.unseen_total:
        shown.unseen_accuracy = score.unseen_correct / score.unseen_total
    return shown


def scores(service: Service, session_id: str) -> list[tuple[Checkpoint, Score]]:
    """The stored points, any that a crash or a large batch left out, and the present one."""

    def look(
        session: LoadedSession,
    ) -> tuple[list[Checkpoint], Checkpoint, Callable[[], Score | None], Unsaved]:
        score_now, now = session.learners.score_now(), session.state.now()
        checkpoints = [
            checkpoint
            for checkpoint in session.state.checkpoints.curve
            if checkpoint.answers < now.answers
        ]
        return checkpoints, now, score_now, session.learners.scores

    checkpoints, now, score_now, unsaved = journal.read(service, session_id, look)
    present = sure(score_now())
    known = dict(unsaved.copy())
    with service.store.read() as db:
        known |= {at: Score(*row) for at, row in sessions.read_points(db, session_id).items()}
    if missing := [checkpoint for checkpoint in checkpoints if checkpoint.position not in known]:
        found = work_out(service, session_id, missing)
        with service.store.write() as db:
            if sessions.lock(db, [session_id]):
                rows = [(session_id, at, *vars(score).values()) for at, score in found.items()]
                sessions.add_points(db, rows)
        known |= found
    return [(checkpoint, known[checkpoint.position]) for checkpoint in checkpoints] + [
        (now, present)
    ]


def work_out(service: Service, session_id: str, checkpoints: list[Checkpoint]) -> dict[int, Score]:
    """Rebuild the learner at each checkpoint; kNN steps from one to the next."""
    session = journal.read(service, session_id, lambda session: session)

    def rebuilt(checkpoint: Checkpoint) -> Learner:
        with session.lock:
            build = builder(session.state, checkpoint)
        return build()

    found = {}
    for _, run in groupby(checkpoints, key=lambda each: (each.shape, each.is_interim)):
        alike = list(run)
        learner = rebuilt(alike[0])
        found[alike[0].position] = sure(learner.score())
        for before, checkpoint in pairwise(alike):
            changes = session.state.labels.changes[before.version : checkpoint.version]
            steps = learner.recipe.incremental and is_worth_stepping(changes, checkpoint)
            learner = step(learner, changes) if steps else rebuilt(checkpoint)
            found[checkpoint.position] = sure(learner.score())
    return found


def sure(score: Score | None) -> Score:
    assert score is not None, "a session that is not scored blind has rows to score on"
    return score
