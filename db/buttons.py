"""Buttons whose meaning is too long for Telegram to carry."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from db.database import insert_new
from db.tables import buttons


def keep(connection: Connection, profile_id: int, chat_id: int, values: Mapping[str, str]) -> None:
    rows = [{"key": key, "value": value} for key, value in values.items()]
    connection.execute(insert_new(connection, buttons).values(profile_id=profile_id, chat_id=chat_id), rows)


def find(connection: Connection, chat_id: int, key: str) -> str | None:
    """A key means something only in the chat that it was sent to."""
    return connection.scalar(select(buttons.c.value).filter_by(chat_id=chat_id, key=key).limit(1))
