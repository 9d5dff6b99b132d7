"""Made-up people, for the benchmarks."""

import random
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace
from sqlalchemy import insert

from benchmarks.home_bar import run, shelf_of_size
from db import tables
from engine.commands.caller import Caller
from engine.commands.session import Session
from engine.commands.stored import row_from
from engine.commands.tipple import Tipple
from engine.drinks.drink import Rating
from engine.taste.known import KINDS, known_drinks


def history(size: int) -> list[Rating]:
    """Different drinks of all four kinds, which is the worst case for the number of weights."""
    chance, start = random.Random(0), datetime(2000, 1, 1, tzinfo=UTC)
    ratings = []
    for number in range(size):
        drink = chance.choice(known_drinks(chance.choice(KINDS)).drinks)
        drink = replace(drink, name=f"{drink.name} no{number}", maker=f"Maker {chance.randrange(size // 5)}")
        ratings.append(
            Rating(drink, chance.randint(4, 10), start + timedelta(hours=number), source=str(number))
        )
    return ratings


def add_enthusiast(tipple: Tipple, who: str | int, *, ratings: int, bottles: int = 0) -> None:
    with Session(tipple.database, Caller(who=who)).change("a history") as change:
        change.add_ratings(history(ratings))
    run(tipple, Caller(who=who), "/taste")  # learns the history, as the first command after an import does
    if bottles:
        run(tipple, Caller(who=who), f"/shelf add {', '.join(shelf_of_size(bottles))}")


def add_crowd(tipple: Tipple, people: int) -> None:
    """Telegram users with five ratings each."""
    rows = [row_from(rating) for rating in history(5)]
    with tipple.database.write() as connection:
        new = insert(tables.profiles).returning(tables.profiles.c.id)
        ids = connection.scalars(new, [{"telegram_id": 1000 + number} for number in range(people)]).all()
        connection.execute(
            insert(tables.ratings), [{**row, "profile_id": each} for each in ids for row in rows]
        )
