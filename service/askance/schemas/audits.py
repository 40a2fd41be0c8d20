"""Audits: what a log of answers from any tool says about its people and its rows."""

from typing import Literal

from pydantic import ConfigDict, Field

from askance import limits
from askance.schemas.base import Estimate, Name, Page, Reply
from askance.schemas.guard import AnnotatorReport, Strictness

Comparison = Literal["above", "level", "below", "unknown"]
Reference = Literal["truth", "colleagues", "both"]
Doubt = Literal["truth_contradicted", "only_flagged", "answers_differ", "little_support"]


class AuditOptions(Strictness):
    """How to read and judge a log. A column that is not named here is found by its name."""

    classes: list[Name] = Field([], max_length=limits.CLASSES)
    """Every class, from least to most severe. Without it, no lean to severity is diagnosed."""
    annotator_column: Name | None = None
    answer_column: Name | None = None
    """In a Label Studio export, the name of the question."""
    row_id_column: Name | None = None
    truth_column: Name | None = None
    suggestion_column: Name | None = None
    order_column: Name | None = None


class PersonStanding(Reply):
    """How often someone gave the reference label, beside their colleagues."""

    annotator: str
    rank: int | None
    """From 1 for the best. A short record counts as nearer the usual; null with no record."""
    matches: Estimate | None
    """The share of their answers that gave the reference label, where a row has one."""
    colleagues: float | None
    """That share for the median colleague."""
    comparison: Comparison
    """`above` or `below` where the colleagues' share is outside the interval of theirs."""


class AuditedRow(Reply):
    """A row's best label."""

    row_id: str
    label: str
    probability: float
    """Fitted, and 1 for a truth. It ranks rows well, but runs too high to count errors with."""
    disputed: bool
    """Whether some answer differs from the label."""
    source: Literal["truth", "answers"]
    answers: int
    """How many people answered the row."""
    agreeing: int
    """How many of them gave the label."""
    runner_up: str | None
    """The likeliest of the other answers."""
    doubt: Doubt | None
    """Why the row is worth checking again; null if it is not."""


class Audit(Page[AnnotatorReport]):
    """The findings on a log. `items` has the guard's verdict on each annotator."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    people: list[PersonStanding]
    """Best first."""
    reference: Reference | None
    """What answers were compared with: the truth or else, on a row without one, the likeliest
    label going by colleagues alone. Agreement with colleagues is not accuracy."""
    rows: list[AuditedRow]
    """In the file's order. Empty if the log has no row ids."""
    check_again: list[str]
    """The ids of the rows with a `doubt`, most worthwhile first."""
    columns: dict[str, str]
    """The file's column that was read as `annotator`, as `answer`, and so on."""
    notes: list[str]
    """What was assumed, and what could not be judged."""
