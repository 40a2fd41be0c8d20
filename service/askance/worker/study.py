"""Running one study: each batch of runs that is not stored yet, and then the report."""

import logging
import threading
import time
from contextlib import suppress
from functools import cached_property

from askance.client import Client
from askance.errors import AskanceError, NotFound, Unauthorized, Unavailable
from askance.service import Service
from askance.simulation.runner import Runner, batches
from askance.simulation.statistics import summarise
from askance.store.paging import Paging
from askance.studies import records

log = logging.getLogger(__name__)

PROGRESS_SECONDS = 0.3
RETRY_SECONDS = 1.0


class Left(Exception):
    """The worker gives the job up, and the study stays unfinished."""


class Over(Exception):
    """The study was cancelled or deleted, or another worker finished it."""


class StudyJob:
    """One worker's go at a study. Every step can be repeated, or cut off, without harm."""

    def __init__(self, service: Service, client: Client, study_id: str, worker: str) -> None:
        self._service, self._client, self._id, self._worker = service, client, study_id, worker
        self._reported = 0.0
        self.leave, self.left = threading.Event(), threading.Event()
        self.obstacle: str | None = None
        """Why the job waits, while the service is out of reach or refuses its key."""

    @cached_property
    def _runner(self) -> Runner:
        recording = records.recording(self._service, self._id)
        plan = records.plan(self._service, self._id)
        return Runner(self._client, self._id, plan, recording=recording)

    def run(self) -> None:
        try:
            self._persevere()
            self._tidy()
        except Left:
            pass
        except Exception:
            log.exception("Study %s was cut off. If it is not over, it is taken up.", self._id)
        finally:
            self.left.set()

    def _persevere(self) -> None:
        """Bring the study to an end, waiting out any outage."""
        while True:
            try:
                return self._finish()
            except (Unavailable, Unauthorized) as error:
                self._wait(error)
            except Over:
                return None
            except Exception as error:
                return self._fail(error)

    def _finish(self) -> None:
        self._check_in(0)
        for batch in batches(self._runner.plan):
            if records.count_runs(self._service, self._id) < batch.stop:
                records.add_runs(self._service, self._id, self._runner.run(batch, self._watch))
        self._report()

    def _report(self) -> None:
        plan = self._runner.plan
        runs = records.runs(self._service, self._id, Paging(limit=plan.runs)).items
        if len(runs) == plan.runs:  # not so if the database was restored from an older copy
            first = self._client.sessions.get(runs[0].session_id)
            records.end(self._service, self._id, "done", report=summarise(plan, runs, first))

    def _tidy(self) -> None:
        """Remove the sessions that were made while the study was being deleted."""
        try:
            records.plan(self._service, self._id)
        except NotFound:
            for session in list(self._client.sessions.list(study_id=self._id)):
                with suppress(NotFound):
                    self._client.sessions.delete(session.id)

    def _watch(self, progress: float) -> None:
        self.obstacle = None
        self._check_in(progress)

    def _check_in(self, progress: float) -> None:
        if self.leave.is_set():
            raise Left
        if time.monotonic() - self._reported >= PROGRESS_SECONDS:
            self._reported = time.monotonic()
            if not records.advance(self._service, self._id, progress):
                raise Over

    def _wait(self, error: AskanceError) -> None:
        if self.obstacle is None:
            log.warning("Study %s waits. %s", self._id, error)
        self.obstacle = f"Its worker cannot go on. {error}"
        if self.leave.wait(RETRY_SECONDS):
            raise Left

    def _fail(self, error: Exception) -> None:
        if self.leave.is_set() or records.is_taken(self._service, self._id, self._worker):
            raise Left
        known = isinstance(error, AskanceError)
        cause = str(error) if known else "The worker met a fault of its own. Its log has the cause."
        if records.end(self._service, self._id, "failed", error=cause):
            log.error("Study %s failed: %s", self._id, error, exc_info=not known)
