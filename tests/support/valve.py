"""Holding up the embedding of datasets in this process."""

import threading
from contextlib import contextmanager

import pytest

from askance.datasets import embedding_jobs, embeddings, pretrained


class Valve:
    """Lets the runs of a background job through, as many as it is told to."""

    def __init__(self):
        self._runs, self.rows, self.failure = threading.Semaphore(0), 0, None
        self._embed = pretrained.embed

    def let_through(self, runs=1_000):
        self._runs.release(runs)

    def embed(self, store, dataset, column, cells, background=False):
        if background:
            assert self._runs.acquire(timeout=60)
            if self.failure:
                raise self.failure
            self.rows += len(cells)
        return self._embed(store, dataset, column, cells)


@contextmanager
def valve_on():
    """No table counts as small, and a run has ten rows."""
    valve = Valve()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pretrained, "embed", valve.embed)
        patch.setattr(embeddings, "FEW_ROWS", 0)
        patch.setattr(embedding_jobs, "RUN_ROWS", {"text": 10})
        try:
            yield valve
        finally:
            valve.let_through()
