"""Taking up the datasets that have rows to embed."""

from contextlib import suppress
from threading import Event

from askance.datasets import embedding_jobs
from askance.errors import Unavailable
from askance.service import Service
from askance.store import embeddings

LOOK_SECONDS = 0.25


def embed_until(service: Service, stop: Event) -> None:
    """Each dataset has a thread, so a small one never waits for a large one to finish."""
    while not stop.wait(LOOK_SECONDS):
        with suppress(Unavailable):
            with service.store.read() as db:
                dataset_ids = embeddings.unfinished(db)
            for dataset_id in dataset_ids:
                embedding_jobs.attend(service, dataset_id, grace=0)
