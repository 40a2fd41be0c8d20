"""Datasets, sessions and keys."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

TIME = sa.DateTime(timezone=True)


def owned_by(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    create_datasets()
    create_sessions()
    create_access()


def create_datasets() -> None:
    op.create_table(
        "datasets",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rows", sa.Integer, nullable=False),
        sa.Column("labelled", sa.Integer, nullable=False),
        sa.Column("classes", sa.JSON, nullable=False),
        sa.Column("columns", sa.JSON, nullable=False),
        sa.Column("id_column", sa.Text),
        sa.Column("label_column", sa.Text),
        sa.Column("text_model", sa.Text),
        sa.Column("notes", sa.JSON, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
    )
    op.create_table(
        "parts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "dataset_id", sa.Text, sa.ForeignKey("datasets.id", ondelete="SET NULL"), index=True
        ),
        sa.Column("first_row", sa.Integer),
        sa.Column("created_at", TIME, nullable=False),
    )
    op.create_table(
        "chunks",
        sa.Column("part_id", sa.Text, owned_by("parts"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        # Compressing columns of floats takes long and saves little.
        op.execute("ALTER TABLE chunks ALTER COLUMN data SET STORAGE EXTERNAL")


def create_sessions() -> None:
    op.create_table(
        "sessions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("dataset_id", sa.Text, owned_by("datasets"), nullable=False, index=True),
        sa.Column("study_id", sa.Text, index=True),
        sa.Column("answers", sa.Integer, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
    )
    op.create_table(
        "events",
        sa.Column("session_id", sa.Text, owned_by("sessions"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "points",
        sa.Column("session_id", sa.Text, owned_by("sessions"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("correct", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("unseen_correct", sa.Integer, nullable=False),
        sa.Column("unseen_total", sa.Integer, nullable=False),
        sa.Column("balanced", sa.Double, nullable=False),
        sa.Column("sampled", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )


def create_access() -> None:
    op.create_table(
        "keys",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("hash", sa.Text, nullable=False, unique=True),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("session_id", sa.Text, owned_by("sessions"), index=True),
        sa.Column("annotator", sa.Text),
        sa.Column("name", sa.Text),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("expires_at", TIME),
    )
    op.create_table(
        "claims",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("resource_id", sa.Text, nullable=False, index=True),
    )
