"""Another model's suggestions, and how good they have proved."""

from typing import Annotated

from pydantic import Field

from askance import limits
from askance.schemas.base import Estimate, Name, Prose, Reply, Request


class RowSuggestion(Request):
    """Another model's label for one row."""

    row_id: Name = Field(examples=["r17"])
    label: Prose | None = Field(examples=["benign"])
    """A class, in any case. Null, or anything else, leaves the row with no suggestion."""
    confidence: float | None = Field(None, ge=0, le=100)
    """How sure it is, from 0 to 1. A larger number is a percentage."""


class SuggestionBatch(Request):
    """Suggestions for some rows, in place of any that those had. They label nothing."""

    suggestions: Annotated[
        list[RowSuggestion], Field(max_length=limits.IMPORT_LABELS, fail_fast=True)
    ]
    name: Name | None = None
    """The model that made them, for reports."""


class SuggestionsTaken(Reply):
    """What became of a batch of suggestions."""

    suggested: int
    """Its rows that now have a suggestion."""
    gaps: int
    """Its rows whose label was empty, or no class."""
    not_classes: list[str]
    """The commonest labels that were no class."""


class ClassReliability(Reply):
    """How the suggestions do on one class."""

    label: str
    precision: Estimate | None
    """Of the rows for which it was suggested, the share that have it."""
    recall: Estimate | None
    """Of the rows that have it, the share for which it was suggested."""
    mistaken_for: str | None
    """The wrong class that was most often suggested for its rows."""


class Reliability(Reply):
    """How often the suggestions agree with some labels, on the rows that have both."""

    agreement: Estimate
    classes: list[ClassReliability]


class SuggestionReport(Reply):
    """Another model's suggestions in a session."""

    name: str | None
    """The name that came with them, or their column's."""
    rows: int
    suggested: int
    """How many rows have one."""
    with_confidence: int
    not_classes: list[str]
    """The commonest values of `suggestion_column` that are no class, and count as gaps."""
    blind: Reliability | None
    """Against answers to blind queries: random rows, asked with no suggestion. People err too, so
    agreement with them is not accuracy."""
    session_agreement: Estimate | None
    """On the same answers, for what the session would have suggested at the time."""
    annotators: dict[str, Estimate]
    """Each annotator's part of `blind`. One far above the others may be consulting that model."""
    file: Reliability | None
    """Against the labels in the uploaded file, if it has any."""
