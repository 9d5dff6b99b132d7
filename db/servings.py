"""Drinks that have been shown, so that a later tap or a bare score can refer to them."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, insert, select

from db.tables import servings, utc_now

ServingRow = tuple[int, str, str, datetime]
"""Id, drink, origin and time."""

_ADD = insert(servings).returning(servings.c.id)
_SERVINGS = select(*servings.c["id", "drink", "origin", "served_at"]).where(
    servings.c.profile_id == bindparam("profile_id")
)
_LAST = _SERVINGS.order_by(servings.c.id.desc()).limit(1)
_BY_ID = _SERVINGS.where(servings.c.id == bindparam("id"))


def add_serving(connection: Connection, profile_id: int, drink: str, origin: str) -> int:
    row = {"profile_id": profile_id, "drink": drink, "origin": origin, "served_at": utc_now()}
    return connection.execute(_ADD, row).scalar_one()


def find_serving(connection: Connection, profile_id: int, serving_id: int | None) -> ServingRow | None:
    """One of this profile's servings: the last, if no id is given."""
    query = _LAST if serving_id is None else _BY_ID
    return connection.execute(query, {"profile_id": profile_id, "id": serving_id}).first()
