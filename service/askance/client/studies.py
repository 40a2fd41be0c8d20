"""Calls on studies."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from askance.client.connection import Connection
from askance.client.files import Source, upload
from askance.errors import Conflict
from askance.schemas.recordings import AnswerFile, RecordedAnswer
from askance.schemas.studies import Report, ReportFormat, Run, Study

POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Studies:
    _api: Connection

    def create(
        self, dataset_id: str, *, idempotency_key: str | None = None, **settings: Any
    ) -> Study:
        """Queue a study. Settings are the fields of `StudySettings`.

        `recorded_answers` may also be a path, a file's bytes or a DataFrame.
        """
        body = {"dataset_id": dataset_id, **with_answers_read(self, dataset_id, settings)}
        return self._api.create(Study, "/studies", idempotency_key, json=body)

    def read_answers(self, dataset_id: str, source: Source) -> AnswerFile:
        """Read a table of `row_id`, `annotator` and `answer`, and list its people."""
        with upload(source) as files:
            request = {"files": files, "data": {"dataset_id": dataset_id}}
            return self._api.call(AnswerFile, "POST", "/studies/read-answers", **request)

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


def with_answers_read(
    studies: Studies, dataset_id: str, settings: dict[str, Any]
) -> dict[str, Any]:
    """The settings with their `recorded_answers`, if any, as the API takes them."""
    if (answers := settings.get("recorded_answers")) is None:
        return settings
    if not isinstance(answers, list | tuple):
        answers = studies.read_answers(dataset_id, answers).answers
    plain = [one.model_dump() if isinstance(one, RecordedAnswer) else one for one in answers]
    return {**settings, "recorded_answers": plain}
