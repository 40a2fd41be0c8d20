"""Importing labels that were made elsewhere."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from askance.errors import InvalidInput, PluginFailed
from askance.learning import OutOfFold
from askance.quality.guard import reviewing
from askance.quality.guard.planner import LIKELIEST
from askance.schemas.labels import Imported, LabelImport
from askance.service import Service
from askance.sessions import journal
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Decision, LabelsImported, Predicted
from askance.state.session import SessionState

OPINION_GROWTH = 1.1
"""Imported rows get fresh opinions from the model each time the imports grow by this factor."""


def add(service: Service, session_id: str, request: LabelImport) -> Imported:
    """All or nothing. The same import twice is one import."""
    corpus = journal.read(service, session_id, lambda session: session.state.corpus)
    rows = corpus.rows_of([item.row_id for item in request.labels]).tolist()

    def work(session: LoadedSession) -> Decision[Imported]:
        labels = news(session.state, rows, request)
        if labels:
            who, trusted = request.annotator, request.trusted
            yield LabelsImported(
                who, list(labels), list(labels.values()), "imported", trusted, not trusted
            )
            if not trusted:
                yield from reviewing.review_import(session.guard, who, list(labels))
            yield from session.state.finish_if_done()
        return Imported(imported=len(labels), unchanged=len(rows) - len(labels))

    imported = journal.decide(service, session_id, work)
    if predict := journal.read(service, session_id, _predictor):
        with suppress(PluginFailed):  # The labels are stored, and are weighed without a model.
            journal.decide(service, session_id, predict())
    return imported


def news(state: SessionState, rows: list[int], request: LabelImport) -> dict[int, int]:
    """The labels of an import that the session does not have yet, by row."""
    book, labels = state.labels, dict[int, int]()
    for row, item in zip(rows, request.labels, strict=True):
        label = state.classes.code(item.label)
        if labels.setdefault(row, label) != label:
            raise InvalidInput(f'Row "{item.row_id}" is given two labels. Keep one.')
        if request.trusted and state.held_out[row] and book.trusted_label(row) != label:
            raise InvalidInput(
                f'Row "{item.row_id}" is held out, and the curve is scored on its label. '
                "To change that, mend the file and start a new session."
            )

    def known(row: int) -> int | None:
        if request.trusted:
            is_firm = book.trusted[row] and not book.standing.disputed[row]
            return int(book.standing.label[row]) if is_firm else None
        vote = book.imported(row, request.annotator)
        return None if vote is None else vote.label

    return {row: label for row, label in labels.items() if known(row) != label}


UseCase = Callable[[LoadedSession], Decision[None]]


def _predictor(session: LoadedSession) -> Callable[[], UseCase] | None:
    """Where there are sources to tell apart, give a slow call that fits out-of-fold models."""
    state, people = session.state, session.guard.people.values()
    due = state.labels.imports > OPINION_GROWTH * state.predicted_with
    sources = sum(bool(person.imported or person.has_answered) for person in people)
    has_use = state.labels.likeliest_stands and state.corpus.can_be_learned_from
    if not (due and has_use and sources > 1 and len(state.labels.class_sizes) > 1):
        return None
    rows = np.unique([row for person in people for row in person.imported])
    labels, merges = state.labels.training(state.labels.version), len(state.classes.renumberings)
    models = OutOfFold(state.recipe(), state.corpus.features, labels, state.copies.leaders)

    def predict() -> UseCase:
        chances = models.probabilities(rows)
        likeliest = np.argsort(-chances, axis=1, kind="stable")[:, :LIKELIEST]
        stated = np.take_along_axis(chances, likeliest, axis=1).round(4)
        each_row = rows.repeat(likeliest.shape[1]).tolist()
        event = Predicted(each_row, likeliest.ravel().tolist(), stated.ravel().tolist())

        def store(session: LoadedSession) -> Decision[None]:
            if len(session.state.classes.renumberings) == merges:
                yield event

        return store

    return predict
