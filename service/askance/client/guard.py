"""Calls on the guard."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from askance.client.audits import Audits
from askance.client.connection import Connection
from askance.client.files import Source
from askance.schemas.guard import AnnotatorReport, Repair


@dataclass(frozen=True)
class Guard:
    _api: Connection

    def annotators(self, session_id: str) -> Iterator[AnnotatorReport]:
        return self._api.items(AnnotatorReport, f"/sessions/{session_id}/annotators")

    def hold(self, session_id: str, annotator: str) -> AnnotatorReport:
        return self._api.post(AnnotatorReport, f"/sessions/{session_id}/hold", annotator=annotator)

    def release(self, session_id: str, annotator: str) -> AnnotatorReport:
        path = f"/sessions/{session_id}/release"
        return self._api.post(AnnotatorReport, path, annotator=annotator)

    def repair(
        self, session_id: str, annotator: str, *, onset: int | None = None, dry_run: bool = False
    ) -> Repair:
        """Mark their labels after `onset` answers as suspect; with `dry_run`, only count them."""
        path = f"/sessions/{session_id}/repairs"
        return self._api.post(Repair, path, annotator=annotator, onset=onset, dry_run=dry_run)

    def repairs(self, session_id: str) -> Iterator[Repair]:
        return self._api.items(Repair, f"/sessions/{session_id}/repairs")

    def undo_repair(self, session_id: str, repair_id: int, *, dry_run: bool = False) -> Repair:
        path = f"/sessions/{session_id}/repairs/{repair_id}/undo"
        return self._api.call(Repair, "POST", path, params={"dry_run": dry_run})

    def audit(self, source: Source, **options: Any) -> list[AnnotatorReport]:
        """The verdicts alone, of `client.audits.run`."""
        return Audits(self._api).run(source, **options).items
