"""The tables, as statements see them. Only the migrations create them."""

import secrets
import time
from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

metadata = MetaData()


class UtcTime(TypeDecorator[datetime]):
    """A moment that is read back in UTC from either database."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def new_id(prefix: str) -> str:
    """A unique id that sorts by age, so that lists can page on it."""
    return f"{prefix}_{time.time_ns() // 1000:013x}{secrets.token_hex(4)}"


def utc_now() -> datetime:
    return datetime.now(UTC)


datasets = Table(
    "datasets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("rows", Integer, nullable=False),
    Column("labelled", Integer, nullable=False),
    Column("classes", JSON, nullable=False),
    Column("columns", JSON, nullable=False),
    Column("id_column", Text),
    Column("label_column", Text),
    Column("text_model", Text),
    Column("text_model_revision", Text),
    Column("text_model_usage", JSON),
    Column("image_model", Text),
    Column("image_model_revision", Text),
    Column("embedded", Integer),
    Column("embedding_error", Text),
    Column("embedding_lease", Text),
    Column("notes", JSON, nullable=False),
    Column("created_at", UtcTime, nullable=False),
)

# One upload's rows, or the embeddings of one column for a run of rows. It belongs to no dataset
# while its chunks are written, or while they are deleted.
parts = Table(
    "parts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("dataset_id", ForeignKey("datasets.id", ondelete="SET NULL"), index=True),
    Column("first_row", Integer),
    Column("embedded_column", Text),
    Column("embedded_rows", Integer),
    Column("created_at", UtcTime, nullable=False),
)

chunks = Table(
    "chunks",
    metadata,
    Column("part_id", ForeignKey("parts.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# The embeddings of texts that are no rows, such as class names, by a digest of the text.
phrases = Table(
    "phrases",
    metadata,
    Column("dataset_id", ForeignKey("datasets.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("vector", LargeBinary, nullable=False),
)

images = Table(
    "images",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("part_id", ForeignKey("parts.id", ondelete="CASCADE"), primary_key=True),
    Column("batch", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("ix_images_batch", "part_id", "batch"),
)

# `settings`, `answers` and `position` repeat what the events say, so that a list needs no fold.
sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("dataset_id", ForeignKey("datasets.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("study_id", Text, index=True),
    Column("answers", Integer, nullable=False),
    Column("position", Integer, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("settings", JSON, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

points = Table(
    "points",
    metadata,
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("correct", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("unseen_correct", Integer, nullable=False),
    Column("unseen_total", Integer, nullable=False),
    Column("balanced", Double, nullable=False),
    Column("sampled", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

out_of_fold_points = Table(
    "out_of_fold_points",
    metadata,
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("hit_rate", Double, nullable=False),
    sqlite_with_rowid=False,
)
"""For a curve point, the share of the training rows that out-of-fold models get right."""

predictions = Table(
    "predictions",
    metadata,
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("model", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
"""What one of a session's models says of its sample. They can all be worked out again."""

keys = Table(
    "keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), index=True),
    Column("annotator", Text),
    Column("name", Text),
    Column("created_at", UtcTime, nullable=False),
    Column("expires_at", UtcTime),
)

claims = Table(
    "claims",
    metadata,
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("resource_id", Text, nullable=False, index=True),
)
