"""What has been learned from a long history, kept so that a new process need not learn it again."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    owner = sa.ForeignKey("profiles.id", ondelete="CASCADE")
    op.create_table(
        "palates",
        sa.Column("profile_id", sa.Integer, owner, primary_key=True),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_ratings_history", "ratings", ["profile_id", "rated_at", "id", "score"])
