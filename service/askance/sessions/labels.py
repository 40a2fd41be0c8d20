"""A session's labels: listing, importing and agreement."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from askance.errors import InvalidInput
from askance.learning.agreement import agreement as measure_agreement
from askance.schemas.base import Page
from askance.schemas.labels import (
    Agreement,
    Imported,
    Label,
    LabelImport,
    Pair,
)
from askance.service import Service
from askance.sessions import journal
from askance.sessions.notes import Remarks
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.corpus import NO_LABEL, Corpus
from askance.state.events import Decision, LabelsImported
from askance.state.labelbook import NOBODY, SOURCES, StandingLabels
from askance.state.session import SessionState
from askance.store.paging import Paging


def columns(
    corpus: Corpus, standing: StandingLabels, classes: Sequence[str], remarks: Remarks | None = None
) -> pa.Table:
    """The fields of `Label` for every row, null where it has none; then any `remarks`."""
    unlabelled = standing.label == NO_LABEL
    return pa.table(
        {
            "row_id": corpus.table.ids,
            "label": names(classes, standing.label, unlabelled),
            "source": names(SOURCES, standing.source, unlabelled),
            "annotator": names(standing.names, standing.annotator, standing.annotator == NOBODY),
            "suspect": pa.array(standing.suspect, mask=unlabelled),
            "disputed": pa.array(standing.disputed, mask=unlabelled),
            **{name: text_column(texts, len(corpus)) for name, texts in (remarks or {}).items()},
        }
    )


def text_column(texts: dict[int, str], rows: int) -> pa.Array:
    places = np.full(rows, -1)
    places[list(texts)] = np.arange(len(texts))
    return names(list(texts.values()), places, places < 0)


def names(choices: Sequence[str], indices: Any, missing: Any = None) -> pa.Array:
    return pa.array(choices, pa.string()).take(pa.array(indices, mask=missing))


def every_row(service: Service, session_id: str) -> pa.Table:
    def look(session: LoadedSession) -> tuple[Corpus, StandingLabels, list[str]]:
        return session.state.corpus, session.state.standing_labels(), session.state.classes.names[:]

    return columns(*journal.read(service, session_id, look))


def labelled_rows(service: Service, session_id: str) -> pa.Table:
    table = every_row(service, session_id)
    return table.filter(table["label"].is_valid())


def page(service: Service, session_id: str, paging: Paging) -> Page[Label]:
    """The cursor is a row's position, so labels that arrive meanwhile shift nothing."""
    start = paging.number()
    table = every_row(service, session_id).slice(start)
    rows = np.flatnonzero(table["label"].is_valid().to_numpy())
    items = [Label(**fields) for fields in table.take(rows[: paging.limit]).to_pylist()]
    cursor = str(start + rows[paging.limit]) if len(rows) > paging.limit else None
    return Page(items=items, next_cursor=cursor)


def add(service: Service, session_id: str, request: LabelImport) -> Imported:
    """All or nothing. The same import twice is one import."""
    corpus = journal.read(service, session_id, lambda session: session.state.corpus)
    rows = corpus.rows_of([item.row_id for item in request.labels]).tolist()

    def work(session: LoadedSession) -> Decision[Imported]:
        labels = news(session.state, rows, request)
        if labels:
            who, trusted = request.annotator, request.trusted
            yield LabelsImported(who, list(labels), list(labels.values()), "imported", trusted)
            yield from session.state.finish_if_done()
        return Imported(imported=len(labels), unchanged=len(rows) - len(labels))

    return journal.decide(service, session_id, work)


def news(state: SessionState, rows: list[int], request: LabelImport) -> dict[int, int]:
    """The labels of an import that the session does not have yet, by row."""
    labels: dict[int, int] = {}
    for row, item in zip(rows, request.labels, strict=True):
        label = state.classes.code(item.label)
        if labels.setdefault(row, label) != label:
            raise InvalidInput(f'Row "{item.row_id}" is given two labels. Keep one.')
        if request.trusted and state.held_out[row] and state.labels.standing.label[row] != label:
            raise InvalidInput(
                f'Row "{item.row_id}" is held out, and the curve is scored on its label. '
                "To change that, mend the file and start a new session."
            )
    book = state.labels

    def known(row: int) -> int | None:
        if request.trusted:
            return int(book.standing.label[row]) if book.trusted[row] else None
        vote = book.imported(row, request.annotator)
        return None if vote is None else vote.label

    return {row: label for row, label in labels.items() if known(row) != label}


def agreement(service: Service, session_id: str) -> Agreement:
    def look(session: LoadedSession) -> tuple[list[dict[str, int]], bool]:
        shared = (votes for votes in session.state.labels.votes.values() if len(votes) > 1)
        ranks, ordered = session.guard.ranks, session.state.settings.ordered
        return [{vote.annotator: ranks[vote.label] for vote in votes} for votes in shared], ordered

    votes, ordered = journal.read(service, session_id, look)
    found = measure_agreement(votes, ordered=ordered)
    pairs = [
        Pair(annotators=[p.first, p.second], rows=p.rows, agreement=p.agreement, kappa=p.kappa)
        for p in found.pairs
    ]
    return Agreement(
        rows=found.rows,
        level="ordinal" if ordered else "nominal",
        agreement=found.agreement,
        alpha=found.alpha,
        pairs=pairs,
    )
