"""Routes for the guard."""

from typing import Annotated

from fastapi import APIRouter, Query

from askance.api.dependencies import Id, PagingDep, ServiceDep
from askance.schemas.base import Page
from askance.schemas.guard import AnnotatorRef, AnnotatorReport, Repair, RepairRequest
from askance.sessions import annotators

router = APIRouter(tags=["guard"])
Reports = Page[AnnotatorReport]


@router.get("/sessions/{session_id}/annotators")
def list_annotators(session_id: Id, service: ServiceDep, paging: PagingDep) -> Reports:
    """Give the guard's verdict on each annotator, with its grounds."""
    return annotators.page(service, session_id, paging)


@router.post("/sessions/{session_id}/hold")
def hold_annotator(session_id: Id, body: AnnotatorRef, service: ServiceDep) -> AnnotatorReport:
    """Give an annotator no more queries until they are released."""
    return annotators.set_standing(service, session_id, body.annotator, "held")


@router.post("/sessions/{session_id}/release")
def release_annotator(session_id: Id, body: AnnotatorRef, service: ServiceDep) -> AnnotatorReport:
    """Let a held or blind annotator work as before. The guard judges them afresh."""
    return annotators.set_standing(service, session_id, body.annotator, "active")


@router.get("/sessions/{session_id}/repairs")
def list_repairs(session_id: Id, service: ServiceDep, paging: PagingDep) -> Page[Repair]:
    """List the repairs, oldest first."""
    return annotators.list_repairs(service, session_id, paging)


@router.post("/sessions/{session_id}/repairs")
def repair_labels(session_id: Id, body: RepairRequest, service: ServiceDep) -> Repair:
    """Mark an annotator's labels as suspect: since the onset if flagged, and otherwise all."""
    return annotators.repair(service, session_id, body)


@router.post("/sessions/{session_id}/repairs/{repair_id}/undo")
def undo_repair(
    session_id: Id,
    repair_id: int,
    service: ServiceDep,
    dry_run: Annotated[bool, Query(description="Only say what would change.")] = False,
) -> Repair:
    """Lift the marks, and release the annotator if the guard restrained them."""
    return annotators.undo_repair(service, session_id, repair_id, dry_run=dry_run)
