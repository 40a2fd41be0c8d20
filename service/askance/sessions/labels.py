"""A session's labels: listing them, and how well annotators agree."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from askance.jobs import Job
from askance.learning.agreement import Votes
from askance.learning.agreement import agreement as measure_agreement
from askance.learning.types import Floats
from askance.quality import weighing
from askance.schemas.base import Page
from askance.schemas.labels import (
    Agreement,
    Label,
    Pair,
)
from askance.service import Service
from askance.sessions import journal
from askance.sessions.notes import Remarks
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.corpus import NO_LABEL, Corpus
from askance.state.standing import NOBODY, SOURCES, StandingLabels
from askance.store.paging import Paging


def columns(
    corpus: Corpus,
    standing: StandingLabels,
    classes: Sequence[str],
    chances: Floats | None,
    remarks: Remarks | None = None,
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
            "probability": pa.nulls(len(corpus), pa.float64())
            if chances is None
            else pa.array(chances, mask=unlabelled),
        }
    )


def text_column(texts: dict[int, str], rows: int) -> pa.Array:
    places = np.full(rows, -1)
    places[list(texts)] = np.arange(len(texts))
    return names(list(texts.values()), places, places < 0)


def names(choices: Sequence[str], indices: Any, missing: Any = None) -> pa.Array:
    return pa.array(choices, pa.string()).take(pa.array(indices, mask=missing))


def every_row(service: Service, session_id: str, *, weighed: bool = True) -> pa.Table:
    """Unless they are `weighed`, which takes longer, the labels have no `probability`."""

    def look(session: LoadedSession) -> Callable[[], pa.Table]:
        state, chances = session.state, probabilities(session) if weighed else lambda: None
        known = state.corpus, state.standing_labels(), state.classes.names[:]
        return lambda: columns(*known, chances())

    return journal.read(service, session_id, look)()


def probabilities(session: LoadedSession) -> Callable[[], Floats | None]:
    """The chance of each row's label, worked out once for each position. The call needs no lock."""
    state = session.state
    if not state.labels.likeliest_stands:
        return lambda: None
    if session.probabilities is None or session.probabilities[0] != state.position:
        session.probabilities = state.position, Job(weighing.probabilities(state))
    return session.probabilities[1].result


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


def shared_votes(session: LoadedSession) -> Votes:
    shared = (votes for votes in session.state.labels.votes.values() if len(votes) > 1)
    ranks = session.guard.ranks
    return [{vote.annotator: ranks[vote.label] for vote in votes} for votes in shared]


def agreement(service: Service, session_id: str) -> Agreement:
    def look(session: LoadedSession) -> tuple[Votes, bool]:
        return shared_votes(session), session.state.settings.ordered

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
