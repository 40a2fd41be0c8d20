"""Routes for a session's labels."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from askance.api import files
from askance.api.dependencies import Id, PagingDep, ServiceDep
from askance.api.large_bodies import LargeBodyRoute
from askance.schemas.base import Page
from askance.schemas.datasets import FileFormat
from askance.schemas.labels import (
    Agreement,
    Imported,
    Label,
    LabelImport,
    Note,
)
from askance.sessions import exports, imports, labels, notes
from askance.tables import MEDIA_TYPES, write_table

router = APIRouter(prefix="/sessions/{session_id}", tags=["labels"], route_class=LargeBodyRoute)


@router.get("/labels", response_model=Page[Label], responses=files.documented(MEDIA_TYPES["csv"]))
def list_labels(
    session_id: Id,
    service: ServiceDep,
    paging: PagingDep,
    format: Annotated[Literal["json", "csv"], Query(description="A CSV is whole.")] = "json",
) -> Page[Label] | Response:
    """List the label of each labelled row. Take labels from here only: a query may be a check."""
    if format == "json":
        return labels.page(service, session_id, paging)
    table = labels.labelled_rows(service, session_id)
    return files.download("labels.csv", MEDIA_TYPES["csv"], lambda f: write_table(table, "csv", f))


@router.post("/labels")
def import_labels(session_id: Id, body: LabelImport, service: ServiceDep) -> Imported:
    """Import labels made elsewhere, all or none. The same import twice is one import."""
    return imports.add(service, session_id, body)


@router.get("/notes")
def list_notes(session_id: Id, service: ServiceDep, paging: PagingDep) -> Page[Note]:
    """List the notes on answers and skips, oldest first."""
    return notes.page(service, session_id, paging)


@router.get("/agreement")
def get_agreement(session_id: Id, service: ServiceDep) -> Agreement:
    """Measure how well annotators agree on the rows that they share."""
    return labels.agreement(service, session_id)


@router.get("/export", response_class=Response, responses=files.documented(*MEDIA_TYPES.values()))
def export_table(
    session_id: Id,
    service: ServiceDep,
    format: FileFormat = "csv",
    wait: Annotated[bool, Query(description="Wait for embeddings, to predict from.")] = True,
) -> Response:
    """Download the whole table with each row's label, source, annotator and prediction."""
    return files.download(
        f"labelled.{format}",
        MEDIA_TYPES[format],
        lambda file: exports.export(service, session_id, format, file, wait=wait),
    )
