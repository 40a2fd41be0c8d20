"""Routes for another model's suggestions."""

from fastapi import APIRouter

from askance.api.dependencies import Id, ServiceDep
from askance.api.large_bodies import LargeBodyRoute
from askance.schemas.suggestions import SuggestionBatch, SuggestionReport, SuggestionsTaken
from askance.sessions import suggestions

router = APIRouter(prefix="/sessions/{session_id}", tags=["labels"], route_class=LargeBodyRoute)


@router.post("/suggestions")
def send_suggestions(
    session_id: Id, body: SuggestionBatch, service: ServiceDep
) -> SuggestionsTaken:
    """Give the session another model's labels to learn from. People are still asked those rows."""
    return suggestions.add(service, session_id, body)


@router.get("/suggestions")
def get_suggestions(session_id: Id, service: ServiceDep) -> SuggestionReport:
    """Measure the other model against blind answers, overall and by class."""
    return suggestions.report(service, session_id)
