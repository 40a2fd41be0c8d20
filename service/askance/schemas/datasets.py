"""Datasets: how a file is to be read, and what was read."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from askance.schemas.base import Name, Reply, Request, Values
from askance.schemas.pretrained import TextModelUsage

ColumnType = Literal["numeric", "categorical", "date", "text", "embedding", "identifier", "image"]
ColumnUse = Literal["learn", "show", "ignore"]
ColumnRole = Literal["suggestion", "confidence"]
NewClassPolicy = Literal["refuse", "unless_alike", "allow"]
FileFormat = Literal["csv", "xlsx", "jsonl", "parquet"]
IMAGE_ADDRESS = "/v1/images/"
"""A stored image's cell is this, followed by a digest of its bytes."""


class ReadOptions(Request):
    """How to read a file. Whatever is left out is worked out, and told in the notes."""

    label_column: Name | None = None
    """The column that holds known labels, by name or position from 1. Blank means unlabelled."""
    id_column: Name | None = None
    """The column that names each row."""
    suggestion_column: Name | None = None
    """The column with another model's label for each row. Sessions learn from it, and still ask."""
    confidence_column: Name | None = None
    """How sure that model is of each: from 0 to 1, or as a percentage."""
    ignore_columns: list[Name] = Field([])
    """Columns that are neither shown nor learned from. Exports keep them."""
    show_columns: list[Name] = Field([])
    """Columns that annotators see but the model does not learn from."""
    learn_columns: list[Name] = Field([])
    """Columns to learn from even though they look like ids or restate the label."""
    column_types: list[Name] = Field([], examples=[["postcode:categorical"]])
    """Overrides of guessed types, each as `column:type`."""
    sheet: Name | None = None
    """The sheet of a workbook."""
    encoding: Name | None = None
    """The text encoding, such as `cp1252`."""
    separator: Literal["comma", "semicolon", "tab", "pipe", "space", "none"] | None = None
    """What stands between the cells of a text file; `none` if each line is one cell."""
    quotes: Literal["wrap", "text"] | None = None
    """Whether double quotes in a text file wrap cells, as in CSV, or are part of the text."""
    decimal: Literal["point", "comma"] | None = None
    """The decimal mark. The other one then groups thousands."""
    date_order: Literal["dmy", "mdy"] | None = None
    """Whether 01/02/2024 starts with the day or with the month."""
    header_row: int | None = Field(None, ge=0, le=1000)
    """The line or row that names the columns, counted from 1; 0 if there is none."""
    exact_labels: bool = False
    """Make every label a class as it is typed: `a` beside `A`, `NaN`, or a list."""


class Column(Reply):
    """A column other than the id and the label."""

    name: str
    type: ColumnType
    use: ColumnUse = "learn"
    """`learn`: shown and learned from. `show`: only shown. `ignore`: only exported."""
    dimensions: int | None = None
    """How many numbers an embedding has; null for other types."""
    encoder: str | None = None
    """The encoder that was chosen for it; null for the one that goes with its type."""
    stored: bool = False
    """Whether its images were uploaded. Each cell is then an address here, to GET with a key."""
    role: ColumnRole | None = None
    """Whether it is the `suggestion_column` or the `confidence_column`. Its `use` is `ignore`."""
    classes: list[str] | None = None
    """In the `suggestion_column`: the values that look like classes. A session on a dataset with
    no labels starts from these, unless it names its own."""


class Dataset(Reply):
    """A stored table."""

    id: str
    name: str
    rows: int
    labelled: int
    """How many rows have a label in the file."""
    classes: list[str]
    columns: list[Column]
    id_column: str | None
    label_column: str | None
    text_model: str | None
    """The sentence-embedding model for text columns; null means TF-IDF."""
    text_model_revision: str | None = None
    """The model's commit on the Hub, which embeds all of this dataset's texts."""
    text_model_usage: TextModelUsage | None = None
    """Null with no text model, and where an earlier version stored it and the defaults hold."""
    image_model: str | None = None
    image_model_revision: str | None = None
    embedded: int | None = None
    """How many rows the models have embedded so far; null if no column goes through one."""
    embedding_error: str | None = None
    """Why the last try at embedding failed. It is tried again."""
    notes: list[str]
    """What was assumed while reading the file."""
    created_at: datetime

    @property
    def is_embedding(self) -> bool:
        return self.embedded is not None and self.embedded < self.rows


class Row(Reply):
    """One row of a dataset."""

    id: str
    values: Values
    label: str | None
    files: dict[str, str] = Field({})
    """By column, the path that a stored image had in the upload."""


class ColumnSpread(Reply):
    """Where the values of a numeric column lie."""

    name: str
    quantiles: list[float]
    """The minimum, every fifth percentile and the maximum."""
