"""Routes for managing sessions."""

from typing import Annotated

from fastapi import APIRouter, Query

from askance.api.dependencies import TEXT, Filter, Id, IdempotencyKey, PagingDep, Search, ServiceDep
from askance.schemas.base import Page
from askance.schemas.labels import SessionRow
from askance.schemas.sessions import BlindRound, Event, NewSession, Progress, Session, SessionChange
from askance.sessions import changing, history, lifecycle, queueing, rows

router = APIRouter(prefix="/sessions", tags=["sessions"])


@router.post("", status_code=201)
def create_session(body: NewSession, service: ServiceDep, key: IdempotencyKey = None) -> Session:
    """Start an active learner on a dataset. The reply has every setting as resolved."""
    return lifecycle.create(service, body, key)


@router.get("")
def list_sessions(
    service: ServiceDep, paging: PagingDep, dataset_id: Filter = None, study_id: Filter = None
) -> Page[Session]:
    """List people's sessions, oldest first, or with `study_id` the runs of a study."""
    return lifecycle.page(service, paging, dataset_id, study_id)


@router.get("/{session_id}")
def get_session(session_id: Id, service: ServiceDep) -> Session:
    """Read a session's settings."""
    return lifecycle.get(service, session_id)


@router.patch("/{session_id}")
def change_session(session_id: Id, body: SessionChange, service: ServiceDep) -> Session:
    """Pause or resume, change the budget or the instructions, or edit and merge classes."""
    return changing.change(service, session_id, body)


@router.delete("/{session_id}", status_code=204)
def delete_session(session_id: Id, service: ServiceDep) -> None:
    """Delete a session for good, with its answers and its annotators' keys."""
    lifecycle.delete(service, session_id)


@router.get("/{session_id}/progress")
def get_progress(session_id: Id, service: ServiceDep) -> Progress:
    """Count the rows, labels and answers."""
    return lifecycle.progress(service, session_id)


@router.post("/{session_id}/blind-round")
def order_blind_round(session_id: Id, body: BlindRound, service: ServiceDep) -> Progress:
    """Ask the next `count` queries blind, as far as the rows kept for that go."""
    return lifecycle.order_blind_round(service, session_id, body.count)


@router.get("/{session_id}/rows")
def list_session_rows(
    session_id: Id, service: ServiceDep, paging: PagingDep, search: Search = ""
) -> Page[SessionRow]:
    """List or search the rows in file order, with the session's labels."""
    return rows.page(service, session_id, paging, search)


@router.delete("/{session_id}/queue", status_code=204)
def clear_queue(
    session_id: Id, annotator: Annotated[str, Query(pattern=TEXT)], service: ServiceDep
) -> None:
    """Take back the rows that were chosen for an annotator with `row_ids` and are not answered."""
    queueing.clear(service, session_id, annotator)


@router.get("/{session_id}/history")
def list_history(session_id: Id, service: ServiceDep, paging: PagingDep) -> Page[Event]:
    """List every event in order. To poll, send the last `position` seen as `cursor`."""
    return history.page(service, session_id, paging)
