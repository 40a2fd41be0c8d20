"""Routes for a session's model."""

from typing import Literal

import pyarrow as pa
from fastapi import APIRouter, Response

from askance.api import files
from askance.api.dependencies import Id, ServiceDep
from askance.api.large_bodies import LargeBodyRoute
from askance.schemas.goals import Certificate
from askance.schemas.results import Confusion, Curve, Groups, Point, Predictions, Rows
from askance.schemas.review import Review, SampleOrder
from askance.sessions import breakdowns, certificates, curves, models, reviews
from askance.sessions.report import report_html
from askance.tables import MEDIA_TYPES, write_table

router = APIRouter(prefix="/sessions/{session_id}", tags=["results"], route_class=LargeBodyRoute)

CSV, SVG, BINARY = MEDIA_TYPES["csv"], "image/svg+xml", "application/octet-stream"
HTML = "text/html; charset=utf-8"


@router.get("/curve", response_model=Curve, responses=files.documented(CSV, SVG))
def get_curve(
    session_id: Id, service: ServiceDep, format: Literal["json", "csv", "svg"] = "json"
) -> Curve | Response:
    """Get accuracy against the number of answers. `basis` says what it is measured on."""
    curve = curves.curve(service, session_id)
    if format == "svg":
        from askance.charts import curve_svg

        return Response(curve_svg(curve), media_type=SVG)
    if format == "csv":
        columns = {name: [getattr(p, name) for p in curve.points] for name in Point.model_fields}
        table = pa.table(columns | {"basis": [curve.basis] * len(curve.points)})
        return files.download("curve.csv", CSV, lambda file: write_table(table, "csv", file))
    return curve


@router.get("/confusion")
def get_confusion(session_id: Id, service: ServiceDep) -> Confusion:
    """Get the confusion matrix, with precision and recall for each class."""
    return breakdowns.confusion(service, session_id)


@router.get("/groups")
def get_groups(session_id: Id, service: ServiceDep) -> Groups:
    """Get the accuracy and the share of queries for each value of the `group_column`."""
    return breakdowns.groups(service, session_id)


@router.get("/certificate")
def get_certificate(session_id: Id, service: ServiceDep) -> Certificate:
    """Get how the session stands against its `goal`: the bound, and the answers still needed."""
    return certificates.get(service, session_id)


@router.get("/report", response_class=Response, responses=files.documented(HTML))
def get_session_report(session_id: Id, service: ServiceDep) -> Response:
    """Get the session's report: one page that loads nothing else, and holds no row's cells."""
    return Response(report_html(service, session_id), headers=files.INERT, media_type=HTML)


@router.get("/review")
def get_review(session_id: Id, service: ServiceDep) -> Review:
    """Get what a review of the file's labels has found, and whether to go on."""
    return reviews.report(service, session_id)


@router.post("/review/sample")
def order_review_sample(session_id: Id, body: SampleOrder, service: ServiceDep) -> Review:
    """Have `count` unread labels drawn by lot and read blind, to measure the mistakes left."""
    return reviews.order_sample(service, session_id, body.count)


@router.post("/predict", response_model=Predictions)
def predict_rows(session_id: Id, body: Rows, service: ServiceDep) -> Response:
    """Classify rows with the model as it is after the latest label."""
    # One call to write them all would keep the GIL from every other request.
    each = (one.model_dump_json() for one in models.predict(service, session_id, body.rows))
    return Response(f'{{"predictions":[{",".join(each)}]}}', media_type="application/json")


@router.get("/model", response_class=Response, responses=files.documented(BINARY))
def export_model(session_id: Id, service: ServiceDep) -> Response:
    """Download a model that predicts from raw rows with scikit-learn and skops alone."""
    content = models.model_file(service, session_id)
    return Response(content, headers=files.attachment("model.skops"), media_type=BINARY)
