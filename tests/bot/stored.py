"""What the database holds, for tests to check."""

import time

from sqlalchemy import func, select

from db.tables import inbox
from engine.commands.caller import Caller
from tests.bot.standin import PATIENCE


def history(tipple, person):
    """Oldest first."""
    return tipple.answer("/history", Caller(who=person.id)).items[::-1]


def scores(tipple, person):
    return [item.score for item in history(tipple, person)]


def count_rows(tipple, table):
    with tipple.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


def drain(tipple):
    """However long the backlog is, as long as it shrinks."""
    while waiting := count_rows(tipple, inbox):
        eventually(lambda waiting=waiting: count_rows(tipple, inbox) != waiting)
