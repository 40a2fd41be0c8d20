"""The present score, broken down by class and by group."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import Conflict
from askance.learning import evaluation
from askance.schemas.base import Estimate
from askance.schemas.results import Basis, ClassScore, Confusion, Group, Groups
from askance.service import Service
from askance.sessions import journal
from askance.sessions.curves import FEWEST_BLIND
from askance.sessions.models import Snapshot
from askance.sessions.runtime.loaded import LoadedSession
from askance.sessions.samples import Sample
from askance.state.corpus import Indices


@dataclass(frozen=True)
class Tested:
    """The rows that the curve's last point rests on, each with its truth and the prediction."""

    basis: Basis
    counts_training_rows: bool
    classes: dict[str, int]
    """The classes' codes, in the order that the session lists them."""
    rows: Indices
    truth: Indices
    predicted: Indices


Outcomes = tuple[Indices, Indices, Indices]
"""Rows, their true classes and their predicted ones."""


def tested(service: Service, session_id: str) -> Tested:
    def look(session: LoadedSession) -> Callable[[], Tested]:
        state = session.state
        basis, codes = state.basis, {n: state.classes.codes[n] for n in state.settings.classes}
        in_sample = state.counts_training_rows
        test: Callable[[], Outcomes]
        if not state.corpus.can_be_learned_from:
            test = no_outcomes
        elif basis == "blind_agreement":
            test = partial(on_blind_answers, service, Sample.of(session))
        else:
            test = service.reports.turn()(on_labels_of_the_file(session))
        return lambda: Tested(basis, in_sample, codes, *test())

    return journal.read(service, session_id, look)()


def no_outcomes() -> Outcomes:
    nothing = np.empty(0, np.int64)
    return nothing, nothing, nothing


def on_blind_answers(service: Service, sample: Sample) -> Outcomes:
    """Today's model on every sound blind answer, out of fold."""
    if len(sample.known) < FEWEST_BLIND:
        return no_outcomes()
    (evidence,) = sample.evidence(service, sample.moments[-1:])
    known, truth = evidence.tested(evidence.now)
    return known.rows, truth, known.classes


def on_labels_of_the_file(session: LoadedSession) -> Callable[[], Outcomes]:
    """Take what the test needs; the call needs no lock."""
    state = session.state
    models = session.folds.now() if state.is_cross_validated else None
    snapshot, scoring = Snapshot.of(session), state.scoring(state.rows)

    def test() -> Outcomes:
        rows, predicted = scoring.rows, np.empty(len(scoring.rows), np.int64)
        trained = np.zeros(len(rows), bool)
        if models is not None:
            trained = np.isin(rows, scoring.scored_for(snapshot.training.rows))
            predicted[trained] = models.predict(rows[trained])
        predicted[~trained] = snapshot.classify(rows[~trained])[0]
        return rows, scoring.truth, predicted

    return test


def confusion(service: Service, session_id: str) -> Confusion:
    test = tested(service, session_id)
    order = list(test.classes.values())
    matrix = evaluation.confusion(test.truth, test.predicted, len(order))[np.ix_(order, order)]
    return Confusion(
        basis=test.basis,
        counts_training_rows=test.counts_training_rows,
        classes=list(test.classes),
        matrix=matrix.tolist(),
        accuracy=matrix.trace() / matrix.sum() if matrix.sum() else None,
        balanced_accuracy=evaluation.balanced_accuracy(matrix),
        per_class=[
            ClassScore(label=name, **vars(score))
            for name, score in zip(test.classes, evaluation.class_report(matrix), strict=True)
        ],
    )


def groups(service: Service, session_id: str) -> Groups:
    def look(session: LoadedSession) -> tuple[str, pa.ChunkedArray, list[int]]:
        if (column := session.state.settings.group_column) is None:
            raise Conflict("The session has no groups. Start one with a `group_column`.")
        asked = [query.row for query in session.state.answered.values() if not query.is_check]
        return column, session.state.corpus.table.values[column], asked

    test = tested(service, session_id)
    column, cells, asked = journal.read(service, session_id, look)
    values = pc.unique(cells).sort()
    of_row = pc.index_in(cells, values).to_numpy()

    def counts(rows: Indices | list[int] | slice) -> list[int]:
        return list(np.bincount(of_row[rows], minlength=len(values)).tolist())

    rows, answers = counts(slice(None)), counts(asked)
    scored, correct = counts(test.rows), counts(test.rows[test.truth == test.predicted])
    return Groups(
        basis=test.basis,
        column=column,
        groups=[
            Group(
                group=name,
                rows=rows[i],
                share_of_rows=rows[i] / len(cells),
                answers=answers[i],
                share_of_queries=answers[i] / len(asked) if asked else None,
                accuracy=Estimate.of(correct[i], scored[i]),
            )
            for i, name in enumerate(values.cast(pa.string()).to_pylist())
        ],
    )
