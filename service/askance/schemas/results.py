"""How good the model is, and what it predicts."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from askance import limits
from askance.schemas.base import Estimate, Reply, Request, Values, let_others_run

Basis = Literal["all_rows", "holdout", "blind_agreement"]
Advice = Literal["go_on", "stop", "unsure"]


class Point(Reply):
    """The model's score after a number of answers."""

    answers: int
    accuracy: float
    low: float | None = None
    """The 95% interval, where the score comes from a sample."""
    high: float | None = None
    balanced_accuracy: float | None = None
    unseen_accuracy: float | None = None
    """With basis `all_rows`: the accuracy on the rows that the model was not trained on."""


class Curve(Reply):
    """Accuracy against the number of answers."""

    basis: Basis
    """`all_rows` uses the hidden labels of a fully labelled file. `blind_agreement` is agreement
    with answers given without a suggestion, not with the truth."""
    counts_training_rows: bool = False
    """Whether a model is scored on rows that it trained on, as only the preset `paper` does."""
    points: list[Point]
    advice: Advice = "unsure"
    """`go_on` if doubling the labels should add over 2 points of accuracy, `stop` if less."""
    expected_gain: float | None = None
    """What doubling the labels is expected to add to the accuracy: 0.02 is 2 points."""
    plateaued: bool
    """Whether `advice` is `stop`."""
    note: str | None
    """The advice in words. For `unsure`, it says what would settle it."""


class ClassScore(Reply):
    """How the model does on one class. A share with no cases is null."""

    label: str
    precision: float | None
    recall: float | None
    support: int


class Confusion(Reply):
    """Where the model is right and wrong."""

    basis: Basis
    counts_training_rows: bool = False
    classes: list[str]
    matrix: list[list[int]] = Field(examples=[[[48, 2], [5, 21]]])
    """True class by row, predicted class by column."""
    accuracy: float | None
    balanced_accuracy: float | None
    per_class: list[ClassScore]


class Group(Reply):
    """One value of the session's `group_column`."""

    group: str | None
    rows: int
    share_of_rows: float
    answers: int
    share_of_queries: float | None
    accuracy: Estimate | None


class Groups(Reply):
    """Whether the model serves, and asks about, some groups more than others."""

    basis: Basis
    column: str
    groups: list[Group]


class Rows(Request):
    """Rows to classify."""

    rows: Annotated[
        list[Annotated[Values, AfterValidator(let_others_run)]],
        Field(max_length=limits.PREDICT_ROWS, fail_fast=True, examples=[[{"age": 61, "sex": "F"}]]),
    ]


class Prediction(Reply):
    """The model's opinion of one row."""

    label: str
    probabilities: dict[str, float] = Field(examples=[{"benign": 0.8, "cancer": 0.2}])


class Predictions(Reply):
    """A prediction for each row, in the order sent."""

    predictions: list[Prediction]
