"""Taking studies from the store, and taking over from a worker that has gone.

A study's own row is its place in the queue, so a worker needs nothing of the database that the
service does not: no schema, no lasting connection and no further rights.
"""

import logging
import secrets
import threading
import time
from contextlib import suppress

from askance.client import Client
from askance.errors import Unavailable
from askance.schemas.plans import WORKER_HEADER
from askance.service import Service
from askance.store import studies
from askance.store.schema import utc_now
from askance.store.studies import Lease
from askance.worker.study import StudyJob

log = logging.getLogger(__name__)

STUDIES_AT_ONCE = 2
BEAT_SECONDS = 1.0
SILENCE_SECONDS = 4.0
"""This can be short: the service refuses the calls of a slow worker whose study was taken."""


class Jobs:
    """The studies that one worker runs, each in a thread."""

    def __init__(self, service: Service, url: str, key: str) -> None:
        self._service, self._name = service, secrets.token_hex(8)
        self._client = Client(url, key, patience=1, headers={WORKER_HEADER: self._name})
        self._running: dict[str, StudyJob] = {}
        self._first_seen: dict[Lease, float] = {}
        """When this worker first saw each lease as it is now. No two clocks are compared."""

    def tend(self) -> None:
        """Renew this worker's leases, and take the studies that nobody else is renewing."""
        self._running = {name: job for name, job in self._running.items() if not job.left.is_set()}
        with self._service.store.read() as db:
            leases, now = studies.leases(db), time.monotonic()
        self._first_seen = {lease: self._first_seen.get(lease, now) for lease in leases}
        for lease, since in self._first_seen.items():
            job, silence = self._running.get(lease.study_id), now - since
            if job is None:
                free = lease.worker is None or silence >= SILENCE_SECONDS
                if free and len(self._running) < STUDIES_AT_ONCE:
                    self._take(lease)
            elif lease.worker != self._name:
                job.leave.set()
            elif silence >= BEAT_SECONDS:
                self._renew(lease, job)

    def _take(self, lease: Lease) -> None:
        if not self._replace(lease, Lease(lease.study_id, self._name, utc_now(), None)):
            return
        if lease.worker is not None:
            log.info("Taking up study %s, whose worker has gone silent.", lease.study_id)
        job = StudyJob(self._service, self._client, lease.study_id, self._name)
        self._running[lease.study_id] = job
        threading.Thread(target=job.run, name="study", daemon=True).start()

    def _renew(self, lease: Lease, job: StudyJob) -> None:
        """A job that is stuck says why and sends no heartbeat, so that another worker may try."""
        obstacle = job.obstacle
        renewed = lease._replace(
            beat_at=lease.beat_at if obstacle else utc_now(), obstacle=obstacle
        )
        if renewed != lease:
            self._replace(lease, renewed)

    def _replace(self, old: Lease, new: Lease) -> bool:
        with self._service.store.write() as db:
            return studies.replace_lease(db, old, new)

    def close(self) -> None:
        """Leave the studies where they are, free for the next worker."""
        for job in self._running.values():
            job.leave.set()
        for job in self._running.values():
            job.left.wait(timeout=10)
        if self._running:
            with suppress(Unavailable), self._service.store.write() as db:
                studies.release_leases(db, self._name)
        self._client.close()
