"""The slow work of a goal: estimating the model's errors, and labelling the table for an audit."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from askance.jobs import Job, Wait
from askance.learning import Model
from askance.learning.types import Floats
from askance.quality.goal import forecast, risks
from askance.quality.goal.limits import Limit, limits_of
from askance.quality.goal.risks import Risks
from askance.schemas.goals import Goal
from askance.state.corpus import NO_LABEL
from askance.state.events import AuditOpened, Decision, Estimated, Event
from askance.state.goal import ALL_ROWS
from askance.state.session import SessionState

SAMPLED, RISKIEST = 4_000, 0.06
NEWEST = 0.4
"""The weight of a new estimate, beside the last one's projection. Fits vary a good deal."""
SUSPECT_RISK = 0.5


class Pending:
    """One event that is being worked out. Methods run under the session's lock."""

    def __init__(self) -> None:
        self._job: tuple[object, Job[Event]] | None = None

    def emit(
        self, key: object, prepare: Callable[[], Callable[[], Event]]
    ) -> Decision[Wait | None]:
        """Work that was begun under the same `key` still serves, though answers came meanwhile."""
        if self._job is None or self._job[0] != key:
            self._job = key, Job(prepare())
        if not (job := self._job[1]).is_done:
            return Wait(job.result)
        self._job = None
        yield job.result()
        return None


def estimator(state: SessionState, goal: Goal, model: Model, known: int) -> Callable[[], Event]:
    """Take what an estimate needs, from a model of the first `known` rows. The call is slow."""
    limits = limits_of(goal.model_copy(update={"error": goal.error or 1.0}), state.classes)
    leaders, labels = state.leaders, state.now().labels
    rows = np.flatnonzero(
        ~state.pool.covered[:known] & (leaders == np.arange(len(leaders)))[:known]
    )
    unlabelled, remaining = state.pool.unlabelled_groups, state.pool.remaining
    standing, corpus = state.standing_labels().label, state.corpus
    random = state.recipe().random("estimate", labels)
    sharpness, surprise, last = state.sharpness, state.goal.surprise, state.goal.estimate

    def estimate() -> Event:
        some = random.permutation(rows)[:SAMPLED]
        found = Risks.of(model, corpus.features(), some, sharpness, limits)
        weights = np.bincount(leaders)[some].astype(np.float64)
        weights *= remaining / weights.sum()
        sizes = [each.size(standing) + weights @ (found.labels == each.subject) for each in limits]
        subjects = [each.subject for each in limits]
        new = Estimated(labels, unlabelled, subjects, [round(float(x), 1) for x in sizes], [], [])
        for subject, losses in zip(subjects, found.losses, strict=True):
            left = _smoothed(risks.loss_left(losses, weights) * surprise, subject, new, last)
            new.losses.append(left.round(2).tolist())
        allowances = [max(each.allowance(x), 0.5) for each, x in zip(limits, sizes, strict=True)]
        worst = int(np.argmax([each[0] for each in new.losses] / np.array(allowances)))
        if subjects[worst] == ALL_ROWS:
            return new
        order = np.argsort(-found.losses[worst], kind="stable")
        return replace(new, riskiest=some[order[: 8 + round(RISKIEST * labels)]].tolist())

    return estimate


def _smoothed(left: Floats, subject: int, new: Estimated, last: Estimated | None) -> Floats:
    if last is None or subject not in last.subjects or not left[0]:
        return left
    more = last.unlabelled - new.unlabelled
    if not 0 <= more <= last.labels or new.labels > 2 * last.labels:  # Rows or labels came.
        return left
    expected = float(forecast.projected(last, subject, np.array(float(more))))
    weight = 1 - (1 - NEWEST) ** max(1, more / (0.05 * last.labels + 8))
    smoothed: Floats = left * (max(expected, 0.01) / left[0]) ** (1 - weight)
    return smoothed


def opener(
    state: SessionState,
    limits: list[Limit],
    model: Callable[[], Model] | None,
    outlook: forecast.Forecast,
    reads_most: bool,
) -> Callable[[], Event]:
    """Take what it needs to give every row a label and a rate. The call is slow."""
    standing, corpus, leaders = state.standing_labels(), state.corpus, state.leaders
    sharpness, surprise = state.sharpness, state.goal.surprise

    def open_audit() -> Event:
        labels, is_doubted = standing.label.astype(np.int64), standing.suspect | standing.disputed
        chances = 1 - np.where(is_doubted | (labels == NO_LABEL), SUSPECT_RISK, outlook.slips)
        losses = np.array([each.worst(labels) * (1 - chances) for each in limits])
        rows = np.flatnonzero((labels == NO_LABEL) & (leaders == np.arange(len(labels))))
        if model is not None:
            found = Risks.of(model(), corpus.features(), rows, sharpness, limits)
            labels[rows], chances[rows] = found.labels, found.chances
            losses[:, rows] = np.minimum(found.losses * surprise, 1)
        labels, chances, losses = labels[leaders], chances[leaders], losses[:, leaders]
        allowances = np.array([each.allowance(each.size(labels)) for each in limits])
        load = round(float((losses.sum(axis=1) / np.maximum(allowances, 0.5)).max()), 3)
        thousandths = np.rint(1000 * chances).astype(np.int64).tolist()
        levels = risks.levels(losses, allowances).tolist()
        expected = None if reads_most else load
        return AuditOpened(labels.tolist(), thousandths, levels, outlook.readings, expected)

    return open_audit
