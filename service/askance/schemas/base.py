"""The shapes that every resource uses."""

from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from askance import limits
from askance.intervals import wilson

Item = TypeVar("Item")

MOST_FIELDS = 100

# Postgres cannot store a NUL in text, so it is refused on every database.
Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=limits.NAME_CHARACTERS, pattern=r"^[^\x00]*$"),
]
Prose = Annotated[str, StringConstraints(max_length=limits.CELL_CHARACTERS, pattern=r"^[^\x00]*$")]
Cell = bool | int | float | str | list[float] | None
Values = dict[str, Cell]


def let_others_run(item: Item) -> Item:
    """A hook for parsers in C or Rust, which give up the GIL only while they call Python."""
    return item


class Request(BaseModel):
    """A body that a caller sends. A misspelt field is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def refuse_at_once(cls, body: Any) -> Any:
        """Pydantic would report each of a million unknown fields, while everyone else waits."""
        if isinstance(body, dict) and len(body) > MOST_FIELDS:
            raise ValueError(f"It has {len(body):,} fields. /docs lists those that this call takes")
        return body


class Reply(BaseModel):
    """A body that the service sends. Every field is always there."""

    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


class Page(Reply, Generic[Item]):
    """One page of a list."""

    # Pydantic would look for docstrings at the line where each `Page[...]` is first written.
    model_config = ConfigDict(use_attribute_docstrings=False)

    items: list[Item]
    next_cursor: str | None = Field(
        default=None, description="Send this as `cursor` for the next page; null on the last."
    )


class NewClass(Reply):
    """A label of added rows that is not yet a class."""

    label: str
    resembles: str | None
    """The class that it may be a misspelling of."""


class Problem(Reply):
    """An error, as RFC 9457 lays it out."""

    type: str = Field(examples=["urn:askance:invalid-input"])
    """A stable name for the kind of error."""
    title: str
    status: int
    detail: str = Field(
        examples=['Label "bening" is not a class of this session. Use one of: benign, cancer.']
    )
    """The cause and the mend."""
    classes: list[NewClass] | None = Field(None, exclude_if=lambda classes: classes is None)
    """Only with the type `new-classes`: the labels in question."""


class Estimate(Reply):
    """A share with its 95% interval."""

    value: float
    low: float
    high: float
    count: int
    """How many cases it rests on."""

    @classmethod
    def of(cls, hits: int, count: int) -> Self | None:
        """None where there are no cases."""
        if not count:
            return None
        low, high = wilson(hits, count)
        return cls(value=hits / count, low=low, high=high, count=count)
