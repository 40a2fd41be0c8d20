"""The labels of a session, and how well its annotators agree."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from askance import limits
from askance.schemas.base import Name, Reply, Request, Values

Source = Literal["initial", "holdout", "answer", "imported", "settled", "copy", "model"]


class Label(Reply):
    """The label that stands for one row."""

    row_id: str
    label: str
    source: Source
    annotator: str | None
    suspect: bool
    """Given by an annotator while the guard believes they were biased."""
    disputed: bool
    """The row's answers differ, or differ from the file's label, and nobody has settled it."""
    probability: float | None
    """How likely the label is, given every answer. It ranks labels, and runs too high to be read
    as an error rate. Null where the first answer stands."""


class Note(Reply):
    """What an annotator wrote about a row."""

    query_id: str
    row_id: str
    annotator: str
    label: str | None
    """Their answer; null if they skipped the row."""
    note: str


class RowLabel(Request):
    """A label for one row."""

    row_id: Name = Field(examples=["r17"])
    label: Name = Field(examples=["benign"])


class LabelImport(Request):
    """Labels made elsewhere. They cost no budget."""

    labels: Annotated[list[RowLabel], Field(max_length=limits.IMPORT_LABELS, fail_fast=True)]
    annotator: Name = "import"
    trusted: StrictBool = False
    """Trusted labels overrule answers and may serve as checks. Others count as one more answer."""


class Imported(Reply):
    """What an import did."""

    imported: int
    unchanged: int
    """Labels that this annotator had already given."""


class Opinion(Reply):
    """One annotator's answer for a row."""

    annotator: str
    label: str
    note: str | None
    suspect: bool


class RowConflict(Reply):
    """A row whose answers differ."""

    row_id: str
    values: Values
    label: str
    """The label that stands: for now, or as settled."""
    file_label: str | None
    """The label in the uploaded file, where answers are weighed against it."""
    settled_by: str | None
    """A reviewer's name, or `owner`; null until the row is settled."""
    answers: list[Opinion]


class SessionRow(Reply):
    """A row, and what a session knows of it."""

    row_id: str
    values: Values
    files: dict[str, str] = Field({})
    """By column, the path that a stored image had in the upload."""
    label: str | None
    """The label that stands."""
    source: Source | None
    disputed: bool
    file_label: str | None
    """The label in the file, which the session may be hiding."""
    answered_by: list[str]
    queued_for: list[str]
    """The annotators for whom the owner chose it, until they answer or skip it."""


class Pair(Reply):
    """How two annotators agree on the rows that both answered."""

    annotators: list[str]
    rows: int
    agreement: float
    kappa: float | None
    """Cohen's kappa, with quadratic weights at the ordinal level."""


class Agreement(Reply):
    """Agreement on the rows with more than one answer; null where there are none."""

    rows: int
    level: Literal["nominal", "ordinal"]
    """`ordinal` where the classes are ordered: a near miss then counts for less than a far one."""
    agreement: float | None
    alpha: float | None
    """Krippendorff's alpha, at that level."""
    pairs: list[Pair]
