"""A dataset's text embeddings: made once, by one revision of its model, and stored as parts."""

import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import numpy as np
import pyarrow as pa

from askance.learning import text_models
from askance.learning.matrices import chunks
from askance.learning.types import Floats
from askance.schemas.datasets import Dataset
from askance.store import Store, datasets, embeddings
from askance.store.claims import digest
from askance.tables import Table

CHUNK_NUMBERS = 512 * 1024


def stored(
    store: Store, dataset: Dataset, table: Table, first_row: int = 0
) -> tuple[Dataset, dict[str, Floats]]:
    """The dataset as pinned, and by text column the vectors of `table` from `first_row` on."""
    names = text_models.embedded_columns(dataset.columns, dataset.text_model)
    dataset = complete(store, dataset, table)
    return dataset, {name: read(store, dataset.id, name, first_row, len(table)) for name in names}


def of_texts(store: Store, dataset_id: str, texts: Sequence[str]) -> Floats:
    """The vectors (texts, width) of one or more texts, such as class names, by the dataset's model.

    Each is stored, so only its first use needs the model. It may write: hold no transaction.
    """
    by_digest = {digest(text): text for text in texts}
    with store.read() as db:
        known = embeddings.read_phrases(db, dataset_id, by_digest)
        dataset = datasets.get(db, dataset_id)
    if new := [key for key in by_digest if key not in known]:
        dataset = pinned(store, dataset)
        model = str(dataset.text_model), str(dataset.text_model_revision)
        vectors = text_models.embed(*model, pa.chunked_array([[by_digest[key] for key in new]]))
        made = {key: each.astype("<f4").tobytes() for key, each in zip(new, vectors, strict=True)}
        with store.write() as db:
            datasets.get(db, dataset_id, lock=True)
            embeddings.add_phrases(db, dataset_id, made)
            known = embeddings.read_phrases(db, dataset_id, by_digest)
    return np.array([np.frombuffer(known[digest(text)], "<f4") for text in texts])


def read(store: Store, dataset_id: str, name: str, first_row: int, rows: int) -> Floats:
    with store.read() as db:
        start = max(at for at in datasets.part_starts(db, dataset_id, name) if at <= first_row)
    pieces = datasets.read_chunks(store, dataset_id, rows, name, start)
    vectors = np.concatenate([np.load(io.BytesIO(piece)) for piece in pieces])
    return vectors[first_row - start : rows - start]


def complete(store: Store, dataset: Dataset, table: Table) -> Dataset:
    """Embed those of the dataset's first rows that lack it, and return the dataset as pinned.

    Replicas may do so at once. All then use the revision and the vectors that were stored first.
    """
    for name in text_models.embedded_columns(dataset.columns, dataset.text_model):
        dataset = pinned(store, dataset)
        while True:
            with store.read() as db:
                done = datasets.count_embedded(db, dataset.id, name)
            if done >= len(table):
                break
            vectors = embed(dataset, table, name, first_row=done)
            with staged_vectors(store, name, vectors) as part_id, store.write() as db:
                datasets.get(db, dataset.id, lock=True)
                if datasets.count_embedded(db, dataset.id, name) == done:
                    datasets.attach_parts(db, [part_id], dataset.id, first_row=done)
    return dataset


def pinned(store: Store, dataset: Dataset) -> Dataset:
    """A dataset that was stored with no revision gets the one that this server last used."""
    if dataset.text_model_revision is None:
        with store.read() as db:
            dataset = datasets.get(db, dataset.id)
    if dataset.text_model_revision is not None:
        return dataset
    revision = text_models.resolve(str(dataset.text_model), prefer_cached=True)
    with store.write() as db:
        datasets.pin_text_model(db, dataset.id, revision)
        return datasets.get(db, dataset.id)


@contextmanager
def staged(store: Store, dataset: Dataset, new_rows: Table) -> Iterator[list[str]]:
    """Embed rows that are being added. Gives the parts to attach with those rows' own."""
    names = text_models.embedded_columns(dataset.columns, dataset.text_model)
    vectors = {name: embed(dataset, new_rows, name) for name in names}
    with ExitStack() as parts:
        yield [
            parts.enter_context(staged_vectors(store, name, vectors.pop(name))) for name in names
        ]


def embed(dataset: Dataset, table: Table, name: str, first_row: int = 0) -> Floats:
    assert dataset.text_model and dataset.text_model_revision
    texts = table.values[name][first_row:]
    return text_models.embed(dataset.text_model, dataset.text_model_revision, texts)


@contextmanager
def staged_vectors(store: Store, name: str, vectors: Floats) -> Iterator[str]:
    """Each chunk is an array (rows, width) in NumPy's `.npy` format."""

    def pieces() -> Iterator[bytes]:
        for run in chunks(len(vectors), vectors.shape[1], CHUNK_NUMBERS):
            np.save(file := io.BytesIO(), vectors[run])
            yield file.getvalue()

    with datasets.staged_part(store, pieces(), vectors.nbytes, name, len(vectors)) as part_id:
        yield part_id
