"""Routes for studies."""

from typing import Annotated

from fastapi import APIRouter, File, Query, Response, UploadFile

from askance import limits
from askance.api import files
from askance.api.dependencies import Filter, Id, IdempotencyKey, PagingDep, ServiceDep
from askance.datasets import catalogue
from askance.schemas.base import Name, Page, Request
from askance.schemas.recordings import AnswerFile
from askance.schemas.studies import NewStudy, Report, ReportFormat, Run, Study
from askance.simulation.files import MEDIA_TYPES, answers_csv, report_file
from askance.simulation.planning import plan_study
from askance.studies import answer_files, records

router = APIRouter(prefix="/studies", tags=["studies"])

CSV, HTML = MEDIA_TYPES["csv"], MEDIA_TYPES["html"]

OneRun = Annotated[
    int | None, Query(ge=0, lt=limits.STUDY_RUNS, description="One run's number; by default all.")
]


class AnswersForm(Request):
    """A file of real people's answers, and the dataset that they are about."""

    file: UploadFile
    """A table with the columns `row_id`, `annotator` and `answer`."""
    dataset_id: Name


@router.post("/read-answers")
def read_answers(form: Annotated[AnswersForm, File()], service: ServiceDep) -> AnswerFile:
    """Read a file into a study's `recorded_answers`, and list its people. Nothing is stored."""
    return answer_files.read(service, form.dataset_id, form.file.file, form.file.filename or "")


@router.post("", status_code=202)
def create_study(body: NewStudy, service: ServiceDep, key: IdempotencyKey = None) -> Study:
    """Queue runs of oracles on a fully labelled dataset. A worker picks them up."""
    plan = plan_study(body, catalogue.get(service, body.dataset_id))
    return records.create(service, body, plan, key)


@router.get("")
def list_studies(service: ServiceDep, paging: PagingDep, dataset_id: Filter = None) -> Page[Study]:
    """List studies, oldest first."""
    return records.page(service, paging, dataset_id)


@router.get("/{study_id}")
def get_study(study_id: Id, service: ServiceDep) -> Study:
    """Read a study's status and progress, and its results once it is done."""
    return records.get(service, study_id)


@router.post("/{study_id}/cancel")
def cancel_study(study_id: Id, service: ServiceDep) -> Study:
    """Stop a study that is queued or running. Its finished runs stay."""
    return records.cancel(service, study_id)


@router.delete("/{study_id}", status_code=204)
def delete_study(study_id: Id, service: ServiceDep) -> None:
    """Delete a study for good, with the sessions of its runs."""
    records.delete(service, study_id)


@router.get("/{study_id}/report", response_model=Report, responses=files.documented(HTML, CSV))
def get_study_report(study_id: Id, service: ServiceDep, format: ReportFormat = "html") -> Response:
    """Get a finished study's report: one self-contained page, a table, or all of its data."""
    content = report_file(records.report(service, study_id), format)
    headers = {"html": files.INERT, "csv": files.attachment("report.csv")}.get(format)
    return Response(content, headers=headers, media_type=MEDIA_TYPES[format])


@router.get("/{study_id}/runs")
def list_study_runs(study_id: Id, service: ServiceDep, paging: PagingDep) -> Page[Run]:
    """List the runs that have finished, each with its session and its scores."""
    return records.runs(service, study_id, paging)


@router.get("/{study_id}/answers", response_class=Response, responses=files.documented(CSV))
def export_study_answers(study_id: Id, service: ServiceDep, run: OneRun = None) -> Response:
    """Download the answers of finished runs, each with its suggestion and the truth."""
    lines = answers_csv(records.answers(service, study_id, run))
    return files.download("answers.csv", CSV, lambda file: file.writelines(lines))
