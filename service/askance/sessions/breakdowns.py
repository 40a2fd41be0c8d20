"""The present score, broken down by class and by group."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance.errors import Conflict
from askance.learning import Scoring, evaluation
from askance.schemas.base import Estimate
from askance.schemas.results import Basis, ClassScore, Confusion, Group, Groups
from askance.sessions import curves
from askance.sessions.models import Snapshot
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.corpus import Indices


@dataclass(frozen=True)
class Tested:
    """The rows that the curve's last point rests on, each with its truth and the prediction."""

    basis: Basis
    rows: Indices
    truth: Indices
    predicted: Indices


def tested(service: Service, session_id: str) -> Tested:
    def look(live: Live) -> Tested | tuple[Basis, Snapshot, Scoring]:
        ledger = live.ledger
        if ledger.basis != "blind_agreement":
            return ledger.basis, Snapshot.of(live), ledger.scoring(ledger.rows)
        answers = curves.blind(ledger)
        points = curves.blind_points(answers)
        recent = np.array(answers[points[-1].first :] if points else [], np.int64).reshape(-1, 4)
        return Tested(ledger.basis, *recent.T[1:])

    found = service.journal.read(session_id, look)
    if isinstance(found, Tested):
        return found
    basis, snapshot, scoring = found
    return Tested(basis, scoring.rows, scoring.truth, snapshot.classify(scoring.rows)[0])


def confusion(service: Service, session_id: str) -> Confusion:
    test = tested(service, session_id)
    classes, codes = service.journal.read(
        session_id, lambda live: (live.ledger.settings.classes, dict(live.ledger.classes.codes))
    )
    order = [codes[name] for name in classes]
    matrix = evaluation.confusion(test.truth, test.predicted, len(order))[np.ix_(order, order)]
    return Confusion(
        basis=test.basis,
        classes=classes,
        matrix=matrix.tolist(),
        accuracy=matrix.trace() / matrix.sum() if matrix.sum() else None,
        balanced_accuracy=evaluation.balanced_accuracy(matrix),
        per_class=[
            ClassScore(label=name, **vars(score))
            for name, score in zip(classes, evaluation.class_report(matrix), strict=True)
        ],
    )


def groups(service: Service, session_id: str) -> Groups:
    def look(live: Live) -> tuple[str, pa.ChunkedArray, list[int]]:
        if (column := live.ledger.settings.group_column) is None:
            raise Conflict("The session has no groups. Start one with a `group_column`.")
        asked = [query.row for query in live.ledger.answered.values() if not query.is_check]
        return column, live.ledger.corpus.table.values[column], asked

    test = tested(service, session_id)
    column, cells, asked = service.journal.read(session_id, look)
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
