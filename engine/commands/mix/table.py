"""The people whom a drink is for: usually one, and in a round, several."""

from collections.abc import Hashable
from functools import reduce
from operator import or_
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from db import rounds
from engine.commands.bar.home_bar import shelf_of
from engine.commands.mix.order import Order
from engine.commands.person import Person
from engine.commands.session import Session
from engine.drinks.drink import Drink
from engine.drinks.pantry import Pantry
from engine.mixing.preferences import Preferences
from engine.mixing.wish import Wish

Key = TypeVar("Key", bound=Hashable)


class Table(Struct, frozen=True):
    session: Session
    people: list[Person]

    @property
    def pantry(self) -> Pantry:
        return self.session.pantry

    def complete(self, wish: Wish) -> Wish:
        """Add what goes without saying: everyone's exclusions, the shelf and the unit."""
        exclusions = reduce(or_, (person.exclusions for person in self.people), wish.exclusions)
        shelf = shelf_of(self.session)
        usable = tuple(shelf.usable()) if shelf.bottles else None
        return replace(wish, exclusions=exclusions, shelf=usable, unit=self.session.settings.unit)

    def preferences(self) -> Preferences:
        each = [person.palate.preferences() for person in self.people]
        if len(each) == 1:
            return each[0]
        return Preferences(
            ingredients=_mean([person.ingredients for person in each]),
            pairs=_mean([person.pairs for person in each]),
            families=_mean([person.families for person in each]),
            flavours=_mean([person.flavours for person in each]),
        )

    def lowest_rating(self, drink: Drink) -> float:
        return min(person.palate.predict(drink).mean for person in self.people)


def table_for(session: Session, order: Order) -> Table:
    return Table(session, (round_members(session) if order.for_round else []) or [session.me])


def round_members(session: Session) -> list[Person]:
    group_id = session.host.profile.id
    with session.database.read() as connection:
        return [Person(session.database, profile) for profile in rounds.members(connection, group_id)]


def _mean(weights: list[dict[Key, float]]) -> dict[Key, float]:
    means: dict[Key, float] = {}
    for person in weights:
        for key, weight in person.items():
            means[key] = means.get(key, 0) + weight / len(weights)
    return means
