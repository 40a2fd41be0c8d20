"""Routes for the guard and for audits."""

from typing import Annotated

from fastapi import APIRouter, File, Query, UploadFile
from pydantic import Field

from askance import limits
from askance.api.dependencies import Id, PagingDep, ServiceDep
from askance.quality import audits
from askance.schemas.base import Name, Page
from askance.schemas.guard import AnnotatorRef, AnnotatorReport, Repair, RepairRequest, Strictness
from askance.sessions import annotators

router = APIRouter(tags=["guard"])
Reports = Page[AnnotatorReport]


class AuditForm(Strictness):
    """A log of answers, and how to judge it."""

    file: UploadFile
    """A table with the columns `annotator`, `order`, `suggestion`, `answer` and `truth`."""
    classes: list[Name] = Field([], max_length=limits.CLASSES)
    """Every class, from least to most severe. Without it, no lean to severity is diagnosed."""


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


@router.post("/audits")
def audit_log(form: Annotated[AuditForm, File()]) -> Reports:
    """Judge a log of answers from any tool. Each row with a truth counts as a check."""
    return Reports(
        items=audits.audit_file(form.file.file, form.file.filename or "", form, form.classes)
    )
