"""Webhooks, their cursors and their deliveries."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

TIME = sa.DateTime(timezone=True)


def owned_by(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("events", sa.JSON, nullable=False),
        sa.Column("session_id", sa.Text, owned_by("sessions"), index=True),
        sa.Column("created_at", TIME, nullable=False),
    )
    op.create_table(
        "webhook_cursors",
        sa.Column("session_id", sa.Text, owned_by("sessions"), primary_key=True),
        sa.Column("webhook_id", sa.Text, owned_by("webhooks"), primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
    )
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("webhook_id", sa.Text, owned_by("webhooks"), nullable=False),
        sa.Column("session_id", sa.Text, owned_by("sessions"), index=True),
        sa.Column("message", sa.JSON, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("attempts", sa.JSON, nullable=False),
        sa.Column("next_attempt_at", TIME),
        sa.Column("created_at", TIME, nullable=False, index=True),
    )
    op.create_index("ix_deliveries_log", "deliveries", ["webhook_id", "id"])
    op.create_index("ix_deliveries_due", "deliveries", ["webhook_id", "next_attempt_at", "id"])
