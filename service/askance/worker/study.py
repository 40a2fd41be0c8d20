"""One study as a workflow: a step for each batch of runs, and one for the report."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from dbos import DBOS

from askance.client import Client
from askance.errors import AskanceError, NotFound, Unauthorized, Unavailable
from askance.sessions import studies
from askance.sessions.service import Service
from askance.simulation.runner import Runner, batches
from askance.simulation.statistics import summarise
from askance.store.paging import Paging

log = logging.getLogger(__name__)

PROGRESS_SECONDS = 0.3
RETRY_SECONDS = 1.0


class Left(BaseException):
    """The worker gives the job up. DBOS records only an `Exception`, so the job stays pending."""


class Over(Exception):
    """The study was cancelled or deleted, or another worker finished it."""


class Job:
    """One worker's go at a study. Every step can be repeated, or cut off, without harm."""

    def __init__(self, service: Service, client: Client, study_id: str) -> None:
        self._service, self._client, self._id = service, client, study_id
        self._reported = 0.0
        self.leave, self.left = threading.Event(), threading.Event()
        self.stuck = False
        """Whether the service is out of reach. Another worker may then take the job."""

    @cached_property
    def _runner(self) -> Runner:
        return Runner(self._client, self._id, studies.plan(self._service, self._id))

    def run(self) -> None:
        try:
            with suppress(NotFound):
                steps: list[Callable[[], None]] = [
                    partial(self._drive, batch) for batch in batches(self._runner.plan)
                ]
                for step in (*steps, self._report):
                    if not DBOS.run_step({"name": "step"}, self._attempt, step):
                        break
            self._tidy()
        finally:
            self.left.set()

    def _drive(self, batch: range) -> None:
        if studies.count_runs(self._service, self._id) < batch.stop:
            studies.add_runs(self._service, self._id, self._runner.run(batch, self._watch))

    def _report(self) -> None:
        plan = self._runner.plan
        runs = studies.runs(self._service, self._id, Paging(limit=plan.runs)).items
        if len(runs) == plan.runs:  # not so if the database was restored from an older copy
            first = self._client.sessions.get(runs[0].session_id)
            studies.end(self._service, self._id, "done", report=summarise(plan, runs, first))

    def _tidy(self) -> None:
        """Remove the sessions that were made while the study was being deleted."""
        try:
            studies.plan(self._service, self._id)
        except NotFound:
            for session in list(self._client.sessions.list(study_id=self._id)):
                with suppress(NotFound):
                    self._client.sessions.delete(session.id)

    def _watch(self, progress: float) -> None:
        self.stuck = False
        self._check_in(progress)

    def _check_in(self, progress: float) -> None:
        if self.leave.is_set():
            raise Left
        if time.monotonic() - self._reported >= PROGRESS_SECONDS:
            self._reported = time.monotonic()
            if not studies.advance(self._service, self._id, progress):
                raise Over

    def _attempt(self, work: Callable[[], None]) -> bool:
        """Do the work, waiting out any outage. Returns whether the study goes on."""
        while True:
            try:
                self._check_in(0)
                work()
                self.stuck = False
                return True
            except (Unavailable, Unauthorized) as error:
                self._wait(error)
            except Over:
                return False
            except Exception as error:
                self._fail(error)
                return False

    def _wait(self, error: AskanceError) -> None:
        if not self.stuck:
            log.warning("Study %s waits. %s", self._id, error)
        self.stuck = True
        if self.leave.wait(RETRY_SECONDS):
            raise Left

    def _fail(self, error: Exception) -> None:
        if self.leave.is_set():
            raise Left
        known = isinstance(error, AskanceError)
        cause = str(error) if known else "The worker met a fault of its own. Its log has the cause."
        if studies.end(self._service, self._id, "failed", error=cause):
            log.error("Study %s failed: %s", self._id, error, exc_info=not known)
