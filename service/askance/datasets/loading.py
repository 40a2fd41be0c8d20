"""A stored dataset in memory, and its features."""

from functools import partial

from askance import tables
from askance.datasets import embeddings
from askance.learning import Features
from askance.schemas.datasets import Dataset
from askance.service import Service
from askance.state.corpus import Corpus
from askance.store import Store, datasets

REFIT_GROWTH = 1.25
"""Added rows go through the encoders as they are, until the dataset has grown by this factor."""


def corpus(service: Service, dataset_id: str, rows: int) -> Corpus:
    """The dataset as it was when it had `rows` rows."""

    def load(earlier: Corpus | None) -> Corpus:
        with service.store.read() as db:
            dataset, starts = datasets.get(db, dataset_id), datasets.part_starts(db, dataset_id)
        chunks = datasets.read_chunks(service.store, dataset_id, rows)
        table = tables.from_chunks(chunks, dataset.columns, dataset.id_column, dataset.label_column)
        encode = partial(features, service.store, dataset, [*starts[1:], dataset.rows])
        return Corpus(dataset_id, table, encode, earlier)

    return service.cache.corpus(dataset_id, rows, load)


def features(
    store: Store, dataset: Dataset, sizes: list[int], table: tables.Table, other: Features | None
) -> Features:
    """The features of `table`, the dataset's first rows. It may write: hold no transaction.

    `sizes` are those that the dataset has had. They alone say which rows the encoders are fitted
    on, so the result is the same with or without `other`, its features at another size.
    """
    fitted = sizes[0]
    for size in sizes:
        fitted = size if REFIT_GROWTH * fitted <= size <= len(table) else fitted
    if other is None or other.fitted_rows != fitted:
        dataset, vectors = embeddings.stored(store, dataset, table.head(fitted))
        model = dataset.text_model, dataset.text_model_revision
        other = Features.build(table.values[:fitted], table.columns, *model, vectors)
    if len(other) >= len(table):
        return other.head(len(table))
    _, vectors = embeddings.stored(store, dataset, table, first_row=len(other))
    return other.extended(table.values[len(other) :], vectors)
