"""Statements on images. Each belongs to the part that holds its row, and is found by its digest."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from askance.store.engine import Store
from askance.store.schema import images, parts

BATCH_BYTES = 4 * 1024**2
BATCH_IMAGES = 1_000
"""A batch is written, and deleted, in one transaction, which other writers wait for."""
_DATASET = select(parts.c.dataset_id).where(parts.c.id == images.c.part_id).scalar_subquery()
"""An image's dataset. Unlike a join, this leaves the database no plan but to go by the digest."""


def fill_part(store: Store, part_id: str, files: Iterable[tuple[str, bytes]]) -> None:
    """`files` are the digests and the bytes of distinct images."""
    rows: list[dict[str, object]] = []
    batch = size = 0
    for digest, data in files:
        if size >= BATCH_BYTES or len(rows) == BATCH_IMAGES:
            _write(store, rows)
            rows, batch, size = [], batch + 1, 0
        rows.append({"digest": digest, "part_id": part_id, "batch": batch, "data": data})
        size += len(data)
    if rows:
        _write(store, rows)


def _write(store: Store, rows: list[dict[str, object]]) -> None:
    with store.write() as db:
        db.execute(insert(images), rows)


def empty_part(store: Store, part_id: str) -> None:
    """Delete a part's images, unless it belongs to a dataset."""
    loose = (parts.c.id == part_id) & parts.c.dataset_id.is_(None)
    with store.read() as db:
        batches = db.scalars(select(images.c.batch).join(parts).where(loose).distinct()).all()
    for batch in batches:
        with store.write() as db:
            db.execute(delete(images).filter_by(part_id=part_id, batch=batch))


def find(db: Connection, digest: str, dataset_id: str | None) -> bytes | None:
    """An image of this dataset, or of any."""
    within = _DATASET.is_not(None) if dataset_id is None else _DATASET.in_([dataset_id])
    found = select(images.c.data).where(images.c.digest == digest, within)
    data: bytes | None = db.scalar(found.limit(1))
    return data


def sizes(db: Connection, dataset_id: str, digests: Collection[str]) -> dict[str, int]:
    return _by_digest(db, dataset_id, digests, func.length(images.c.data))


def total_size(db: Connection, dataset_id: str) -> int:
    total = select(func.sum(func.length(images.c.data))).join_from(images, parts)
    return db.scalar(total.where(parts.c.dataset_id == dataset_id)) or 0


def read(db: Connection, dataset_id: str, digests: Collection[str]) -> dict[str, bytes]:
    return _by_digest(db, dataset_id, digests, images.c.data)


def _by_digest(
    db: Connection, dataset_id: str, digests: Collection[str], value: ColumnElement[Any]
) -> dict[str, Any]:
    found = select(images.c.digest, value).where(images.c.digest.in_(digests))
    return dict(db.execute(found.where(_DATASET.in_([dataset_id]))).all())
