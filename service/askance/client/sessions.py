"""Calls on sessions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from askance.client.connection import Connection
from askance.schemas.labels import SessionRow
from askance.schemas.sessions import Event, Guide, Progress, Session


@dataclass(frozen=True)
class Sessions:
    _api: Connection

    def create(
        self, dataset_id: str, *, idempotency_key: str | None = None, **settings: Any
    ) -> Session:
        """Start a session. Settings are the fields of `SessionSettings`."""
        body = {"dataset_id": dataset_id, **settings}
        return self._api.create(Session, "/sessions", idempotency_key, json=body)

    def get(self, session_id: str) -> Session:
        return self._api.get(Session, f"/sessions/{session_id}")

    def change(self, session_id: str, **changes: Any) -> Session:
        """Pause, raise the budget, change the guard or edit classes: see `SessionChange`."""
        rename = changes.get("rename") or {}
        # Sent twice, a swap of names would undo itself.
        api = replace(self._api, patience=0) if set(rename) & set(rename.values()) else self._api
        return api.call(Session, "PATCH", f"/sessions/{session_id}", json=changes)

    def delete(self, session_id: str) -> None:
        self._api.delete(f"/sessions/{session_id}")

    def progress(self, session_id: str) -> Progress:
        return self._api.get(Progress, f"/sessions/{session_id}/progress")

    def guide(self, session_id: str) -> Guide:
        return self._api.get(Guide, f"/sessions/{session_id}/guide")

    def rows(self, session_id: str, search: str | None = None) -> Iterator[SessionRow]:
        """As `datasets.rows`, with the session's labels, which are searched too."""
        return self._api.items(SessionRow, f"/sessions/{session_id}/rows", search=search)

    def order_blind_round(self, session_id: str, count: int) -> Progress:
        return self._api.post(Progress, f"/sessions/{session_id}/blind-round", count=count)

    def history(self, session_id: str, after: int | None = None) -> Iterator[Event]:
        """The session's events in order, from the start or after a position."""
        return self._api.items(Event, f"/sessions/{session_id}/history", cursor=after)

    def list(self, dataset_id: str | None = None, study_id: str | None = None) -> Iterator[Session]:
        """People's sessions, or with `study_id` the runs of that study."""
        return self._api.items(Session, "/sessions", dataset_id=dataset_id, study_id=study_id)
