"""The schema. A change here needs a migration in `migrations/versions`.

Times are UTC without a zone. Columns named `drink`, `value`, `origin` and `inverse` hold JSON.
"""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _owner(name: str = "profile_id", *, primary_key: bool = False, index: bool = False) -> Column[int]:
    """Everything about a person hangs from their profile, so that deleting it erases the lot."""
    reference = ForeignKey("profiles.id", ondelete="CASCADE")
    return Column(name, Integer, reference, nullable=False, primary_key=primary_key, index=index)


# Ids appear in buttons and caches, so AUTOINCREMENT keeps SQLite from reusing them.

profiles = Table(
    "profiles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, unique=True),  # a terminal profile
    Column("telegram_id", BigInteger, unique=True),  # a user or, when negative, a group
    Column("revision", Integer, nullable=False, default=0),
    Column("ratings_revision", Integer, nullable=False, default=0),
    sqlite_autoincrement=True,
)

ratings = Table(
    "ratings",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner(),
    Column("source", Text, nullable=False),
    Column("drink", Text, nullable=False),
    Column("score", Double, nullable=False),
    Column("note", Text, nullable=False),
    Column("rated_at", DateTime, nullable=False),
    Column("change_id", Integer, index=True),  # the change that added it
    UniqueConstraint("profile_id", "source"),
    Index("ix_ratings_history", "profile_id", "rated_at", "id", "score"),  # spares reading every drink
    sqlite_autoincrement=True,
)

# The shelf, saved recipes, exclusions and settings: one shape, so that undo, link and export cover them all.
entries = Table(
    "entries",
    metadata,
    _owner(primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# What has been learned from a long history, so that a new process need not learn it again.
palates = Table(
    "palates",
    metadata,
    _owner(primary_key=True),
    Column("snapshot", LargeBinary, nullable=False),
)

servings = Table(
    "servings",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner(index=True),
    Column("drink", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("served_at", DateTime, nullable=False),
    sqlite_autoincrement=True,
)

changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner(index=True),
    Column("summary", Text, nullable=False),
    Column("inverse", Text, nullable=False),
    sqlite_autoincrement=True,
)

receipts = Table(
    "receipts",
    metadata,
    Column("request_id", Text, primary_key=True),
    Column("handled_at", DateTime, nullable=False, index=True),
)

link_codes = Table(
    "link_codes",
    metadata,
    _owner(primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("expires_at", DateTime, nullable=False),
)

round_members = Table(
    "round_members",
    metadata,
    _owner("group_id", primary_key=True),
    _owner(primary_key=True),
)

# The bot's updates, from their arrival until they have been answered.
inbox = Table(
    "inbox",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # Telegram's, which gives the order
    Column("sender", BigInteger, nullable=False),
    Column("event", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("button", Text),  # which button, if it is a tap
    Column("received_at", DateTime, nullable=False),
    Index("ix_inbox_queue", "sender", "id"),
)

# Kept for a moment, to tell a double tap by.
last_taps = Table(
    "last_taps",
    metadata,
    Column("sender", BigInteger, primary_key=True, autoincrement=False),
    Column("button", Text, nullable=False),
    Column("until", DateTime, nullable=False),
)

# What a button does, where that is too long for Telegram to carry.
buttons = Table(
    "buttons",
    metadata,
    Column("chat_id", BigInteger, primary_key=True),
    Column("key", Text, primary_key=True),
    _owner(primary_key=True, index=True),
    Column("value", Text, nullable=False),
)
