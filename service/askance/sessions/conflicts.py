"""Rows whose answers differ, and the rulings of the owner and of reviewers on them."""

import numpy as np

from askance.accounts.callers import Caller
from askance.errors import Forbidden
from askance.schemas.base import Page
from askance.schemas.keys import OWNER
from askance.schemas.labels import Label, LabelImport, Opinion, RowConflict, RowLabel
from askance.service import Service
from askance.sessions import imports, journal, labels
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.events import Decision, LabelsImported
from askance.state.session import SessionState
from askance.state.standing import SOURCES
from askance.store.paging import Paging


def page(
    service: Service, session_id: str, paging: Paging, caller: Caller, *, settled: bool
) -> Page[RowConflict]:
    def look(session: LoadedSession) -> Page[RowConflict]:
        state, book = session.state, session.state.labels
        rows = np.flatnonzero(book.settled() if settled else book.standing.disputed).tolist()
        if settled and caller.role == "reviewer":
            rows = [row for row in rows if is_for_reviewers(state, row)]
        return paging.cut(rows, lambda some: [conflict(state, row) for row in some])

    return journal.read(service, session_id, look)


def conflict(state: SessionState, row: int) -> RowConflict:
    classes = state.classes.names
    return RowConflict(
        row_id=state.corpus.row_id(row),
        values=state.corpus.table.records([row])[0],
        label=classes[state.labels.standing.label[row]],
        file_label=state.classes.name(state.labels.filed_label(row)),
        settled_by=settled_by(state, row),
        answers=[
            Opinion(annotator=v.annotator, label=classes[v.label], note=v.note, suspect=v.suspect)
            for v in state.labels.votes.get(row, ())
        ],
    )


def settled_by(state: SessionState, row: int) -> str | None:
    standing = state.labels.standing
    is_settled = SOURCES[standing.source[row]] == "settled"
    return standing.names[standing.annotator[row]] if is_settled else None


def is_for_reviewers(state: SessionState, row: int) -> bool:
    """Whether the row is a conflict, or was one until a reviewer settled it."""
    return bool(state.labels.standing.disputed[row]) or settled_by(state, row) not in (None, OWNER)


def settle(service: Service, session_id: str, ruling: RowLabel, caller: Caller) -> Label:
    """The ruling stands over every answer, and is trusted from now on."""
    request = LabelImport(labels=[ruling], annotator=caller.annotator or OWNER, trusted=True)

    def work(session: LoadedSession) -> Decision[int]:
        state = session.state
        row = row_in_reach(state, ruling.row_id, caller)
        # A ruling that keeps the label still ends a dispute, and the owner's is final.
        has_the_say = caller.role == "owner" and is_for_reviewers(state, row)
        standing, label = state.labels.standing, state.classes.code(ruling.label)
        is_new_ruling = settled_by(state, row) is not None and standing.label[row] != label
        is_contested = standing.disputed[row] or has_the_say or is_new_ruling
        if is_contested or imports.news(state, [row], request):
            yield LabelsImported(request.annotator, [row], [label], "settled", trusted=True)
            yield from state.finish_if_done()
        return row

    row = journal.decide(service, session_id, work)
    (fields,) = labels.every_row(service, session_id, weighed=False).slice(row, 1).to_pylist()
    return Label(**fields | {"probability": 1})


def row_in_reach(state: SessionState, row_id: str, caller: Caller) -> int:
    """A reviewer is not told whether a row outside their reach exists."""
    if caller.role == "owner":
        return int(state.corpus.rows_of([row_id])[0])
    row: int = state.corpus.table.ids.index(row_id).as_py()
    if row < 0 or not is_for_reviewers(state, row):
        raise Forbidden(
            f'Row "{row_id}" is not a conflict, or the owner has settled it. '
            "A reviewer settles only the rows in the list of conflicts."
        )
    return row
