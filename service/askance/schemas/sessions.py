"""Sessions: their settings, progress and history."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictBool, StrictFloat, StrictInt

from askance import limits
from askance.schemas.base import Name, Prose, Reply, Request
from askance.schemas.datasets import Column, ColumnSpread
from askance.schemas.goals import Goal
from askance.schemas.guard import GuardSettings

Suggestions = Literal["always", "never"]
LabelRule = Literal["likeliest", "first"]
AliasPolicy = Literal["auto", "always", "never"]
Size = Annotated[StrictInt, Field(ge=0, le=10**9)] | Annotated[StrictFloat, Field(ge=0, le=10**9)]
Classes = Annotated[list[Name], Field(min_length=1, max_length=limits.CLASSES)]
RowIds = Annotated[list[Name], Field(fail_fast=True)]
LeaseSeconds = Annotated[float, Field(gt=0, le=366 * 24 * 3600)]
Overlap = Annotated[int, Field(ge=1, le=100)]


class SessionSettings(Request):
    """What a session can be told. A setting that is given overrides the preset."""

    name: Name | None = None
    preset: Literal["paper"] | None = None
    """`paper`: kNN, least confidence, 10% of rows to start, a budget of 50%, and no guard."""
    model: Name | None = Field(None, examples=["auto"])
    """One of the models that `GET /v1/plugins` lists; `auto` by default."""
    strategy: Name | None = Field(None, examples=["margin"])
    """How the next row is chosen, from the same list. The default depends on the model."""
    neighbours: Annotated[int, Field(ge=1, le=100)] | None = None
    """The k of `knn`; 5 by default."""
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None
    """0 by default."""
    classes: Classes | None = None
    """The file's labels by default. Least to most severe where `ordered` is true."""
    ordered: StrictBool | None = None
    goal: Goal | None = None
    """Label the whole table to a stated error, and stop once an audit has shown it."""
    review: StrictBool | None = None
    """Check the file's labels, the likeliest mistakes first."""
    initial: Size | RowIds | None = None
    """The labelled rows to start from: row ids, a count, or a fraction (below 1) of all rows."""
    holdout: Size | RowIds | None = None
    """The labelled rows to score on and never train on, given like `initial`."""
    budget: Size | None = None
    """The most answers to ask for, checks included: a count or a fraction. Null is no limit."""
    suggestions: Suggestions | None = None
    guard: StrictBool | GuardSettings | None = None
    """Whether to mix in checks and watch for bias; on by default."""
    lease_seconds: LeaseSeconds | None = None
    """How long a query's row is kept for its annotator; 600 by default."""
    overlap: Overlap | None = None
    """How many annotators answer each row; 1 by default."""
    label_rule: LabelRule | None = None
    """Which label stands where answers differ: the `likeliest` (the default), or the `first`."""
    merge_copies: StrictBool | None = None
    """Whether exact copies of a row share one query; true by default."""
    aliases: AliasPolicy | None = None
    """Whether annotators get aliases for ids. `auto`: where ids give away checks or classes."""
    blind_share: Annotated[float, Field(ge=0, le=1)] | None = None
    """With no labels to score on, the share of queries asked blind for the curve; 1/8."""
    group_column: Name | None = None
    """A column whose groups get their own accuracy and share of queries."""
    instructions: Prose | None = None
    definitions: dict[Name, Prose] | None = None
    """What each class means, for annotators."""


class NewSession(SessionSettings):
    """A session to start."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"dataset_id": "ds_3f9c2a61d07b45e8", "preset": "paper"}]}
    )

    dataset_id: Name
    study_id: Name | None = None
    """Set on a study's runs, which the session list leaves out."""


class Settings(Reply):
    """Every setting of a session, as resolved."""

    name: str
    preset: Literal["paper"] | None
    model: str
    strategy: str
    neighbours: int
    seed: int
    classes: list[str]
    ordered: bool
    goal: Goal | None = None
    review: bool = False
    initial: int | list[str]
    holdout: int | list[str]
    budget: int | None
    suggestions: Suggestions
    guard: GuardSettings | Literal[False]
    lease_seconds: float
    overlap: int
    label_rule: LabelRule = "first"
    merge_copies: bool
    aliases: AliasPolicy = "auto"
    blind_share: float
    group_column: str | None
    instructions: str
    definitions: dict[str, str]
    paused: bool

    @property
    def notice(self) -> str | None:
        """What annotators must be told."""
        if not self.guard:
            return None
        checked = "Some rows have a label already, and are there to check the quality of answers."
        if self.suggestions == "never" or not self.guard.wrong_suggestions:
            return checked
        return f"Some suggestions are wrong on purpose, so judge each row for yourself. {checked}"


class Session(Settings):
    """One active learner on one dataset."""

    id: str
    dataset_id: str
    study_id: str | None
    answers: int
    position: int
    """The number of the last event in its history."""
    created_at: datetime


class SessionChange(Request):
    """Settings to change midway. What is left out stays."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"budget": 200}]})

    name: Name | None = None
    paused: StrictBool | None = None
    budget: Size | None = None
    """Null removes the limit."""
    goal: Goal | None = None
    """It replaces the whole goal. Null removes it."""
    lease_seconds: LeaseSeconds | None = None
    overlap: Overlap | None = None
    """Holds for the rows that have answers already, too. No answer is dropped."""
    instructions: Prose | None = None
    definitions: dict[Name, Prose] | None = None
    rename: dict[Name, Name] | None = None
    """New names by old name, applied before `classes`. Classes that get one name are merged."""
    classes: Classes | None = None
    """The whole list, to add or reorder classes, or to remove one that nothing uses."""
    ordered: StrictBool | None = None
    aliases: AliasPolicy | None = None
    guard: StrictBool | GuardSettings | None = None
    """Fields that are left out stay. A new `tolerance` or `alpha` starts the evidence afresh."""


class Progress(Reply):
    """How far a session has come."""

    rows: int
    labelled: int
    """Rows with a label from any source."""
    remaining: int
    """Rows of the pool with no label yet."""
    owed: int
    """Answers that are still needed, second answers, repairs and queued rows included."""
    queued: dict[str, int]
    """By annotator, how many of the rows that the owner chose for them are left."""
    answers: int
    budget: int | None
    leased: int
    skipped: int
    suspect: int
    conflicts: int
    blind_round: int
    """Queries left in the blind round, if one was ordered."""
    finished: bool
    class_counts: dict[str, int]


class BlindRound(Request):
    """An order for a run of blind queries, to firm up the curve's last point."""

    count: Annotated[int, Field(ge=1, le=limits.ROWS, examples=[100])]


class Guide(Reply):
    """What an annotator needs to know before they start."""

    version: int
    """Rises when the name, the instructions, the classes or their definitions change."""
    name: str
    instructions: str
    classes: list[str]
    definitions: dict[str, str]
    notice: str | None
    """What they must be told about checks."""
    columns: list[Column]
    """The columns to show. An identifier that would give something away is left out."""
    spreads: list[ColumnSpread]


class Event(Reply):
    """One entry of a session's history."""

    position: int
    """Send this as `cursor` to get what came after."""
    type: str = Field(examples=["answer"])
    at: datetime
    annotator: str | None = None
    query_id: str | None = None
    row_id: str | None = None
    label: str | None = None
    details: dict[str, Any]
    """The rest, by type. Entries about a query have its `purpose` and `suggestion`."""
