"""A dataset's stored embeddings. Each is made once, and then needs neither the model nor a hub."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from askance.datasets import pretrained
from askance.pretrained.vectors import Vectors
from askance.schemas.datasets import Dataset
from askance.store import Store, datasets, embeddings
from askance.store.claims import digest

FEW_ROWS, FEW_CHARACTERS = 1_000, 50_000
"""So little text takes a few seconds at most, and is embedded by the request that brings it."""


def read(store: Store, dataset: Dataset, rows: range) -> dict[str, Vectors]:
    """By column, the vectors of rows that have been embedded."""
    found = {}
    for name in (column.name for column in pretrained.columns(dataset)):
        with store.read() as db:
            starts = datasets.part_starts(db, dataset.id, name)
        start = max(at for at in starts if at <= rows.start)
        pieces = datasets.read_chunks(store, dataset.id, rows.stop, name, start)
        vectors = np.concatenate([np.load(io.BytesIO(piece)) for piece in pieces])
        found[name] = vectors[rows.start - start : rows.stop - start]
    return found


def add(db: Connection, dataset_id: str, first_row: int, by_column: Mapping[str, Vectors]) -> None:
    """Each chunk is an array (rows, width) in NumPy's `.npy` format."""
    for name, vectors in by_column.items():
        np.save(file := io.BytesIO(), vectors)
        rows = range(first_row, first_row + len(vectors))
        embeddings.add(db, dataset_id, name, rows, file.getvalue())


def of_rows(store: Store, dataset: Dataset, values: pa.Table) -> dict[str, Vectors]:
    """By column, the vectors of one or more new rows. They are not stored."""
    return {
        column.name: pretrained.embed(store, dataset, column, values[column.name])
        for column in pretrained.columns(dataset)
    }


def of_few_rows(store: Store, dataset: Dataset, values: pa.Table) -> dict[str, Vectors]:
    """The same for rows that are being added; nothing if they are to be left to the worker."""
    columns = pretrained.columns(dataset)
    if not 0 < len(values) <= FEW_ROWS or any(column.type != "text" for column in columns):
        return {}
    characters = sum(pc.sum(pc.utf8_length(values[c.name])).as_py() or 0 for c in columns)
    return of_rows(store, dataset, values) if characters <= FEW_CHARACTERS else {}


def of_texts(store: Store, dataset_id: str, texts: Sequence[str]) -> Vectors:
    """The vectors (texts, width) of one or more texts, such as class names, by the dataset's model.

    Each is stored, so only its first use needs the model. It may write: hold no transaction.
    """
    by_digest = {digest(text): text for text in texts}
    with store.read() as db:
        known = embeddings.read_phrases(db, dataset_id, by_digest)
        dataset = datasets.get(db, dataset_id)
    if new := [key for key in by_digest if key not in known]:
        vectors = pretrained.text_model(store, dataset).embed([by_digest[key] for key in new])
        made = {key: each.astype("<f4").tobytes() for key, each in zip(new, vectors, strict=True)}
        with store.write() as db:
            datasets.get(db, dataset_id, lock=True)
            embeddings.add_phrases(db, dataset_id, made)
            known = embeddings.read_phrases(db, dataset_id, by_digest)
    return np.array([np.frombuffer(known[digest(text)], "<f4") for text in texts])
