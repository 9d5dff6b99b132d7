"""Profiles, and all that hangs from them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _owner(name: str = "profile_id", *, primary_key: bool = False, index: bool = False) -> sa.Column[int]:
    reference = sa.ForeignKey("profiles.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer, reference, nullable=False, primary_key=primary_key, index=index)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "profiles",
        _id(),
        sa.Column("name", sa.Text, unique=True),
        sa.Column("telegram_id", sa.BigInteger, unique=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("ratings_revision", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "ratings",
        _id(),
        _owner(),
        *_texts("source", "drink", "note"),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("rated_at", sa.DateTime, nullable=False),
        sa.Column("change_id", sa.Integer, index=True),
        sa.UniqueConstraint("profile_id", "source"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entries",
        _owner(),
        *_texts("topic", "key", "value"),
        sa.PrimaryKeyConstraint("profile_id", "topic", "key"),
    )
    op.create_table(
        "servings",
        _id(),
        _owner(index=True),
        *_texts("drink", "origin"),
        sa.Column("served_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "changes", _id(), _owner(index=True), *_texts("summary", "inverse"), sqlite_autoincrement=True
    )
    op.create_table(
        "receipts",
        sa.Column("request_id", sa.Text, primary_key=True),
        sa.Column("handled_at", sa.DateTime, nullable=False, index=True),
    )
    op.create_table(
        "link_codes",
        _owner(primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("expires_at", sa.DateTime, nullable=False),
    )
    op.create_table("round_members", _owner("group_id", primary_key=True), _owner(primary_key=True))
