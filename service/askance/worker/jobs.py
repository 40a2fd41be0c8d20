"""Studies as DBOS workflows: queueing them, and taking over from a worker that has gone."""

import logging
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dbos import DBOS, DBOSConfig, SetWorkflowID, WorkflowStatus

from askance.client import Client
from askance.sessions.service import Service
from askance.store.engine import Store
from askance.worker.study import Job

log = logging.getLogger(__name__)

QUEUE = "studies"
STUDIES_AT_ONCE = 2
BEAT_SECONDS = 1.0
SILENCE_SECONDS = 4.0
"""Taking a job from a worker that is only slow does no harm, so this can be short."""
VERSION = "1"
"""DBOS resumes only workflows of the same version. Change it if their steps change."""


@dataclass(frozen=True)
class Heard:
    """A job's last sign of life, and when this worker saw it. No two clocks are compared."""

    sign: object
    at: float


class Jobs:
    """This process's DBOS executor. A study's workflow has the study's id."""

    def __init__(self, service: Service, url: str, key: str) -> None:
        self._service, self._client = service, Client(url, key, patience=1)
        self._name = secrets.token_hex(8)
        self._running: dict[str, Job] = {}
        self._heard: dict[str, Heard] = {}
        self._known: set[str] = set()
        self._tended = 0.0
        self._closed = False

        @DBOS.workflow(name="study", max_recovery_attempts=None)
        def study(study_id: str) -> None:
            self._work(study_id)

        self._workflow = study
        self._launch()

    def _launch(self) -> None:
        config: DBOSConfig = {
            "name": "askance",
            "system_database_url": system_database(self._service.store),
            "sys_db_pool_size": 4,
            "application_version": VERSION,
            "executor_id": self._name,
            "log_level": "WARNING",
        }
        try:
            DBOS(config=config)
            DBOS.launch()
            self._queue = DBOS.register_queue(QUEUE, worker_concurrency=STUDIES_AT_ONCE)
        except Exception:
            self.close()
            raise

    def _work(self, study_id: str) -> None:
        job = self._running[study_id] = Job(self._service, self._client, study_id)
        try:
            if self._closed:
                job.leave.set()
            job.run()
        finally:
            if self._running.get(study_id) is job:
                del self._running[study_id]

    def tend(self, unfinished: Sequence[str]) -> None:
        """Queue new studies at once; every second, send heartbeats and look for silent jobs."""
        due = self._known and time.monotonic() - self._tended >= BEAT_SECONDS
        if not due and self._known.issuperset(unfinished):
            return
        self._tended = time.monotonic()
        workflows = DBOS.list_workflows(load_input=False, load_output=False)
        self._known = {workflow.workflow_id for workflow in workflows}
        for workflow in workflows:
            self._look_after(workflow)
        self._heard = {name: heard for name, heard in self._heard.items() if name in self._known}
        for study_id in unfinished:
            if study_id not in self._known:
                self._enqueue(study_id)

    def _enqueue(self, study_id: str) -> None:
        with SetWorkflowID(study_id):
            self._queue.enqueue(self._workflow, study_id)
        self._known.add(study_id)
        DBOS.wake_queue(QUEUE)

    def _look_after(self, workflow: WorkflowStatus) -> None:
        study_id, job = workflow.workflow_id, self._running.get(workflow.workflow_id)
        if workflow.status not in ("ENQUEUED", "PENDING"):
            # If its study is not over, it is queued afresh and goes on from its stored runs.
            DBOS.delete_workflow(study_id)
        elif job is not None and workflow.executor_id != self._name:
            job.leave.set()
        elif job is not None and not job.stuck:
            DBOS.update_workflow_attributes(study_id, {"beat": secrets.token_hex(4)})
        elif job is None and workflow.status == "PENDING" and self._is_silent(workflow):
            log.info("Taking up study %s, whose worker has gone silent.", study_id)
            DBOS.resume_workflow(study_id)
            DBOS.wake_queue(QUEUE)

    def _is_silent(self, workflow: WorkflowStatus) -> bool:
        now = Heard((workflow.executor_id, workflow.attributes), time.monotonic())
        last = self._heard.setdefault(workflow.workflow_id, now)
        if last.sign != now.sign:
            last = self._heard[workflow.workflow_id] = now
        return now.at - last.at >= SILENCE_SECONDS

    def close(self) -> None:
        self._closed = True
        jobs = list(self._running.values())
        for job in jobs:
            job.leave.set()
        for job in jobs:
            job.left.wait(timeout=10)
        DBOS.destroy(destroy_registry=True)
        self._client.close()


def system_database(store: Store) -> str:
    """DBOS's own schema on Postgres. On SQLite its own file, so that it blocks no answer."""
    if not store.is_sqlite:
        return store.url.render_as_string(hide_password=False)
    path = Path(f"{store.url.database}-jobs")
    path.touch(mode=0o600)
    return f"sqlite:///{path.resolve()}"
