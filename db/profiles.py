"""People and groups: finding, joining and erasing them."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from db.database import Database, insert_new
from db.errors import StorageError
from db.tables import (
    buttons,
    changes,
    entries,
    link_codes,
    profiles,
    ratings,
    round_members,
    servings,
    utc_now,
)


class Profile(NamedTuple):
    id: int
    name: str | None
    telegram_id: int | None
    revision: int  # rises with every change
    ratings_revision: int  # rises when the ratings change


_BY_NAME = select(profiles).where(profiles.c.name == bindparam("name"))
_BY_TELEGRAM_ID = select(profiles).where(profiles.c.telegram_id == bindparam("telegram_id"))
_TOUCH = (
    update(profiles)
    .where(profiles.c.id == bindparam("profile_id"))
    .values(
        revision=profiles.c.revision + 1, ratings_revision=profiles.c.ratings_revision + bindparam("step")
    )
    .returning(profiles)
)


def find_or_create(database: Database, who: str | int) -> Profile:
    """The profile of a terminal name or a Telegram id."""
    query, column = (_BY_NAME, "name") if isinstance(who, str) else (_BY_TELEGRAM_ID, "telegram_id")
    with database.read() as connection:
        row = connection.execute(query, {column: who}).first()
    if row is None:
        with database.write() as connection:
            connection.execute(insert_new(connection, profiles), {column: who})
            row = connection.execute(query, {column: who}).one()
    return Profile._make(row)


def touch(connection: Connection, profile_id: int, *, ratings_changed: bool) -> Profile:
    """Mark cached copies as stale. On PostgreSQL this also queues the profile's other writers."""
    row = connection.execute(_TOUCH, {"profile_id": profile_id, "step": int(ratings_changed)}).first()
    if row is None:
        raise StorageError("Your profile has just been erased or linked, so that was not saved. Try again.")
    return Profile._make(row)


def erase(connection: Connection, profile_id: int) -> None:
    connection.execute(delete(profiles).where(profiles.c.id == profile_id))


def move_group(connection: Connection, old_chat_id: int, new_chat_id: int) -> None:
    """Follow a group to the id that Telegram gives it when it becomes a supergroup."""
    if connection.execute(_BY_TELEGRAM_ID, {"telegram_id": old_chat_id}).first():
        connection.execute(delete(profiles).where(profiles.c.telegram_id == new_chat_id))
        moved = update(profiles).where(profiles.c.telegram_id == old_chat_id)
        connection.execute(moved.values(telegram_id=new_chat_id))


def offer_link(connection: Connection, profile_id: int, digest: str, expires_at: datetime) -> None:
    connection.execute(delete(link_codes).where(link_codes.c.profile_id == profile_id))
    connection.execute(insert(link_codes).values(profile_id=profile_id, digest=digest, expires_at=expires_at))


def take_link(connection: Connection, digest: str) -> Profile | None:
    """Use up a code, and return the profile that offered it."""
    valid = delete(link_codes).where(link_codes.c.digest == digest, link_codes.c.expires_at > utc_now())
    profile_id = connection.execute(valid.returning(link_codes.c.profile_id)).scalar()
    return None if profile_id is None else touch(connection, profile_id, ratings_changed=False)


def merge(connection: Connection, terminal: Profile, telegram: Profile) -> None:
    """Move a Telegram profile into a terminal one. Where both have an entry, the terminal's stands."""
    kept, gone = terminal.id, telegram.id
    touch(connection, kept, ratings_changed=True)
    known = select(ratings.c.source).where(ratings.c.profile_id == kept)
    new_ratings = update(ratings).where(ratings.c.profile_id == gone, ratings.c.source.not_in(known))
    connection.execute(new_ratings.values(profile_id=kept))
    for row in connection.execute(select(entries).where(entries.c.profile_id == gone)).mappings().all():
        connection.execute(insert_new(connection, entries), {**row, "profile_id": kept})
    for table in (servings, round_members, buttons):
        connection.execute(update(table).where(table.c.profile_id == gone).values(profile_id=kept))
    # An earlier change could no longer be taken back cleanly.
    connection.execute(delete(changes).where(changes.c.profile_id == kept))
    erase(connection, gone)
    connection.execute(update(profiles).where(profiles.c.id == kept).values(telegram_id=telegram.telegram_id))
