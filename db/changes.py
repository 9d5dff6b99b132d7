"""Writes to a profile, each of which can be taken back."""

import json
from datetime import datetime
from operator import itemgetter
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from db.database import insert_new
from db.errors import AlreadyHandled
from db.profiles import Profile, touch
from db.tables import changes, entries, ratings, receipts, utc_now

UNDO_DEPTH = 50

_RATING_FIELDS = ("source", "drink", "score", "note", "rated_at")  # in the table's order

# Built once, since building a statement takes longer than running it.
_LOG = insert(changes).returning(changes.c.id)
_NEWEST = select(changes.c.id).where(changes.c.profile_id == bindparam("owner")).order_by(changes.c.id.desc())
_TRIM = delete(changes).where(changes.c.id.in_(_NEWEST.offset(UNDO_DEPTH)))
_COUNT_ADDED = select(func.count()).where(ratings.c.change_id == bindparam("change_id"))
_TAKE_ENTRY = (
    delete(entries)
    .filter_by(profile_id=bindparam("profile_id"), topic=bindparam("topic"), key=bindparam("key"))
    .returning(entries.c.value)
)
_PUT_ENTRY = insert(entries)


class Edits(Struct):
    """What one command writes."""

    new_ratings: list[dict[str, Any]] = []
    edited_ratings: dict[int, dict[str, Any] | None] = {}  # None deletes
    entries: dict[tuple[str, str], str | None] = {}  # by topic and key; None deletes


def record_receipt(connection: Connection, request_id: str) -> None:
    """Note a request in its own write's transaction, so that a replay after a crash stores nothing twice."""
    receipt = insert_new(connection, receipts).returning(receipts.c.request_id)
    if not connection.execute(receipt, {"request_id": request_id, "handled_at": utc_now()}).first():
        raise AlreadyHandled


def apply(connection: Connection, profile_id: int, summary: str, edits: Edits) -> tuple[Profile, int]:
    """Store the edits. Returns the profile as it now is, and how many ratings were new."""
    profile = touch(connection, profile_id, ratings_changed=bool(edits.new_ratings or edits.edited_ratings))
    old_ratings = [
        _edit_rating(connection, profile_id, rating_id, values)
        for rating_id, values in edits.edited_ratings.items()
    ]
    inverse = {
        "ratings": [row for row in old_ratings if row],
        "entries": _set_entries(connection, profile_id, edits.entries),
    }
    logged = {"profile_id": profile_id, "summary": summary, "inverse": json.dumps(inverse, default=str)}
    change_id = connection.execute(_LOG, logged).scalar_one()
    added = _add_ratings(connection, profile_id, change_id, edits.new_ratings)
    if added or any(inverse.values()):
        connection.execute(_TRIM, {"owner": profile_id})
    else:
        connection.execute(delete(changes).where(changes.c.id == change_id))
    return profile, added


def undo(connection: Connection, profile_id: int, only: int | None = None) -> str | None:
    """Take the last change back, provided that its id is `only` if that is given. Returns its summary."""
    touch(connection, profile_id, ratings_changed=True)
    change_id = last_change(connection, profile_id)
    if change_id is None or only not in (None, change_id):
        return None
    change = connection.execute(delete(changes).where(changes.c.id == change_id).returning(changes)).one()
    inverse = json.loads(change.inverse)
    connection.execute(delete(ratings).where(ratings.c.change_id == change_id))
    for row in inverse["ratings"]:
        connection.execute(delete(ratings).where(ratings.c.id == row["id"]))
        connection.execute(insert(ratings), {**row, "rated_at": datetime.fromisoformat(row["rated_at"])})
    _set_entries(connection, profile_id, {(topic, key): value for topic, key, value in inverse["entries"]})
    return change.summary


def last_change(connection: Connection, profile_id: int) -> int | None:
    return connection.scalar(select(func.max(changes.c.id)).where(changes.c.profile_id == profile_id))


def _add_ratings(connection: Connection, profile_id: int, change_id: int, rows: list[dict[str, Any]]) -> int:
    if not rows:
        return 0
    statement = insert_new(connection, ratings)
    if connection.dialect.name == "sqlite":
        # Straight to the driver: binding an import's rows would take longer than storing them.
        values = [
            (profile_id, source, drink, score, note, rated_at.isoformat(" ", "microseconds"), change_id)
            for source, drink, score, note, rated_at in map(itemgetter(*_RATING_FIELDS), rows)
        ]
        columns = ["profile_id", *_RATING_FIELDS, "change_id"]
        connection.exec_driver_sql(str(statement.compile(connection, column_keys=columns)), values)
    else:
        connection.execute(statement.values(profile_id=profile_id, change_id=change_id), rows)
    return connection.execute(_COUNT_ADDED, {"change_id": change_id}).scalar_one()


def _edit_rating(
    connection: Connection, profile_id: int, rating_id: int, values: dict[str, Any] | None
) -> dict[str, Any] | None:
    """Returns the row as it was."""
    theirs = (ratings.c.id == rating_id) & (ratings.c.profile_id == profile_id)
    old = connection.execute(select(ratings).where(theirs)).mappings().first()
    connection.execute((delete(ratings) if values is None else update(ratings).values(values)).where(theirs))
    return dict(old) if old else None


def _set_entries(
    connection: Connection, profile_id: int, values: dict[tuple[str, str], str | None]
) -> list[tuple[str, str, str | None]]:
    """Returns the topic, key and old value of each entry that changed."""
    replaced = []
    for (topic, key), value in values.items():
        entry = {"profile_id": profile_id, "topic": topic, "key": key}
        old = connection.scalar(_TAKE_ENTRY, entry)
        if value is not None:
            connection.execute(_PUT_ENTRY, {**entry, "value": value})
        if old != value:
            replaced.append((topic, key, old))
    return replaced
