"""Embedding a dataset's rows in the background, a run at a time.

Each run is stored as it is done, so whoever takes over goes on from there. A lease on the dataset
keeps two processes from doing the same work, though that would do no harm: the first to store a
run stands. A worker takes a free lease at once, and a server when it sees that no worker has.
"""

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from askance import tables
from askance.datasets import announcing, embeddings, pretrained
from askance.errors import AskanceError, NotFound, Unavailable
from askance.schemas.datasets import Dataset
from askance.service import Service
from askance.store import Store, datasets
from askance.store import embeddings as statements

log = logging.getLogger(__name__)

RUN_ROWS = {"text": 512, "image": 32}
"""Fixed, since a vector's last digits depend on the batch that it was in."""
LOOK_SECONDS = 0.1
GRACE_SECONDS = 1.0
"""How long a server leaves a free lease to the workers."""
BEAT_SECONDS, SILENCE_SECONDS = 1.0, 5.0
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 5.0, 900.0


def attend(service: Service, dataset_id: str, grace: float = GRACE_SECONDS) -> None:
    """See to it, in a thread, that the dataset gets embedded."""
    service.embedders.start(dataset_id, lambda: _persevere(service, dataset_id, grace))


def _persevere(service: Service, dataset_id: str, grace: float) -> None:
    pause = FIRST_RETRY_SECONDS
    while True:
        try:
            return wait(service, dataset_id, grace=grace)
        except NotFound:
            return None
        except Exception as error:
            if service.embedders.stop.is_set():
                return None
            is_known = isinstance(error, AskanceError)
            log.warning("Embedding %s failed: %s", dataset_id, error, exc_info=not is_known)
        if service.embedders.stop.wait(pause):
            return None
        pause = min(2 * pause, LONGEST_RETRY_SECONDS)


def wait(
    service: Service, dataset_id: str, rows: int | None = None, grace: float = GRACE_SECONDS
) -> None:
    """Return once the first `rows`, or all, are embedded. Hold no lock and no transaction.

    If nobody else is at it, the work is done here, and its failure is raised here.
    """
    seen, since = None, time.monotonic()
    while True:
        with service.store.read() as db:
            dataset, lease = datasets.get(db, dataset_id), statements.lease(db, dataset_id)
        if dataset.embedded is None or dataset.embedded >= (rows or dataset.rows):
            return
        if lease != seen:  # Silence is timed here, so that no two clocks are compared.
            seen, since = lease, time.monotonic()
        if time.monotonic() - since >= (grace if lease is None else SILENCE_SECONDS):
            with _leased(service.store, dataset_id, lease) as lost:
                _work(service, dataset, rows or dataset.rows, lost)
        if service.embedders.stop.wait(LOOK_SECONDS):
            raise Unavailable("The server is stopping. Send the request again.")


@contextmanager
def _leased(store: Store, dataset_id: str, held: str | None) -> Iterator[threading.Event]:
    """Take the lease from `held`, and keep renewing it. The event is set if another has it."""
    lost, over = threading.Event(), threading.Event()

    def replace(new: str | None) -> None:
        nonlocal held
        with store.write() as db:
            is_ours = not lost.is_set() and statements.replace_lease(db, dataset_id, held, new)
        held = new
        if not is_ours:
            lost.set()

    def beat() -> None:
        while not over.wait(BEAT_SECONDS):
            with suppress(Unavailable):
                replace(secrets.token_hex(8))

    replace(secrets.token_hex(8))
    heart = threading.Thread(target=beat, name="embedding-lease", daemon=True)
    heart.start()
    try:
        yield lost
    finally:
        over.set()
        heart.join()
        replace(None)


def _work(service: Service, dataset: Dataset, rows: int, lost: threading.Event) -> None:
    """A failure is left on the dataset for its owner to read, until a run succeeds."""
    if lost.is_set():
        return
    store, embedded = service.store, dataset.embedded or 0
    try:
        chunks = datasets.read_chunks(store, dataset.id, dataset.rows)
        table = tables.from_chunks(chunks, dataset.columns, dataset.id_column, dataset.label_column)
        while embedded < rows and not (lost.is_set() or service.embedders.stop.is_set()):
            embedded = _embed_run(store, dataset, table)
    except (NotFound, Unavailable):
        raise
    except Exception as error:
        cause = str(error) if isinstance(error, AskanceError) else "The log has the cause."
        with store.write() as db:
            statements.amend(db, dataset.id, embedding_error=cause)
        raise


def _embed_run(store: Store, dataset: Dataset, table: tables.Table) -> int:
    """Embed a run of the column that is furthest behind. Gives how many rows are then complete."""
    columns = pretrained.columns(dataset)
    with store.read() as db:
        counts = [(statements.count(db, dataset.id, column.name), column) for column in columns]
    done, column = min(counts, key=lambda each: each[0], default=(len(table), None))
    made = {}
    if column is not None and done < len(table):
        cells = table.values[column.name].slice(done, RUN_ROWS[column.type])
        made[column.name] = pretrained.embed(store, dataset, column, cells, background=True)
    with store.write() as db:
        now = datasets.get(db, dataset.id, lock=True)
        if all(statements.count(db, dataset.id, name) == done for name in made):
            embeddings.add(db, dataset.id, done, made)
        embedded = min(
            (statements.count(db, dataset.id, c.name) for c in columns), default=now.rows
        )
        statements.amend(db, dataset.id, embedded=embedded, embedding_error=None)
        if now.is_embedding and embedded == now.rows:
            announcing.tell_of_embeddings(db, dataset.id)
    return embedded
