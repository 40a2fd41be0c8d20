"""Statements on embeddings, apart from the parts that hold the rows' own."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from askance.store.engine import insert_new
from askance.store.schema import phrases


def read_phrases(db: Connection, dataset_id: str, digests: Iterable[str]) -> dict[str, bytes]:
    wanted = (phrases.c.dataset_id == dataset_id) & phrases.c.digest.in_(list(digests))
    found = db.execute(select(phrases.c.digest, phrases.c.vector).where(wanted))
    return {row.digest: row.vector for row in found}


def add_phrases(db: Connection, dataset_id: str, vectors: Mapping[str, bytes]) -> None:
    """A vector that is stored already stands."""
    rows = [{"dataset_id": dataset_id, "digest": key, "vector": vectors[key]} for key in vectors]
    db.execute(insert_new(db, phrases), rows)
