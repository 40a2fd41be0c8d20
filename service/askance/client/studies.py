"""Calls on studies."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from askance.client.connection import Connection
from askance.errors import Conflict
from askance.schemas.studies import Report, ReportFormat, Run, Study

POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Studies:
    _api: Connection

    def create(
        self, dataset_id: str, *, idempotency_key: str | None = None, **settings: Any
    ) -> Study:
        """Queue a study. Settings are the fields of `StudySettings`."""
        body = {"dataset_id": dataset_id, **settings}
        return self._api.create(Study, "/studies", idempotency_key, json=body)

    def get(self, study_id: str) -> Study:
        return self._api.get(Study, f"/studies/{study_id}")

    def wait(self, study_id: str, watch: Callable[[Study], object] | None = None) -> Study:
        """Return the study once it is done; raise `Conflict` if it fails or is cancelled."""
        while (study := self.get(study_id)).status in ("queued", "running"):
            if watch:
                watch(study)
            time.sleep(POLL_SECONDS)
        if study.status != "done":
            raise Conflict(study.error or f"Study {study_id} was cancelled.")
        return study

    def cancel(self, study_id: str) -> Study:
        return self._api.post(Study, f"/studies/{study_id}/cancel")

    def delete(self, study_id: str) -> None:
        """Delete a study and the sessions of its runs."""
        self._api.delete(f"/studies/{study_id}")

    def report(self, study_id: str) -> Report:
        return self._api.get(Report, f"/studies/{study_id}/report", format="json")

    def report_file(self, study_id: str, format: ReportFormat = "html") -> bytes:
        return self._api.download(f"/studies/{study_id}/report", format=format)

    def runs(self, study_id: str) -> Iterator[Run]:
        """The runs that have finished."""
        return self._api.items(Run, f"/studies/{study_id}/runs")

    def answers(self, study_id: str, run: int | None = None) -> bytes:
        """The answers of one finished run, or of all, as CSV."""
        return self._api.download(f"/studies/{study_id}/answers", run=run)

    def list(self, dataset_id: str | None = None) -> Iterator[Study]:
        return self._api.items(Study, "/studies", dataset_id=dataset_id)
