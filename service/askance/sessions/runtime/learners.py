"""A session's learner, as a cache of its ledger.

Every method runs under the session's lock and returns at once. Work that takes long goes to a
thread, and the caller gets `NotReady`, to wait on with no lock and no transaction held.
"""

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from typing import NamedTuple

from askance.learning import IncrementalLearner, Learner, Model, Score, build, fit, refit_interval
from askance.sessions.state.labelbook import Change
from askance.sessions.state.ledger import Ledger
from askance.sessions.state.marks import Mark

INLINE_WORK = 20_000_000
"""How many matrix entries kNN updates may read while the session's lock is held."""
LEAST_STEP_WORK = 100_000
"""What an update costs on the smallest table, in the same unit."""
HEAD_START_SECONDS = 0.01

Unsaved = deque[tuple[int, Score]]
"""Curve points by position, waiting for the next commit."""


class NotReady(Exception):
    """Call `wait` outside the lock, then try again."""

    def __init__(self, wait: Callable[[], object] = lambda: None) -> None:
        self.wait = wait


class Serving(NamedTuple):
    learner: Learner
    mark: Mark


def builder(ledger: Ledger, mark: Mark) -> Callable[[], Learner]:
    """Take what the learner at `mark` needs from the ledger; the call needs no lock."""
    rows, classes = mark.shape
    corpus, recipe = ledger.corpus, ledger.recipe(classes)
    labels, scoring = ledger.labels.training(mark.version), ledger.scoring(rows)
    return lambda: build(recipe, corpus.features(rows), labels, scoring)


def soon(work: Callable[[], Learner], awaited: threading.Event) -> Learner:
    """Let the reply that asked for a fit go out first, unless someone is waiting for the fit."""
    awaited.wait(HEAD_START_SECONDS)
    return work()


def is_worth_stepping(changes: Sequence[Change], to: Mark) -> bool:
    """A rebuild takes in about eight labels in the time of one update."""
    return len(changes) <= max(32, to.labels // 8)


def step(learner: Learner, changes: Sequence[Change]) -> Learner:
    assert isinstance(learner, IncrementalLearner)
    for change in changes:
        learner.update(change.row, change.label, change.weight)
    return learner


class Learners(ABC):
    """Hands out the learner that chooses queries, and the model at the latest position."""

    def __init__(self, ledger: Ledger, threads: Executor) -> None:
        self.ledger = ledger
        self.scores: Unsaved = deque()
        self._threads = threads
        self._awaited = threading.Event()
        self._jobs: dict[tuple[int, tuple[int, int]], Future[Learner]] = {}

    @property
    def nbytes(self) -> int:
        done = (job for job in list(self._jobs.values()) if job.done() and not job.cancelled())
        return sum(job.result().nbytes for job in done if job.exception() is None)

    @abstractmethod
    def serving(self) -> Serving: ...

    @abstractmethod
    def score_now(self) -> Callable[[], Score | None]:
        """The score at the present position, to be called outside the lock."""

    @abstractmethod
    def model_now(self) -> Callable[[], Model]:
        """The model at the present position, to be called outside the lock."""

    @abstractmethod
    def fit_is_due(self) -> bool: ...

    @abstractmethod
    def begin(self) -> None:
        """The session's lock was just taken."""

    @abstractmethod
    def before_answer(self) -> None: ...

    def expect(self, learner: Learner, row: int) -> None:
        """A row was just chosen, so its label is likely to come."""
        if isinstance(learner, IncrementalLearner):
            learner.expect(row, self._threads)

    def _start(self, mark: Mark) -> Future[Learner]:
        key = mark.version, mark.shape
        if key not in self._jobs:
            self._awaited.clear()
            self._jobs[key] = self._threads.submit(soon, builder(self.ledger, mark), self._awaited)
        job = self._jobs[key]
        if job.done() and job.exception() is not None:
            del self._jobs[key]  # This caller gets the error, and the next one a new try.
        return job

    def _result(self, mark: Mark) -> Learner:
        job = self._start(mark)
        if not job.done() or job.exception() is not None:
            self._awaited.set()
            raise NotReady(job.result)
        return job.result()


class Stepped(Learners):
    """kNN: one learner that follows the labels a change at a time."""

    def __init__(self, ledger: Ledger, threads: Executor) -> None:
        super().__init__(ledger, threads)
        self._mark: Mark | None = None
        self._steps_taken = 0

    def begin(self) -> None:
        self._steps_taken = 0

    def fit_is_due(self) -> bool:
        return False

    def serving(self) -> Serving:
        learner = self._latest()
        assert self._mark is not None
        return Serving(learner, self._mark)

    def score_now(self) -> Callable[[], Score | None]:
        score = self._latest().score()
        return lambda: score

    def model_now(self) -> Callable[[], Model]:
        """The model is only its labels, so it needs no pass over the pool."""
        corpus, recipe = self.ledger.corpus, self.ledger.recipe()
        labels = self.ledger.labels.training(self.ledger.labels.version)
        return lambda: fit(recipe, corpus.features(), labels)

    def _latest(self) -> Learner:
        now = self.ledger.now()
        if self._mark is None or self._mark.shape != now.shape:
            self._mark, self._jobs = now, {}
        learner = self._result(self._mark)
        changes = self.ledger.labels.changes[self._mark.version :]
        self._mark = now
        if not changes:
            return learner
        job = self._jobs.popitem()[1]
        self._steps_taken += len(changes)
        cost = max(LEAST_STEP_WORK, self.ledger.corpus.features().step_cost)
        if self._steps_taken <= max(2, INLINE_WORK // cost):
            self._jobs[now.version, now.shape] = job
            return step(learner, changes)
        if is_worth_stepping(changes, now):
            self._jobs[now.version, now.shape] = self._threads.submit(step, learner, changes)
        return self._result(now)

    def before_answer(self) -> None:
        """Score the point before the answer if that is quick; the curve fills in any others."""
        if self.ledger.basis != "blind_agreement":
            with suppress(NotReady):
                if (score := self._latest().score()) is not None:
                    self.scores.append((self.ledger.position + 1, score))


class Refitted(Learners):
    """Slow models: refitted at `Fit` events, while the fit before goes on serving."""

    def __init__(self, ledger: Ledger, threads: Executor) -> None:
        super().__init__(ledger, threads)
        self._scored = ledger.position

    def begin(self) -> None:
        pass

    def before_answer(self) -> None:
        pass

    def fit_is_due(self) -> bool:
        if not self.ledger.marks.fits:
            return True
        last, now = self.ledger.marks.fits[-1], self.ledger.now()
        if (last.shape, last.classes_seen) != (now.shape, now.classes_seen):
            return True
        return now.version - last.version >= self._interval(last)

    def serving(self) -> Serving:
        previous, last = self.ledger.marks.fits[0], self.ledger.marks.fits[-1]
        age = self.ledger.labels.version - previous.version
        if previous.labels and previous.shape == last.shape and age < 2 * self._interval(previous):
            self._start(previous)
            mark = previous
        else:
            mark = last
        self._score_later(last)
        return Serving(self._result(mark), mark)

    def score_now(self) -> Callable[[], Score | None]:
        job = self._start(self.ledger.now())
        return lambda: job.result().score()

    def model_now(self) -> Callable[[], Model]:
        job = self._start(self.ledger.now())
        return lambda: job.result().model

    def _interval(self, mark: Mark) -> int:
        if not self.ledger.corpus.has_features:
            raise NotReady(self.ledger.corpus.features)
        return refit_interval(mark.labels, self.ledger.corpus.features())

    def _start(self, mark: Mark) -> Future[Learner]:
        if (mark.version, mark.shape) not in self._jobs:
            kept = {(each.version, each.shape) for each in self.ledger.marks.fits}
            self._jobs = {key: job for key, job in self._jobs.items() if key in kept}
        return super()._start(mark)

    def _score_later(self, mark: Mark) -> None:
        job = self._start(mark)
        if mark.position > self._scored and self.ledger.basis != "blind_agreement":
            self._scored = mark.position
            self._threads.submit(score_into, self.scores, mark.position, job)


def score_into(scores: Unsaved, position: int, job: Future[Learner]) -> None:
    if (score := job.result().score()) is not None:
        scores.append((position, score))
