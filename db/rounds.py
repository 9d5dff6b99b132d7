"""Who is in a group's round."""

from sqlalchemy import Connection, delete, select

from db.database import insert_new
from db.profiles import Profile
from db.tables import profiles, round_members


def clear(connection: Connection, group_id: int) -> None:
    connection.execute(delete(round_members).filter_by(group_id=group_id))


def join(connection: Connection, group_id: int, profile_id: int) -> None:
    connection.execute(insert_new(connection, round_members).values(group_id=group_id, profile_id=profile_id))


def leave(connection: Connection, group_id: int, profile_id: int) -> None:
    connection.execute(delete(round_members).filter_by(group_id=group_id, profile_id=profile_id))


def members(connection: Connection, group_id: int) -> list[Profile]:
    joined = select(round_members.c.profile_id).filter_by(group_id=group_id)
    rows = connection.execute(select(profiles).where(profiles.c.id.in_(joined)).order_by(profiles.c.id))
    return [Profile(*row) for row in rows]
