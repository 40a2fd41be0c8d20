"""Queries and their answers."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictBool

from askance import limits
from askance.schemas.base import Name, Problem, Prose, Reply, Request, Values

QueryState = Literal["open", "awaiting_label", "answered", "skipped", "undone"]
Reason = Literal["budget_spent", "pool_empty", "goal_met", "all_leased", "paused", "annotator_held"]


class Ask(Request):
    """A request for queries."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"annotator": "reader-1"}]})

    annotator: Name | None = None
    """Who will answer. An annotator's key already says."""
    count: Annotated[int, Field(ge=1, le=limits.BATCH)] = 1
    """How many to return, their open queries included."""
    row_ids: (
        Annotated[list[Name], Field(min_length=1, max_length=limits.BATCH, fail_fast=True)] | None
    ) = None
    """Owner keys only: ask the annotator these rows next, labelled or not. The reply has a
    query for each, whatever `count` is. If one cannot be asked, none is."""


class Query(Reply):
    """A row put to an annotator."""

    id: str
    row_id: str
    """With an annotator's key this is `row_name`."""
    row_name: str
    """What to call the row on screen: its id, or an alias where that would give something away."""
    values: Values = Field(examples=[{"age": 61, "sex": "F", "creatinine": None}])
    suggestion: str | None
    confidence: float | None
    state: QueryState
    expires_at: datetime
    label: str | None
    """The annotator's answer, once given."""
    note: str | None
    """On a query that asks an undone one again, the note of that one."""


class Next(Reply):
    """An annotator's queries, or why there are none."""

    queries: list[Query]
    classes: list[str]
    guide_version: int
    """When this changes, read the guide again and tell the annotator."""
    remaining: int
    """Rows of the pool with no label. While there are queries, answered checks are taken off
    too, so that the count does not give a check away."""
    yours_left: int
    """Rows that this annotator holds or could be given, second answers included. While there
    are queries, their latest few checks are taken off too."""
    has_goal: bool
    """With a goal most rows are never asked, so go by `answers_needed` and not by those counts."""
    answers_needed: int | None
    """About how many more answers the goal takes, from everyone. It counts down on any answer, and
    is put right every 20. Null with no goal, while it is too early to say, or if out of reach."""
    finished: bool
    """Whether the whole session is done, and not only this annotator's part."""
    reason: Reason | None
    retry_after: float | None
    """Seconds after which asking again may help."""
    answers: int
    """How many answers this annotator has given."""
    budget_left: int | None
    notice: str | None
    """To be shown to the annotator; sent until they answer, and again when it changes."""


class Answer(Request):
    """Agreement, a correction, or a pass."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"agree": True, "next": True}, {"agree": False, "label": "benign"}]
        }
    )

    agree: StrictBool | None = None
    """False with no label is the first of two steps."""
    label: Name | None = None
    skip: StrictBool = False
    next: StrictBool = False
    """Also return this annotator's next query."""
    seconds: Annotated[float, Field(ge=0)] | None = None
    """How long the annotator took."""
    note: Prose | None = None
    annotator: Name | None = None
    """Owner keys only: who answered, if not the holder of the lease."""
    suggestion_hidden: StrictBool = False
    """Owner keys only: the annotator was not shown the suggestion."""


class Receipt(Reply):
    """What was stored."""

    query_id: str
    """The query that holds this answer. A second person's answer gets one of its own."""
    state: QueryState
    label: str | None
    next: Next | None = None


class BulkItem(Answer):
    """An answer and the query it is for."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"query_id": "se_8d1e04c7a2f95b36-0", "agree": True}]}
    )

    query_id: Name


class BulkAnswers(Request):
    """Answers to queries of any sessions, stored in order with one commit."""

    answers: Annotated[list[BulkItem], Field(max_length=limits.BATCH, fail_fast=True)]


class BulkResult(Reply):
    """One item's receipt, or why it was refused. It has both if only its `next` failed."""

    receipt: Receipt | None = None
    problem: Problem | None = None


class BulkResults(Reply):
    """A result for each answer, in the order sent."""

    results: list[BulkResult]


class Undo(Request):
    """How to take an answer or a skip back."""

    ask_again: StrictBool = False
    """Put the same row to the annotator at once, as the first query in `next`; or else refuse."""


class Revision(Request):
    """A new label for an answered query."""

    label: Name = Field(examples=["benign"])
    note: Prose | None = None
    """Left out, the note stays. An empty one removes it."""
