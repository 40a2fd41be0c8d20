"""The labelling loop: the only routes that an annotator's key reaches."""

from asyncio import to_thread

from fastapi import APIRouter, Depends, Request

from askance.api import problems
from askance.api.dependencies import CallerDep, Filter, Id, PagingDep, ServiceDep, labeller
from askance.api.direct import DirectRoute
from askance.schemas.base import Page
from askance.schemas.keys import Identity
from askance.schemas.queries import (
    Answer,
    Ask,
    BulkAnswers,
    BulkResult,
    BulkResults,
    Next,
    Query,
    Receipt,
    Revision,
    Undo,
)
from askance.schemas.sessions import Guide
from askance.sessions import answering, asking, lifecycle, queries

steps = APIRouter(tags=["labelling"], route_class=DirectRoute, dependencies=[Depends(labeller)])
"""The direct way solves no dependencies, so each of these also calls `labeller` itself."""
router = APIRouter(tags=["labelling"], dependencies=[Depends(labeller)])
any_role = APIRouter(tags=["labelling"])


@steps.post("/queries/{query_id}/answer")
async def answer_query(query_id: Id, body: Answer, request: Request) -> Receipt:
    """Agree with the suggestion, correct it, or skip. The same answer twice is one answer."""
    service, caller = request.app.state.service, await labeller(request)
    return await to_thread(answering.answer, service, query_id, body, caller)


@steps.post("/sessions/{session_id}/next")
async def next_queries(session_id: Id, body: Ask, request: Request) -> Next:
    """Get the annotator's open queries, with their leases renewed, then new ones up to `count`."""
    service, caller = request.app.state.service, await labeller(request)
    return await to_thread(asking.ask, service, session_id, body, caller)


@steps.post("/answers")
async def answer_many(body: BulkAnswers, request: Request) -> BulkResults:
    """Answer many queries, of any sessions, with one commit. A refused item stops no other."""
    service, caller = request.app.state.service, await labeller(request)
    answers = [(item.query_id, item) for item in body.answers]
    outcomes = await to_thread(answering.record, service, answers, caller)
    return BulkResults(results=[result(outcome) for outcome in outcomes])


def result(outcome: answering.AnswerOutcome) -> BulkResult:
    problem = outcome.error and problems.problem(outcome.error)
    return BulkResult(receipt=outcome.receipt, problem=problem)


@router.post("/queries/{query_id}/undo")
def undo_answer(
    query_id: Id, service: ServiceDep, caller: CallerDep, body: Undo | None = None
) -> Receipt:
    """Take back an answer or a skip. The query is closed and its row returns to the pool."""
    return queries.undo(service, query_id, body or Undo(), caller)


@router.post("/queries/{query_id}/revise")
def revise_answer(query_id: Id, body: Revision, service: ServiceDep, caller: CallerDep) -> Receipt:
    """Change the label of an answered query. The history keeps both."""
    return queries.revise(service, query_id, body, caller)


@router.get("/queries/{query_id}")
def get_query(query_id: Id, service: ServiceDep, caller: CallerDep) -> Query:
    """Read a query and its answer."""
    return queries.get(service, query_id, caller)


@router.get("/sessions/{session_id}/queries")
def list_queries(
    session_id: Id,
    service: ServiceDep,
    caller: CallerDep,
    paging: PagingDep,
    annotator: Filter = None,
) -> Page[Query]:
    """List queries, oldest first, checks included. An annotator's key sees only their own."""
    return queries.page(service, session_id, annotator, paging, caller)


@any_role.get("/sessions/{session_id}/guide")
def get_guide(session_id: Id, service: ServiceDep, caller: CallerDep) -> Guide:
    """Read the instructions, the class definitions and what the columns hold."""
    return lifecycle.guide(service, session_id, caller)


@any_role.get("/me")
async def get_identity(caller: CallerDep) -> Identity:
    """Say whose key this is."""
    return Identity(role=caller.role, session_id=caller.session_id, annotator=caller.annotator)
