"""A session's learner, as a cache of its state.

Every method runs under the session's lock and returns at once: with a learner, or with a `Wait`
or a function that is to be called outside the lock.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from askance.jobs import Background, Job, Wait
from askance.learning import (
    IncrementalLearner,
    Learner,
    Model,
    Schedule,
    Score,
    build,
    fit,
    refit_schedule,
    score_of,
)
from askance.state.checkpoints import Checkpoint, Shape
from askance.state.labelbook import LabelChange
from askance.state.session import SessionState

INLINE_WORK = 20_000_000
"""How many matrix entries kNN updates may read while the session's lock is held."""
LEAST_STEP_WORK = 100_000
"""What an update costs on the smallest table, in the same unit."""
KNOWN_SHARE = 0.95
"""A fit goes on serving after rows are added, as long as it has this share of them."""

Unsaved = deque[tuple[int, Score]]
"""Curve points by position, waiting for the next commit."""


class Serving(NamedTuple):
    """The learner that chooses queries, and the moment whose labels it has."""

    learner: Learner
    checkpoint: Checkpoint

    @property
    def rows(self) -> int:
        """How many of the dataset's first rows it knows."""
        return self.checkpoint.shape.rows


class Present(NamedTuple):
    """A slow model on the labels as they stand, for reports and predictions."""

    key: tuple[int, Shape]
    model: Job[Model]
    score: Job[Score | None]


def builder(state: SessionState, checkpoint: Checkpoint) -> Callable[[], Learner]:
    """Take what the learner at a checkpoint needs from the state; the call needs no lock."""
    corpus, rows = state.corpus_when(checkpoint.is_interim), checkpoint.shape.rows
    recipe = state.recipe(checkpoint.shape)
    labels, scoring = state.labels.training(checkpoint.version), state.scoring(rows)
    return lambda: build(recipe, corpus.features(rows), labels, scoring)


def is_worth_stepping(changes: Sequence[LabelChange], to: Checkpoint) -> bool:
    """A rebuild takes in about eight labels in the time of one update."""
    return len(changes) <= max(32, to.labels // 8)


def step(learner: Learner, changes: Sequence[LabelChange]) -> Learner:
    assert isinstance(learner, IncrementalLearner)
    for change in changes:
        learner.update(change.row, change.label, change.weight)
    return learner


class Learners(ABC):
    """Hands out the learner that chooses queries, and the model at the latest position."""

    def __init__(self, state: SessionState, background: Background) -> None:
        self.state = state
        self.scores: Unsaved = deque()
        self._background = background
        self._jobs: dict[tuple[int, Shape], Job[Learner]] = {}
        """Learners by the version of their labels and their shape."""

    @property
    def nbytes(self) -> int:
        return sum(job.result().nbytes for job in list(self._jobs.values()) if job.is_done)

    @abstractmethod
    def serving(self, *, every_row: bool = False) -> Serving | Wait:
        """Unless it must have `every_row`, the learner may lack those that were just added."""

    @abstractmethod
    def score_now(self) -> Callable[[], Score | None]:
        """The score at the present position."""

    @abstractmethod
    def model_now(self) -> Callable[[], Model]:
        """The model at the present position."""

    def fit_is_due(self, *, every_row: bool) -> bool:
        return False

    def begin(self) -> None:  # noqa: B027
        """The session's lock was just taken."""

    def before_answer(self) -> None:  # noqa: B027
        """An answer is about to be recorded."""

    def expect(self, row: int) -> None:  # noqa: B027
        """A row was just chosen, so its label is likely to come."""

    def _job(self, checkpoint: Checkpoint) -> Job[Learner]:
        key = checkpoint.version, checkpoint.shape
        if key not in self._jobs:
            self._jobs[key] = self._background.start(builder(self.state, checkpoint))
        return self._jobs[key]

    def _ready(self, checkpoint: Checkpoint) -> Serving | Wait:
        job = self._job(checkpoint)
        return Serving(job.result(), checkpoint) if job.is_done else Wait(job.result)


class Stepped(Learners):
    """kNN: one learner that follows the labels a change at a time."""

    def __init__(self, state: SessionState, background: Background) -> None:
        super().__init__(state, background)
        self._reached: Checkpoint | None = None
        self._steps_taken = 0

    def begin(self) -> None:
        self._steps_taken = 0

    def serving(self, *, every_row: bool = False) -> Serving | Wait:
        now = self.state.now()
        if self._reached is None or self._reached.shape != now.shape:
            self._reached, self._jobs = now, {}
        if isinstance(before := self._ready(self._reached), Wait):
            return before
        changes, self._reached = self.state.labels.changes[self._reached.version :], now
        if not changes:
            return Serving(before.learner, now)
        key, job = (now.version, now.shape), self._jobs.popitem()[1]
        self._steps_taken += len(changes)
        cost = max(LEAST_STEP_WORK, self.state.corpus.features().step_cost)
        if self._steps_taken <= max(2, INLINE_WORK // cost):
            step(before.learner, changes)
            self._jobs[key] = job
        elif is_worth_stepping(changes, now):
            self._jobs[key] = self._background.start(partial(step, before.learner, changes))
        return self._ready(now)

    def score_now(self) -> Callable[[], Score | None]:
        """The learner itself must not be used outside the lock, where it may be stepping on."""
        if isinstance(serving := self.serving(), Wait):
            another = builder(self.state, self.state.now())
            return lambda: another().score()
        score = serving.learner.score()
        return lambda: score

    def model_now(self) -> Callable[[], Model]:
        """The model is only its labels, so it needs no pass over the pool."""
        corpus, recipe = self.state.corpus, self.state.recipe()
        labels = self.state.labels.training(self.state.labels.version)
        return lambda: fit(recipe, corpus.features(), labels)

    def before_answer(self) -> None:
        """Score the point before the answer if that is quick; the curve fills in any others."""
        if self.state.basis == "blind_agreement" or isinstance(serving := self.serving(), Wait):
            return
        if (score := serving.learner.score()) is not None:
            self.scores.append((self.state.position + 1, score))

    def expect(self, row: int) -> None:
        (job,) = self._jobs.values()
        learner = job.result()
        assert isinstance(learner, IncrementalLearner)
        learner.expect(row, self._background.threads)


class Refitted(Learners):
    """Slow models: refitted at `Fit` events, while the fit before goes on serving."""

    def __init__(self, state: SessionState, background: Background) -> None:
        super().__init__(state, background)
        self._scored = state.position
        self._present: Present | None = None

    @property
    def nbytes(self) -> int:
        model = self._present and self._present.model
        return super().nbytes + (model.result().nbytes if model and model.is_done else 0)

    def fit_is_due(self, *, every_row: bool) -> bool:
        if not self.state.checkpoints.fits:
            return True
        last, now = self.state.checkpoints.fits[-1], self.state.now()
        if not self._covers(last, every_row) or last.classes_seen != now.classes_seen:
            return True
        return now.version - last.version >= self._schedule(last).interval

    def _covers(self, fit: Checkpoint, every_row: bool) -> bool:
        """Whether a fit has all the classes and priors, and enough of the rows."""
        rows, classes, priors = fit.shape
        enough = rows >= self.state.rows * (1 if every_row else KNOWN_SHARE)
        return enough and (classes, priors) == (len(self.state.classes), self.state.priors.version)

    def serving(self, *, every_row: bool = False) -> Serving | Wait:
        previous, last = self.state.checkpoints.fits[0], self.state.checkpoints.fits[-1]
        version = self.state.labels.version
        still_serves = (
            previous.labels
            and self._covers(previous, every_row)
            and version - last.version < self._schedule(last).delay
            and version - previous.version < 2 * self._schedule(previous).interval
        )
        ready = self._ready(previous if still_serves else last)
        self._score_later(last)
        return ready

    def score_now(self) -> Callable[[], Score | None]:
        return self._present_fit().score.result

    def model_now(self) -> Callable[[], Model]:
        return self._present_fit().model.result

    def _present_fit(self) -> Present:
        """Whoever asks for it runs it, so it never takes the background from labelling."""
        state, now = self.state, self.state.now()
        key = now.version, now.shape
        if self._present is None or self._present.key != key:
            corpus, recipe, scheduled = state.corpus, state.recipe(), self._jobs.get(key)
            labels, scoring = state.labels.training(now.version), state.scoring(state.rows)
            model = Job(
                lambda: (
                    scheduled.result().model
                    if scheduled
                    else fit(recipe, corpus.features(), labels)
                )
            )
            score = Job(lambda: score_of(model.result(), corpus.features(), labels, scoring))
            self._present = Present(key, model, score)
        return self._present

    def _schedule(self, fit: Checkpoint) -> Schedule:
        return refit_schedule(fit.labels, self.state.corpus.features(), fit.team)

    def _job(self, checkpoint: Checkpoint) -> Job[Learner]:
        if (checkpoint.version, checkpoint.shape) not in self._jobs:
            kept = {(each.version, each.shape) for each in self.state.checkpoints.fits}
            self._jobs = {key: job for key, job in self._jobs.items() if key in kept}
        return super()._job(checkpoint)

    def _score_later(self, checkpoint: Checkpoint) -> None:
        """A point that a busy server leaves out is worked out when the curve is read."""
        job = self._job(checkpoint)
        if checkpoint.position > self._scored and self.state.basis != "blind_agreement":
            self._scored = checkpoint.position
            self._background.if_idle(job, partial(score_into, self.scores, checkpoint.position))


def score_into(scores: Unsaved, position: int, learner: Learner) -> None:
    if (score := learner.score()) is not None:
        scores.append((position, score))
