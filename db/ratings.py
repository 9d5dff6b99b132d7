"""Reading a person's ratings and entries. They are written through `db.changes`."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from db.tables import entries, ratings

RatingRow = tuple[str, float, datetime, str, str, int]
"""Drink, score, time, note, source and id."""

_RATINGS = select(*ratings.c["drink", "score", "rated_at", "note", "source", "id"]).where(
    ratings.c.profile_id == bindparam("profile_id")
)
_OLDEST_FIRST = _RATINGS.order_by(ratings.c.rated_at, ratings.c.id)
_MARKS = _OLDEST_FIRST.with_only_columns(ratings.c.id, ratings.c.score)
_NEWEST = _RATINGS.order_by(ratings.c.rated_at.desc(), ratings.c.id.desc()).limit(bindparam("count"))
_BY_SOURCE = _RATINGS.where(ratings.c.source == bindparam("source"))
_NOTED = _RATINGS.where(ratings.c.note != "").order_by(ratings.c.id.desc()).limit(bindparam("most"))
_BY_ID = _RATINGS.where(ratings.c.id == bindparam("id"))
_ENTRIES = select(entries.c.topic, entries.c.key, entries.c.value).where(
    entries.c.profile_id == bindparam("profile_id")
)


def all_ratings(connection: Connection, profile_id: int) -> Sequence[RatingRow]:
    return connection.execute(_OLDEST_FIRST, {"profile_id": profile_id}).all()


def all_marks(connection: Connection, profile_id: int) -> list[tuple[int, float]]:
    """The id and score of each of `all_ratings`, which is enough to tell whether they have changed."""
    return list(map(tuple, connection.execute(_MARKS, {"profile_id": profile_id}).all()))


def newest_ratings(connection: Connection, profile_id: int, count: int) -> Sequence[RatingRow]:
    """Oldest first."""
    return connection.execute(_NEWEST, {"profile_id": profile_id, "count": count}).all()[::-1]


def noted_ratings(connection: Connection, profile_id: int, most: int) -> Sequence[RatingRow]:
    """The last that were stored with a note, newest first."""
    return connection.execute(_NOTED, {"profile_id": profile_id, "most": most}).all()


def find_rating(connection: Connection, profile_id: int, which: int | str) -> RatingRow | None:
    """The rating with this id, or from this source."""
    query, column = (_BY_ID, "id") if isinstance(which, int) else (_BY_SOURCE, "source")
    return connection.execute(query, {"profile_id": profile_id, column: which}).first()


def all_entries(connection: Connection, profile_id: int) -> list[tuple[str, str, str]]:
    """Topic, key and value."""
    return sorted(connection.execute(_ENTRIES, {"profile_id": profile_id}))
