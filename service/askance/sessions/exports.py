"""A session's table as a file: the user's cells, the labels and the model's opinion."""

from typing import BinaryIO

import numpy as np
import pyarrow as pa

from askance import tables
from askance.schemas.datasets import FileFormat
from askance.sessions import labels, notes
from askance.sessions.models import Snapshot
from askance.sessions.service import Service


def export(service: Service, session_id: str, format: FileFormat, out: BinaryIO) -> None:
    """The user's table, then each row's label and the model's opinion of it."""
    snapshot, sheet, remarks = service.journal.read(
        session_id, lambda live: (Snapshot.of(live), live.ledger.sheet(), notes.by_row(live.ledger))
    )
    table = snapshot.corpus.table
    known = labels.columns(snapshot.corpus, sheet, snapshot.names, remarks)
    added = {name: known[name] for name in known.column_names} | opinions(snapshot)
    id_column = table.id_column or free_name("row_id", table.values.column_names)
    result = table.values.add_column(0, id_column, table.ids)
    for key in ("label", *tables.EXPORTED, "disputed", *remarks):
        name = table.label_column if key == "label" and table.label_column else key
        result = result.append_column(free_name(name, result.column_names), added[key])
    tables.write_table(result, format, out)


def opinions(snapshot: Snapshot) -> dict[str, pa.Array]:
    rows = len(snapshot.corpus)
    if not snapshot.has_model:
        return {
            "prediction": pa.nulls(rows, pa.string()),
            "confidence": pa.nulls(rows, pa.float64()),
        }
    predicted, confidence = snapshot.classify(np.arange(rows))
    return {
        "prediction": labels.names(snapshot.names, predicted),
        "confidence": pa.array(confidence.round(4)),
    }


def free_name(name: str, taken: list[str]) -> str:
    while name.casefold() in {other.casefold() for other in taken}:
        name = tables.EXPORT_PREFIX + name
    return name
