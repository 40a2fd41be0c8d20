"""A goal for a whole table's labels, and the certificate that says how it stands."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from askance.schemas.base import Estimate, Name, Reply, Request

Share = Annotated[float, Field(ge=0.0001, lt=1, strict=True)]
GoalState = Literal["learning", "auditing", "met", "out_of_reach"]
Obstacle = Literal["disagreement", "no_reader", "unresolved"]


class Goal(Request):
    """Label the whole table, with at most so many of its labels wrong."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"error": 0.05}]})

    error: Share | None = None
    """The share of all rows that may be wrong: 0.05 is 5%."""
    misses: dict[Name, Share] = Field({}, max_length=20)
    """By class, the share of its rows that may get another label: 0.05 finds 95% of them."""
    confidence: float = Field(0.95, ge=0.5, le=0.999999)
    """The least chance that a session never gives a wrong certificate."""

    @model_validator(mode="after")
    def bounds_something(self) -> Self:
        if self.error is None and not self.misses:
            raise ValueError('A goal needs `error` or `misses`, as in {"error": 0.05}')
        return self


class Cost(Reply):
    """What another goal would take."""

    error: float
    answers_needed: int


class Certificate(Reply):
    """How a session stands against its goal."""

    state: GoalState
    goal: Goal
    error_bound: float | None
    """The most that the share of labels which differ from the `reference` can be. Null outside an
    audit, or if the goal has no `error`."""
    miss_bounds: dict[str, float]
    """Likewise for each class in the goal's `misses`. It is 1 until that part is met."""
    confidence: float
    reference: str
    """What a label is compared with. It is people's reading, which is not the truth."""
    readings: int
    """How many blind answers make a row's reference: 1, or the majority of 3."""
    readers: list[str]
    """Whose answers the audit rests on."""
    audited: int
    """The rows that have a reference."""
    differing: int
    """Those whose label differed from it when the audit began."""
    audits: int
    """How many audits have begun. The confidence holds over all of them."""
    disagreement: Estimate | None
    """Of rows that were answered again blind, the share whose two answers differ."""
    rows: int
    by_people: int
    """Rows whose label is an answer, came with the file or was imported, and their copies."""
    by_model: int
    """Rows with the model's label. Until the goal is met, those that would get it."""
    answers: int
    answers_needed: int | None
    """An estimate of how many more answers it will take. Null while it is too early to say."""
    costs: list[Cost]
    """The same estimate for looser and tighter goals."""
    obstacle: Obstacle | None
    """Why it is `out_of_reach`."""
    note: str
    """Where the session stands, and what would help, in words."""
