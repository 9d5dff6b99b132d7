"""The bot's inbox, and its long buttons."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "inbox",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("sender", sa.BigInteger, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("button", sa.Text),
        sa.Column("received_at", sa.DateTime, nullable=False),
        sa.Index("ix_inbox_queue", "sender", "id"),
    )
    op.create_table(
        "last_taps",
        sa.Column("sender", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("button", sa.Text, nullable=False),
        sa.Column("until", sa.DateTime, nullable=False),
    )
    owner = sa.ForeignKey("profiles.id", ondelete="CASCADE")
    op.create_table(
        "buttons",
        sa.Column("chat_id", sa.BigInteger, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("profile_id", sa.Integer, owner, primary_key=True, index=True),
        sa.Column("value", sa.Text, nullable=False),
    )
