"""Studies, their finished runs and their reports."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

TIME = sa.DateTime(timezone=True)


def owned_by(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("dataset_id", sa.Text, owned_by("datasets"), nullable=False, index=True),
        sa.Column("status", sa.Text, nullable=False, index=True),
        sa.Column("progress", sa.Double, nullable=False),
        sa.Column("error", sa.Text),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("finished_at", TIME),
        sa.Column("plan", sa.JSON, nullable=False),
        sa.Column("findings", sa.JSON, nullable=False),
    )
    op.create_table(
        "study_runs",
        sa.Column("study_id", sa.Text, owned_by("studies"), primary_key=True),
        sa.Column("run", sa.Integer, primary_key=True),
        sa.Column("scores", sa.Text, nullable=False),
        sa.Column("answers", sa.Text, nullable=False),
    )
    op.create_table(
        "study_reports",
        sa.Column("study_id", sa.Text, owned_by("studies"), primary_key=True),
        sa.Column("report", sa.Text, nullable=False),
    )
