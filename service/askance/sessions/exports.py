"""A session's table as a file: the user's cells, the labels and the model's opinion."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askance import tables
from askance.errors import InvalidInput, PluginFailed
from askance.schemas.datasets import FileFormat
from askance.service import Service
from askance.sessions import journal, labels, notes
from askance.sessions.models import Snapshot, wait_for_embeddings
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.corpus import NO_LABEL


def export(
    service: Service, session_id: str, format: FileFormat, out: BinaryIO, *, wait: bool = True
) -> None:
    """The user's table as it was typed, then each row's label and the model's opinion of it."""
    if wait:
        with suppress(InvalidInput):  # Labels must get out, even if the model cannot be had.
            wait_for_embeddings(service, session_id)

    def look(session: LoadedSession) -> tuple[Snapshot, dict[str, int], Callable[[], pa.Table]]:
        state, chances, remarks = (
            session.state,
            labels.probabilities(session),
            notes.by_row(session.state),
        )
        given = state.corpus, state.standing_labels(), state.classes.names[:]
        codes = dict(state.classes.first_codes)
        return Snapshot.of(session), codes, lambda: labels.columns(*given, chances(), remarks)

    snapshot, codes, columns_of_labels = journal.read(service, session_id, look)
    table = snapshot.corpus.table
    known = columns_of_labels().drop_columns("row_id")
    added = dict(zip(known.column_names, known.columns, strict=True)) | opinions(snapshot)
    added |= with_file_labels(known, snapshot, codes)
    if (typed := tables.original_labels(table)).null_count < len(table):
        added[tables.ORIGINAL_LABEL] = typed
    added |= journal.read(service, session_id, sent_suggestions)(len(table))
    columns = tables.original_values(table, format)
    own = [*columns, *filter(None, (table.id_column, table.label_column))]
    columns = {table.id_column or free_name("row_id", own): table.ids} | columns
    columns[table.label_column or free_name("label", own)] = added.pop("label")
    for name in dict.fromkeys([*tables.EXPORTED, *added]):
        columns[free_name(name, list(columns))] = added[name]
    tables.write_table(pa.table(columns), format, out)


def with_file_labels(
    known: pa.Table, snapshot: Snapshot, codes: Mapping[str, int]
) -> dict[str, pa.ChunkedArray]:
    """Where the session has no label, give the file's, under its class's present name.

    Nor does one row's label in the file overrule another's, just because the rows are copies.
    """
    in_file = snapshot.corpus.label_codes(codes)
    renamed = labels.names(snapshot.names, in_file, in_file == NO_LABEL)
    own = pc.coalesce(renamed, snapshot.corpus.table.labels)
    lent = pc.and_(pc.equal(known["source"], "copy"), known["annotator"].is_null())
    unasked = pc.and_(lent, pc.not_equal(own, known["label"])).fill_null(True)
    taken = pc.and_(own.is_valid(), unasked)
    filled = {"label": own, "source": "file", "suspect": False, "disputed": False}
    filled["probability"] = pa.scalar(None, pa.float64())
    return {name: pc.if_else(taken, value, known[name]) for name, value in filled.items()}


def opinions(snapshot: Snapshot) -> dict[str, pa.Array]:
    """Both columns are empty if there is no model, or if it fails: labels must get out."""
    rows = len(snapshot.corpus)
    with suppress(PluginFailed, InvalidInput):
        if snapshot.has_model:
            predicted, confidence = snapshot.classify(np.arange(rows))
            return {
                "prediction": labels.names(snapshot.names, predicted),
                "confidence": pa.array(confidence.round(4)),
            }
    return {"prediction": pa.nulls(rows, pa.string()), "confidence": pa.nulls(rows, pa.float64())}


def sent_suggestions(session: LoadedSession) -> Callable[[int], dict[str, pa.Array]]:
    """A call that gives their columns, for so many rows. It needs no lock."""
    state = session.state
    if not state.priors.were_sent:
        return lambda rows: {}
    read, names = state.priors.reader(state.corpus.table), state.classes.names[:]

    def columns(rows: int) -> dict[str, pa.Array]:
        found = read()
        gaps, sure = ~found.given, found.confidences.astype(float).round(6)
        both = labels.names(names, found.classes, gaps), pa.array(sure, mask=gaps | np.isnan(sure))
        return {name: cells[:rows] for name, cells in zip(tables.SUGGESTED, both, strict=True)}

    return columns


def free_name(name: str, taken: list[str]) -> str:
    while name.casefold() in {other.casefold() for other in taken}:
        name = tables.EXPORT_PREFIX + name
    return name
