"""Routes for a session's conflicts, which a reviewer's key reaches too."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from askance.api.dependencies import CallerDep, Id, PagingDep, ServiceDep
from askance.schemas.base import Page
from askance.schemas.labels import Label, RowConflict, RowLabel
from askance.sessions import conflicts


async def owner_or_reviewer(session_id: Id, caller: CallerDep) -> None:
    caller.require_role("reviewer")
    caller.require_session(session_id)


router = APIRouter(
    prefix="/sessions/{session_id}", tags=["labels"], dependencies=[Depends(owner_or_reviewer)]
)


@router.get("/conflicts")
def list_conflicts(
    session_id: Id,
    service: ServiceDep,
    caller: CallerDep,
    paging: PagingDep,
    settled: Annotated[bool, Query(description="List the settled rows instead.")] = False,
) -> Page[RowConflict]:
    """List the rows whose answers differ and are not settled."""
    return conflicts.page(service, session_id, paging, caller, settled=settled)


@router.post("/settle")
def settle_row(session_id: Id, body: RowLabel, service: ServiceDep, caller: CallerDep) -> Label:
    """Rule on a row's label. The ruling stands over every answer and any earlier ruling.

    A reviewer may rule only on a conflict, or on a row that a reviewer has settled.
    """
    return conflicts.settle(service, session_id, body, caller)
