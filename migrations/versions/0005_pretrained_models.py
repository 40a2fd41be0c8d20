"""Image models, embedding in the background, and the embeddings of texts that are no rows."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("datasets", sa.Column("text_model_usage", sa.JSON))
    op.add_column("datasets", sa.Column("image_model", sa.Text))
    op.add_column("datasets", sa.Column("image_model_revision", sa.Text))
    op.add_column("datasets", sa.Column("embedded", sa.Integer))
    op.add_column("datasets", sa.Column("embedding_error", sa.Text))
    op.add_column("datasets", sa.Column("embedding_lease", sa.Text))
    # Whoever takes up the embedding counts what is stored already.
    op.execute("UPDATE datasets SET embedded = 0 WHERE text_model IS NOT NULL")
    dataset = sa.ForeignKey("datasets.id", ondelete="CASCADE")
    op.create_table(
        "phrases",
        sa.Column("dataset_id", sa.Text, dataset, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("vector", sa.LargeBinary, nullable=False),
    )
