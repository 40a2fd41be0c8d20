"""The predictions behind the blind curve, and behind advice on when to stop."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    session = sa.ForeignKey("sessions.id", ondelete="CASCADE")
    op.create_table(
        "predictions",
        sa.Column("session_id", sa.Text, session, primary_key=True),
        sa.Column("model", sa.Text, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
