"""A stored dataset in memory, and its features."""

from collections.abc import Callable
from functools import partial

from askance import tables
from askance.datasets import embedding_jobs, embeddings, pretrained
from askance.learning import Features
from askance.learning.features import ColumnVectors
from askance.schemas.datasets import Dataset
from askance.service import Service
from askance.state.corpus import Corpus, InterimCorpus
from askance.store import datasets

REFIT_GROWTH = 1.25
"""Added rows go through the encoders as they are, until the dataset has grown by this factor."""


def corpus(service: Service, dataset_id: str, rows: int) -> Corpus:
    """The dataset as it was when it had `rows` rows."""

    def load(earlier: Corpus | None) -> Corpus:
        with service.store.read() as db:
            dataset, starts = datasets.get(db, dataset_id), datasets.part_starts(db, dataset_id)
        chunks = datasets.read_chunks(service.store, dataset_id, rows)
        table = tables.from_chunks(chunks, dataset.columns, dataset.id_column, dataset.label_column)
        return corpus_of(service, dataset, table, [*starts[1:], dataset.rows], earlier)

    return service.cache.corpus(dataset_id, rows, load)


def corpus_of(
    service: Service,
    dataset: Dataset,
    table: tables.Table,
    sizes: list[int],
    earlier: Corpus | None = None,
) -> Corpus:
    plain = partial(features, lambda _: {}, sizes)
    if not pretrained.columns(dataset):
        return Corpus(dataset.id, table, plain, earlier)

    def vectors(rows: range) -> ColumnVectors:
        embedding_jobs.wait(service, dataset.id, rows.stop)
        return embeddings.read(service.store, dataset, rows)

    interim = InterimCorpus(dataset.id, table, plain, earlier and earlier.interim)
    has_texts = any(column.type == "text" for column in pretrained.columns(dataset))
    embed = partial(embeddings.of_texts, service.store, dataset.id) if has_texts else None
    return Corpus(dataset.id, table, partial(features, vectors, sizes), earlier, interim, embed)


def prepare(service: Service, dataset: Dataset, corpus: Corpus) -> None:
    """Start on what the dataset's sessions will want at their next step."""
    if dataset.is_embedding:
        embedding_jobs.attend(service, dataset.id)
    service.background.threads.submit((corpus.interim if dataset.is_embedding else corpus).features)


def features(
    vectors: Callable[[range], ColumnVectors],
    sizes: list[int],
    table: tables.Table,
    other: Features | None,
) -> Features:
    """The features of `table`, the dataset's first rows. It may wait: hold no transaction.

    `sizes` are those that the dataset has had. They alone say which rows the encoders are fitted
    on, so the result is the same with or without `other`, its features at another size.
    """
    fitted = sizes[0]
    for size in sizes:
        fitted = size if REFIT_GROWTH * fitted <= size <= len(table) else fitted
    if other is None or other.fitted_rows != fitted:
        other = Features.build(table.values[:fitted], table.columns, vectors(range(fitted)))
    if len(other) >= len(table):
        return other.head(len(table))
    return other.extended(table.values[len(other) :], vectors(range(len(other), len(table))))
