"""What annotators said about rows besides the label that stands: notes, and other answers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from askance.schemas.base import Page
from askance.schemas.labels import Note
from askance.service import Service
from askance.sessions import journal
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.query_record import QueryRecord
from askance.state.session import SessionState
from askance.store.paging import Paging

Remarks = dict[str, dict[int, str]]
"""Columns of text for an export: by name, then by row."""

BRIDGE_STAMP = re.compile(r"\n?\[Label Studio task \d+ for [^\n]*\]\Z")
"""The last line of a note from the Label Studio bridge, which no person wrote."""


def _noted(state: SessionState) -> Iterator[tuple[QueryRecord, str]]:
    """The answers and skips that stand and have a note, oldest first."""
    for query in state.queries:
        closed = query.state in ("answered", "skipped")
        if closed and query.note and (text := BRIDGE_STAMP.sub("", query.note)).strip():
            yield query, text


def page(service: Service, session_id: str, paging: Paging) -> Page[Note]:
    def look(session: LoadedSession) -> Page[Note]:
        def show(some: Sequence[tuple[QueryRecord, str]]) -> list[Note]:
            return [_describe(session, query, text) for query, text in some]

        return paging.cut(list(_noted(session.state)), show)

    return journal.read(service, session_id, look)


def _describe(session: LoadedSession, query: QueryRecord, text: str) -> Note:
    return Note(
        query_id=session.query_id(query.number),
        row_id=session.state.corpus.row_id(query.row),
        annotator=query.annotator,
        label=session.state.classes.name(query.vote.label if query.vote else None),
        note=text,
    )


def by_row(state: SessionState) -> Remarks:
    return {"answers": _answers_by_row(state), "notes": _notes_by_row(state)}


def _notes_by_row(state: SessionState) -> dict[int, str]:
    """Each row's notes as one text, each on a new line after its annotator's name."""
    lines = defaultdict(list)
    for query, text in _noted(state):
        skipped = " (skipped)" if query.state == "skipped" else ""
        lines[query.row].append(f"{query.annotator}{skipped}: {text}")
    return {row: "\n".join(each) for row, each in lines.items()}


def _answers_by_row(state: SessionState) -> dict[int, str]:
    """Every answer for each row where some answer is not the label that stands."""
    names, standing = state.classes.names, state.labels.standing.label.tolist()
    return {
        row: "\n".join(
            f"{vote.annotator}: {names[vote.label]}{' (suspect)' if vote.suspect else ''}"
            for vote in votes
        )
        for row, votes in state.labels.votes.items()
        if any(vote.label != standing[row] for vote in votes)
    }
