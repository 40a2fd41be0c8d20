"""Searching a session's rows, with their labels and who has or will have answered them."""

from collections import defaultdict
from functools import partial

import pyarrow as pa

from askance import tables
from askance.datasets.catalogue import rows_at
from askance.schemas.base import Page
from askance.schemas.labels import SessionRow
from askance.service import Service
from askance.sessions import journal, labels
from askance.sessions.runtime.loaded import LoadedSession
from askance.store.paging import Paging

Names = defaultdict[int, list[str]]


def page(service: Service, session_id: str, paging: Paging, search: str) -> Page[SessionRow]:
    """The search itself runs with no lock held."""
    table = journal.read(service, session_id, lambda session: session.state.corpus.table)
    standing = labels.every_row(service, session_id, weighed=False).slice(0, len(table))

    def show(rows: list[int]) -> list[SessionRow]:
        answered, queued = journal.read(service, session_id, partial(people, rows))
        known = standing.take(pa.array(rows, pa.int64())).to_pylist()
        return [
            SessionRow(
                row_id=in_file.id,
                values=in_file.values,
                files=in_file.files,
                label=label["label"],
                source=label["source"],
                disputed=bool(label["disputed"]),
                file_label=in_file.label,
                answered_by=list(dict.fromkeys(answered[row])),
                queued_for=queued[row],
            )
            for row, in_file, label in zip(rows, rows_at(table, rows), known, strict=True)
        ]

    found = tables.matching_rows(table, search, paging.number(), standing["label"])
    return paging.take(found, show)


def people(rows: list[int], session: LoadedSession) -> tuple[Names, Names]:
    """By row, who answered it, as a check too, and for whom it is queued."""
    state, wanted = session.state, set(rows)
    answered: Names = defaultdict(list)
    queued: Names = defaultdict(list)
    for row in rows:
        answered[row] += [vote.annotator for vote in state.labels.votes.get(row, ())]
    for query in state.answered.values():
        if query.is_check and query.row in wanted:
            answered[query.row].append(query.annotator)
    for name, theirs in state.queues.rows.items():
        for row in wanted.intersection(theirs):
            queued[row].append(name)
    return answered, queued
