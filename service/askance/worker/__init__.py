"""The background work of a service: it runs studies, embeds datasets and sends webhooks."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta

from askance.accounts import access
from askance.client import Client
from askance.config import Config
from askance.errors import InvalidInput, NotFound, Unavailable
from askance.schemas.keys import NewKey
from askance.service import Service
from askance.store import keys
from askance.worker.embeddings import embed_until
from askance.worker.jobs import Jobs
from askance.worker.webhooks import deliver_until

__all__ = ["Worker"]

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
RETRY_SECONDS = 2.0


class Worker:
    """Works on the database of `config`, and labels through the service at `url` with `key`.

    Any number may share a database, each in a process of its own.
    """

    def __init__(self, config: Config, url: str, key: str) -> None:
        self._service, self._url, self._key = Service(config), url, key
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def check_database(self) -> None:
        """Refuse a database that is not the service's, where no study would ever be found.

        The service must see a key that is stored here for a moment.
        """
        store = self._service.store
        key = access.describe(
            NewKey(role="owner", name="a worker is starting"), timedelta(minutes=2)
        )
        with store.write() as db:
            keys.add(db, key, access.new_secret())
        try:
            with Client(self._url, self._key, patience=60) as client:
                client.keys.get(key.id)
        except NotFound:
            raise InvalidInput(
                f"The service at {self._url} does not use the database {store.url}. "
                "Give --database the address that the service printed when it started."
            ) from None
        finally:
            with store.write() as db:
                keys.remove(db, key.id)

    def start(self) -> None:
        self._spawn("studies", self._run_studies)
        self._spawn("embeddings", lambda: embed_until(self._service, self._stop))
        self._spawn("webhooks", lambda: deliver_until(self._service, self._stop))

    def stop(self) -> None:
        """Leave running studies where they are, for the next worker to take up."""
        self._stop.set()
        for thread in self._threads:
            thread.join()
        self._service.close()

    def _spawn(self, name: str, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, name=name, daemon=True))
        self._threads[-1].start()

    def _run_studies(self) -> None:
        pause = 0.0
        with closing(Jobs(self._service, self._url, self._key)) as jobs:
            while not self._stop.wait(pause):
                try:
                    jobs.tend()
                    pause = LOOK_SECONDS
                except Exception as error:
                    unexpected = not isinstance(error, Unavailable)
                    log.warning("No study can start: %s", error, exc_info=unexpected)
                    pause = RETRY_SECONDS
