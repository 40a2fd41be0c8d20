"""The background work of a service: it runs studies and sends webhooks."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing

from askance.config import Config
from askance.errors import Unavailable
from askance.sessions import studies
from askance.sessions.service import Service
from askance.worker.webhooks import deliver_until

__all__ = ["Worker"]

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
RETRY_SECONDS = 2.0
LINGER_SECONDS = 10.0


class Worker:
    """Works on the database of `config`, and labels through the service at `url` with `key`.

    Any number may share a database, each in a process of its own.
    """

    def __init__(self, config: Config, url: str, key: str) -> None:
        self._service, self._url, self._key = Service(config), url, key
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        self._spawn("studies", self._run_studies)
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
        while not self._stop.wait(pause):
            try:
                if studies.unfinished(self._service):
                    self._run_engine()
                pause = LOOK_SECONDS
            except Exception as error:
                log.warning(
                    "No study can start: %s", error, exc_info=not isinstance(error, Unavailable)
                )
                pause = RETRY_SECONDS

    def _run_engine(self) -> None:
        """The job engine polls in several threads, so it runs only while there are studies."""
        from askance.worker.jobs import Jobs

        with closing(Jobs(self._service, self._url, self._key)) as jobs:
            busy_at, pause = time.monotonic(), 0.0
            while time.monotonic() - busy_at < LINGER_SECONDS and not self._stop.wait(pause):
                unfinished, pause = studies.unfinished(self._service), LOOK_SECONDS
                jobs.tend(unfinished)
                if unfinished:
                    busy_at = time.monotonic()
