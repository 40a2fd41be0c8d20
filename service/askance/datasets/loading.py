"""A stored dataset in memory."""

from functools import partial

from askance import tables
from askance.datasets import embeddings
from askance.service import Service
from askance.state.corpus import Corpus
from askance.store import datasets


def corpus(service: Service, dataset_id: str, rows: int) -> Corpus:
    """The dataset as it was when it had `rows` rows."""

    def load() -> Corpus:
        with service.store.read() as db:
            dataset = datasets.get(db, dataset_id)
        chunks = datasets.read_chunks(service.store, dataset_id, rows)
        table = tables.from_chunks(chunks, dataset.columns, dataset.id_column, dataset.label_column)
        return Corpus(dataset_id, table, partial(embeddings.features, service.store, dataset))

    return service.cache.corpus(dataset_id, rows, load)
