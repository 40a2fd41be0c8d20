"""Statements on embeddings. `datasets.py` reads and deletes the rows' own, as parts."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, func, insert, select, update

from askance.store.engine import insert_new
from askance.store.schema import chunks, datasets, new_id, parts, phrases, utc_now


def read_phrases(db: Connection, dataset_id: str, digests: Iterable[str]) -> dict[str, bytes]:
    wanted = (phrases.c.dataset_id == dataset_id) & phrases.c.digest.in_(list(digests))
    found = db.execute(select(phrases.c.digest, phrases.c.vector).where(wanted))
    return {row.digest: row.vector for row in found}


def add_phrases(db: Connection, dataset_id: str, vectors: Mapping[str, bytes]) -> None:
    """A vector that is stored already stands."""
    rows = [{"dataset_id": dataset_id, "digest": key, "vector": vectors[key]} for key in vectors]
    db.execute(insert_new(db, phrases), rows)


def count(db: Connection, dataset_id: str, column: str) -> int:
    """How many of the dataset's first rows have an embedding of this column."""
    its = (parts.c.dataset_id == dataset_id) & (parts.c.embedded_column == column)
    return db.scalar(select(func.sum(parts.c.embedded_rows)).where(its)) or 0


def add(db: Connection, dataset_id: str, column: str, rows: range, data: bytes) -> None:
    """Store a run of rows' vectors as a part of one chunk."""
    part = {"id": new_id("pa"), "dataset_id": dataset_id, "created_at": utc_now()}
    run = {"embedded_column": column, "first_row": rows.start, "embedded_rows": len(rows)}
    db.execute(insert(parts), part | run)
    db.execute(insert(chunks), {"part_id": part["id"], "number": 0, "data": data})


def amend(db: Connection, dataset_id: str, **values: object) -> None:
    db.execute(update(datasets).filter_by(id=dataset_id).values(**values))


def pin_text_model(db: Connection, dataset_id: str, revision: str) -> None:
    """A revision that is pinned already stands."""
    unpinned = update(datasets).filter_by(id=dataset_id, text_model_revision=None)
    db.execute(unpinned.values(text_model_revision=revision))


def unfinished(db: Connection) -> list[str]:
    """The ids of the datasets that have rows to embed."""
    return list(db.scalars(select(datasets.c.id).where(datasets.c.embedded < datasets.c.rows)))


def lease(db: Connection, dataset_id: str) -> str | None:
    """A token that whoever embeds the dataset keeps changing; None if nobody does."""
    token: str | None = db.scalar(select(datasets.c.embedding_lease).filter_by(id=dataset_id))
    return token


def replace_lease(db: Connection, dataset_id: str, old: str | None, new: str | None) -> bool:
    """False if the lease is no longer `old`."""
    unchanged = update(datasets).filter_by(id=dataset_id, embedding_lease=old)
    return db.execute(unchanged.values(embedding_lease=new)).rowcount == 1
