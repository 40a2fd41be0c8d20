"""Real people's answers, which a study's `recorded` oracles replay."""

from typing import Annotated

from pydantic import Field

from askance import limits
from askance.schemas.base import Name, Reply, Request

RECORDED = "recorded"


class RecordedAnswer(Request):
    """What one person said about one row."""

    row_id: Name
    annotator: Name
    answer: Name


RecordedAnswers = Annotated[
    list[RecordedAnswer], Field(min_length=1, max_length=limits.RECORDED_ANSWERS, fail_fast=True)
]
People = Annotated[list[Name], Field(min_length=1, max_length=limits.RECORDED_NAMES)]


class RecordedPerson(Reply):
    """One annotator of a file of answers."""

    annotator: str
    answers: int
    accuracy: float
    """The share of their answers that equal the dataset's label."""


class AnswerFile(Reply):
    """A file of answers, as it was read."""

    answers: list[RecordedAnswer]
    """To be sent as a study's `recorded_answers`."""
    people: list[RecordedPerson]
    """The busiest first."""
    notes: list[str]
    """What was left out or assumed."""
