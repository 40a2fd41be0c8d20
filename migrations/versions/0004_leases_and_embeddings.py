"""Workers' leases on studies, webhooks that rest or stop, and stored embeddings."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    session = sa.ForeignKey("sessions.id", ondelete="CASCADE")
    op.create_table(
        "out_of_fold_points",
        sa.Column("session_id", sa.Text, session, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("hit_rate", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    study = sa.ForeignKey("studies.id", ondelete="CASCADE")
    op.create_table(
        "study_recordings",
        sa.Column("study_id", sa.Text, study, primary_key=True),
        sa.Column("answers", sa.Text, nullable=False),
    )
    op.add_column("studies", sa.Column("worker", sa.Text))
    op.add_column("studies", sa.Column("beat_at", TIME))
    op.add_column("studies", sa.Column("obstacle", sa.Text))
    op.add_column("webhooks", sa.Column("paused_until", TIME))
    op.add_column("webhooks", sa.Column("disabled_at", TIME))
    op.add_column("datasets", sa.Column("text_model_revision", sa.Text))
    op.add_column("parts", sa.Column("embedded_column", sa.Text))
    op.add_column("parts", sa.Column("embedded_rows", sa.Integer))
