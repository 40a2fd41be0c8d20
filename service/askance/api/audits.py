"""The route for audits."""

from typing import Annotated

from fastapi import APIRouter, File, Query, Response, UploadFile

from askance.api import files
from askance.quality.audits import audit_file, rows_table
from askance.schemas.audits import Audit, AuditOptions
from askance.schemas.datasets import FileFormat
from askance.tables import MEDIA_TYPES, write_table

router = APIRouter(tags=["guard"])


class AuditForm(AuditOptions):
    """A log of answers, and how to judge it."""

    file: UploadFile
    """A Label Studio export, or a table with a line for each answer: `annotator`, `answer`, and
    any of `row_id`, `truth`, `suggestion` and `order`."""


@router.post("/audits", response_model=Audit, responses=files.documented(*MEDIA_TYPES.values()))
def audit_log(
    form: Annotated[AuditForm, File()],
    format: Annotated[
        FileFormat | None, Query(description="Send only the rows, as a file of this format.")
    ] = None,
) -> Response:
    """Judge a log of answers from any tool: its people, and the best label for each row."""
    audit = audit_file(form.file.file, form.file.filename or "", form)
    if format:
        table, kind = rows_table(audit), MEDIA_TYPES[format]
        return files.download(f"labels.{format}", kind, lambda out: write_table(table, format, out))
    # One call to write every row would keep the GIL from every other request.
    rest = audit.model_dump_json(exclude={"items", "rows"})
    items, rows = (
        ",".join(one.model_dump_json() for one in of) for of in (audit.items, audit.rows)
    )
    body = f'{{"items":[{items}],"rows":[{rows}],{rest[1:]}'
    return Response(body, media_type="application/json")
