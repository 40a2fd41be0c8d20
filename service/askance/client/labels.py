"""Calls on a session's labels."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from askance.client.connection import Connection
from askance.schemas.datasets import FileFormat
from askance.schemas.labels import Agreement, Imported, Label, Note, RowConflict


@dataclass(frozen=True)
class Labels:
    _api: Connection

    def add(
        self,
        session_id: str,
        labels: Mapping[Any, Any],
        *,
        annotator: str = "import",
        trusted: bool = False,
    ) -> Imported:
        """Import labels made elsewhere, by row id: a dict or a pandas Series, taken as text."""
        items = [{"row_id": str(row), "label": str(label)} for row, label in labels.items()]
        path = f"/sessions/{session_id}/labels"
        return self._api.post(Imported, path, labels=items, annotator=annotator, trusted=trusted)

    def conflicts(self, session_id: str, *, settled: bool = False) -> Iterator[RowConflict]:
        return self._api.items(RowConflict, f"/sessions/{session_id}/conflicts", settled=settled)

    def notes(self, session_id: str) -> Iterator[Note]:
        return self._api.items(Note, f"/sessions/{session_id}/notes")

    def settle(self, session_id: str, row_id: str, label: str) -> Label:
        return self._api.post(Label, f"/sessions/{session_id}/settle", row_id=row_id, label=label)

    def agreement(self, session_id: str) -> Agreement:
        return self._api.get(Agreement, f"/sessions/{session_id}/agreement")

    def export(self, session_id: str, format: FileFormat = "csv", *, wait: bool = True) -> bytes:
        """The whole table, with each row's label, source, annotator and prediction.

        Unless it is not to `wait`, it comes once the dataset is embedded.
        """
        return self._api.download(f"/sessions/{session_id}/export", format=format, wait=wait)

    def list(self, session_id: str) -> Iterator[Label]:
        return self._api.items(Label, f"/sessions/{session_id}/labels")
