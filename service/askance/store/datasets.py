"""Statements on datasets. Their rows and embeddings are chunks, each written and deleted in a
transaction of its own, so that a large table never keeps other writers waiting."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import Connection, delete, insert, select, update

from askance.errors import NotFound
from askance.schemas.base import Page
from askance.schemas.datasets import Dataset
from askance.store import images
from askance.store.engine import Store
from askance.store.paging import Paging
from askance.store.schema import chunks, datasets, new_id, parts, utc_now

ABANDONED_AFTER = timedelta(hours=1)


def get(db: Connection, dataset_id: str, *, lock: bool = False) -> Dataset:
    statement = select(datasets).where(datasets.c.id == dataset_id)
    row = db.execute(statement.with_for_update() if lock else statement).mappings().first()
    if row is None:
        raise NotFound(f'There is no dataset "{dataset_id}". GET /v1/datasets lists them.')
    return Dataset.model_validate(row)


def page(db: Connection, paging: Paging) -> Page[Dataset]:
    return paging.fetch(db, datasets, Dataset.model_validate)


def add(db: Connection, dataset: Dataset) -> None:
    db.execute(insert(datasets), dataset.model_dump())


def replace(db: Connection, dataset: Dataset) -> None:
    db.execute(update(datasets).where(datasets.c.id == dataset.id), dataset.model_dump())


def remove(db: Connection, dataset_id: str) -> list[str]:
    """Delete a dataset and all that rests on it. Returns its parts, for `drop_part`."""
    part_ids = db.scalars(select(parts.c.id).where(parts.c.dataset_id == dataset_id)).all()
    db.execute(delete(datasets).where(datasets.c.id == dataset_id))
    return list(part_ids)


@contextmanager
def staged_part(store: Store, pieces: Iterable[bytes], size: int) -> Iterator[str]:
    """Write a part of about `size` bytes, and delete it again unless the block attaches it."""
    sweep(store)
    store.require_room(size)
    part_id = begin_part(store)
    try:
        fill_part(store, part_id, pieces)
        yield part_id
    finally:
        drop_part(store, part_id)


def begin_part(store: Store) -> str:
    part_id = new_id("pa")
    with store.write() as db:
        db.execute(insert(parts), {"id": part_id, "created_at": utc_now()})
    return part_id


def fill_part(store: Store, part_id: str, pieces: Iterable[bytes]) -> None:
    for number, data in enumerate(pieces):
        with store.write() as db:
            db.execute(insert(chunks), {"part_id": part_id, "number": number, "data": data})


def attach_parts(db: Connection, part_ids: list[str], dataset_id: str, first_row: int) -> None:
    values = {"dataset_id": dataset_id, "first_row": first_row}
    db.execute(update(parts).where(parts.c.id.in_(part_ids)), values)


def drop_part(store: Store, part_id: str) -> None:
    """Delete a part, unless it belongs to a dataset."""
    images.empty_part(store, part_id)
    loose = (parts.c.id == part_id) & parts.c.dataset_id.is_(None)
    with store.read() as db:
        numbers = db.scalars(select(chunks.c.number).join(parts).where(loose)).all()
    for number in numbers:
        with store.write() as db:
            db.execute(delete(chunks).filter_by(part_id=part_id, number=number))
    with store.write() as db:
        db.execute(delete(parts).where(loose))


def sweep(store: Store) -> None:
    """Delete what an upload or a deletion left behind when its process died."""
    deleted = parts.c.first_row.is_not(None)
    abandoned = parts.c.created_at < utc_now() - ABANDONED_AFTER
    statement = select(parts.c.id).where(parts.c.dataset_id.is_(None), deleted | abandoned)
    with store.read() as db:
        part_ids = db.scalars(statement).all()
    for part_id in part_ids:
        drop_part(store, part_id)


def part_starts(db: Connection, dataset_id: str, embedded_column: str | None = None) -> list[int]:
    """The first row of each of the dataset's parts, or of each part of one column's embeddings."""
    its = (parts.c.dataset_id == dataset_id) & (parts.c.embedded_column == embedded_column)
    return list(db.scalars(select(parts.c.first_row).where(its).order_by(parts.c.first_row)))


def read_chunks(
    store: Store, dataset_id: str, rows: int, embedded_column: str | None = None, start: int = 0
) -> Iterator[bytes]:
    """The chunks of the parts that begin from `start` and before `rows`.

    They hold the rows themselves, or their embeddings of one column.
    """
    listing = (
        select(chunks.c.part_id, chunks.c.number)
        .join(parts)
        .where(parts.c.dataset_id == dataset_id, parts.c.first_row.between(start, rows - 1))
        .where(parts.c.embedded_column == embedded_column)
        .order_by(parts.c.first_row, chunks.c.number)
    )
    with store.read() as db:
        for key in db.execute(listing).mappings().all():
            data = db.scalar(select(chunks.c.data).filter_by(**key))
            if data is None:
                raise NotFound(f'Dataset "{dataset_id}" was just deleted.')
            yield data
