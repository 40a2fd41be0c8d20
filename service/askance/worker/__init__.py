"""The background work of a service: it runs studies and sends webhooks."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing

from askance.config import Config
from askance.errors import Unavailable
from askance.sessions import studies
from askance.sessions.service import Service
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
        """Look for studies. The job engine is loaded at the first one, so idling costs little."""
        with ExitStack() as stack:
            jobs, pause = None, 0.0
            while not self._stop.wait(pause):
                pause = LOOK_SECONDS
                try:
                    unfinished = studies.unfinished(self._service)
                    if unfinished and jobs is None:
                        from askance.worker.jobs import Jobs

                        jobs = stack.enter_context(
                            closing(Jobs(self._service, self._url, self._key))
                        )
                    if jobs is not None:
                        jobs.tend(unfinished)
                except Exception as error:
                    log.warning(
                        "No study can start: %s", error, exc_info=not isinstance(error, Unavailable)
                    )
                    pause = RETRY_SECONDS
