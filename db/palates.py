"""Snapshots of what has been learned from a person's ratings. Any of them can be made again."""

from sqlalchemy import Connection, bindparam, delete, insert, select

from db.tables import palates

_SNAPSHOT = select(palates.c.snapshot).where(palates.c.profile_id == bindparam("profile_id"))


def find_snapshot(connection: Connection, profile_id: int) -> bytes | None:
    return connection.scalar(_SNAPSHOT, {"profile_id": profile_id})


def set_snapshot(connection: Connection, profile_id: int, snapshot: bytes | None) -> None:
    connection.execute(delete(palates).where(palates.c.profile_id == profile_id))
    if snapshot:
        connection.execute(insert(palates), {"profile_id": profile_id, "snapshot": snapshot})
