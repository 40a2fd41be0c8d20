"""Images that are stored with a dataset's rows."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    part = sa.ForeignKey("parts.id", ondelete="CASCADE")
    op.create_table(
        "images",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("part_id", sa.Text, part, primary_key=True),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_images_batch", "images", ["part_id", "batch"])
    if op.get_bind().dialect.name == "postgresql":
        # Images are compressed already, so trying again only takes time.
        op.execute("ALTER TABLE images ALTER COLUMN data SET STORAGE EXTERNAL")
