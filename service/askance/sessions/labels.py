"""A session's labels: listing, importing, conflicts and agreement."""

from collections.abc import Sequence
from typing import Any, Literal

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
    Opinion,
    Pair,
    RowConflict,
    RowLabel,
)
from askance.sessions.notes import Remarks
from askance.sessions.runtime.live import Live
from askance.sessions.service import Service
from askance.sessions.state.corpus import NO_LABEL, Corpus
from askance.sessions.state.events import LabelsImported
from askance.sessions.state.labelbook import NOBODY, SOURCES, Sheet
from askance.sessions.state.ledger import Ledger
from askance.store.paging import Paging

OWNER = "owner"


def columns(
    corpus: Corpus, sheet: Sheet, classes: Sequence[str], remarks: Remarks | None = None
) -> pa.Table:
    """The fields of `Label` for every row, null where it has none; then any `remarks`."""
    unlabelled = sheet.label == NO_LABEL
    return pa.table(
        {
            "row_id": corpus.table.ids,
            "label": names(classes, sheet.label, unlabelled),
            "source": names(SOURCES, sheet.source, unlabelled),
            "annotator": names(sheet.names, sheet.annotator, sheet.annotator == NOBODY),
            "suspect": pa.array(sheet.suspect, mask=unlabelled),
            "disputed": pa.array(sheet.disputed, mask=unlabelled),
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
    def look(live: Live) -> tuple[Corpus, Sheet, list[str]]:
        return live.ledger.corpus, live.ledger.sheet(), live.ledger.classes.names[:]

    return columns(*service.journal.read(session_id, look))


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


def add(
    service: Service,
    session_id: str,
    request: LabelImport,
    source: Literal["imported", "settled"] = "imported",
) -> Imported:
    """All or nothing. The same import twice is one import."""
    corpus = service.journal.read(session_id, lambda live: live.ledger.corpus)
    rows = corpus.rows_of([item.row_id for item in request.labels]).tolist()

    def work(live: Live) -> Imported:
        labels = news(live.ledger, rows, request)
        if labels:
            who, trusted = request.annotator, request.trusted
            live.emit(LabelsImported(who, list(labels), list(labels.values()), source, trusted))
            live.announce_finish()
        return Imported(imported=len(labels), unchanged=len(rows) - len(labels))

    return service.journal.write(session_id, work)


def news(ledger: Ledger, rows: list[int], request: LabelImport) -> dict[int, int]:
    """The labels of an import that the session does not have yet, by row."""
    labels: dict[int, int] = {}
    for row, item in zip(rows, request.labels, strict=True):
        label = ledger.classes.code(item.label)
        if labels.setdefault(row, label) != label:
            raise InvalidInput(f'Row "{item.row_id}" is given two labels. Keep one.')
        if request.trusted and ledger.held_out[row] and ledger.labels.sheet.label[row] != label:
            raise InvalidInput(
                f'Row "{item.row_id}" is held out, and the curve is scored on its label. '
                "To change that, mend the file and start a new session."
            )
    book = ledger.labels

    def known(row: int) -> int | None:
        if request.trusted:
            return int(book.sheet.label[row]) if book.trusted[row] else None
        vote = book.imported(row, request.annotator)
        return None if vote is None else vote.label

    return {row: label for row, label in labels.items() if known(row) != label}


def settle(service: Service, session_id: str, ruling: RowLabel) -> Label:
    """The owner's label stands over every answer, and is trusted from now on."""
    add(service, session_id, LabelImport(labels=[ruling], annotator=OWNER, trusted=True), "settled")
    table = every_row(service, session_id)
    return Label(**table.slice(table["row_id"].index(ruling.row_id).as_py(), 1).to_pylist()[0])


def conflicts(
    service: Service, session_id: str, paging: Paging, *, settled: bool
) -> Page[RowConflict]:
    def look(live: Live) -> Page[RowConflict]:
        book = live.ledger.labels
        rows = np.flatnonzero(book.settled() if settled else book.sheet.disputed).tolist()
        return paging.cut(rows, lambda some: [conflict(live.ledger, row) for row in some])

    return service.journal.read(session_id, look)


def conflict(ledger: Ledger, row: int) -> RowConflict:
    classes = ledger.classes.names
    return RowConflict(
        row_id=ledger.corpus.row_id(row),
        values=ledger.corpus.table.records([row])[0],
        label=classes[ledger.labels.sheet.label[row]],
        answers=[
            Opinion(annotator=v.annotator, label=classes[v.label], note=v.note, suspect=v.suspect)
            for v in ledger.labels.votes.get(row, ())
        ],
    )


def agreement(service: Service, session_id: str) -> Agreement:
    def look(live: Live) -> tuple[list[dict[str, int]], bool]:
        shared = (votes for votes in live.ledger.labels.votes.values() if len(votes) > 1)
        ranks, ordered = live.oversight.ranks, live.ledger.settings.ordered
        return [{vote.annotator: ranks[vote.label] for vote in votes} for votes in shared], ordered

    votes, ordered = service.journal.read(session_id, look)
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
