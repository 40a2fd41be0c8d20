"""A fair sample of a session's rows, and what its models of each size predict for them.

Predictions are slow to make, so they are stored. They depend on no blind answer's standing, so an
answer that comes later, or turns suspect, changes every figure with no new fit.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from askance.errors import Conflict
from askance.learning.outlook import Evidence
from askance.learning.unseen import Predictions, half_of, predict_unseen, spread_sample
from askance.service import Service
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.checkpoints import Checkpoint, Shape
from askance.state.corpus import Indices
from askance.state.session import SessionState
from askance.store import sessions

FROM_THE_TABLE, MOST_HELD_OUT = 500, 2_000
SMALL_RESERVE = 200
"""A reserve under this size, and under a tenth of the rows, is joined by a sample of the table."""
POINT_GROWTH, LEAST_STEP = 1.25, 8
"""From one point to the next the labels grow by this factor, and by at least so many."""


class Fit(NamedTuple):
    """What fixes a model's training set."""

    version: int
    shape: Shape
    is_halved: bool = False


class Moment(NamedTuple):
    """A point of the curve: its model, and the model of about half as many labels."""

    answers: int
    labels: int
    now: Fit
    before: Fit

    @property
    def fits(self) -> tuple[Fit, Fit]:
        return self.now, self.before


@dataclass(frozen=True)
class Sample:
    """A session's sample as it is now, safe to use after the lock is let go."""

    session: LoadedSession
    checkpoints: list[Checkpoint]
    """The curve's, and last the present."""
    reserve: Indices
    candidates: Indices
    """Besides the reserve, the sample has `size` of these rows."""
    size: int
    known: Indices
    """The sorted rows whose class may be scored on."""
    truth: Indices
    sampled_rows: int
    """How many rows have had their chance of being in the sample."""
    merges: int
    is_interim: bool

    @classmethod
    def of(cls, session: LoadedSession) -> "Sample":
        state = session.state
        reserve, known, truth, candidates, size = _rows_of(state)
        present = state.now()._replace(version=state.checkpoints.recent_version)
        checkpoints = [*state.checkpoints.curve, present]
        edition = len(state.classes.renumberings), state.is_interim
        sampled = state.sampled_rows if len(reserve) else state.rows
        return cls(session, checkpoints, reserve, candidates, size, known, truth, sampled, *edition)

    @cached_property
    def moments(self) -> list[Moment]:
        """The earlier points, and last the present."""
        *earlier, present = self.checkpoints
        kept: list[Checkpoint] = []
        for each in earlier:
            last = kept[-1].labels if kept else 0
            is_due = each.labels >= max(POINT_GROWTH * last, last + LEAST_STEP)
            if is_due and each.answers < present.answers and each.version <= present.version:
                kept.append(each)
        return [_moment(each, kept) for each in [*kept, present]]

    def evidence(self, service: Service, moments: list[Moment]) -> list[Evidence]:
        found = self.predictions(service, [fit for each in moments for fit in each.fits])
        return [Evidence(found[m.now], found[m.before], self.known, self.truth) for m in moments]

    def predictions(self, service: Service, fits: list[Fit]) -> dict[Fit, Predictions]:
        """Read those that are stored. Make and store the others, and drop any that are obsolete."""
        keys, session_id = {fit: self._key(fit) for fit in fits}, self.session.id
        with service.store.read() as db:
            stored = sessions.read_predictions(db, session_id, list(keys.values()))
        for fit, key in keys.items():
            if key not in stored:
                with service.reports.turn():
                    stored[key] = self._predict(fit).to_bytes()
                needed = [self._key(each) for moment in self.moments for each in moment.fits]
                with service.store.write() as db:
                    sessions.add_predictions(db, session_id, key, stored[key], needed)
        return {
            fit: Predictions.from_bytes(stored[key]).of(self._rows(fit.shape.rows))
            for fit, key in keys.items()
        }

    def _key(self, fit: Fit) -> str:
        """A merge of classes, or finished embeddings, makes all earlier predictions obsolete."""
        sampled = min(fit.shape.rows, self.sampled_rows)
        parts = (
            fit.version,
            *fit.shape,
            fit.is_halved,
            self.size,
            sampled,
            self.merges,
            self.is_interim,
        )
        return ".".join(str(int(part)) for part in parts)

    def _rows(self, rows: int) -> Indices:
        drawn = spread_sample(self.candidates[self.candidates < rows], self.size)
        return np.union1d(self.reserve[self.reserve < rows], drawn)

    def _predict(self, fit: Fit) -> Predictions:
        state, rows = self.session.state, fit.shape.rows
        with self.session.lock:
            if len(state.classes.renumberings) != self.merges:
                raise Conflict("The classes changed while the model was scored. Ask again.")
            corpus, recipe = state.corpus_when(self.is_interim), state.recipe(fit.shape)
            labels, groups = state.labels.training(fit.version), state.copies.leaders
        labels = half_of(labels) if fit.is_halved else labels
        return predict_unseen(recipe, corpus.features(rows), labels, self._rows(rows), groups)


def _moment(checkpoint: Checkpoint, kept: list[Checkpoint]) -> Moment:
    """Where labels came in bulk no earlier model has half of them, so a random half is used."""
    now = Fit(checkpoint.version, checkpoint.shape)
    half = min(kept, key=lambda each: abs(each.labels - checkpoint.labels / 2), default=None)
    before = now._replace(is_halved=True)
    if half and 0.4 <= half.labels / max(checkpoint.labels, 1) <= 0.6:
        before = Fit(half.version, half.shape)
    return Moment(checkpoint.answers, checkpoint.labels, now, before)


def _rows_of(state: SessionState) -> tuple[Indices, Indices, Indices, Indices, int]:
    """Give the reserve, the known rows, their classes, the candidates and how many to draw."""
    reserve = state.pool.reserve
    if state.basis != "blind_agreement":
        scoring = state.scoring(state.rows)
        size = MOST_HELD_OUT if state.basis == "holdout" else FROM_THE_TABLE
        return reserve[:0], scoring.rows, scoring.truth, scoring.rows, size
    answers = sorted((row, label) for row, (label, _) in state.blind_answers().items())
    known, truth = np.array(answers, np.int64).reshape(-1, 2).T
    if len(reserve) >= min(SMALL_RESERVE, state.rows // 10):
        return reserve, known, truth, reserve[:0], 0
    return reserve, known, truth, np.arange(state.rows), FROM_THE_TABLE
