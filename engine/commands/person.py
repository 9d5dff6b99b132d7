"""All that is known of one person, or one group, read only when a command asks for it."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from db.database import Database
from db.profiles import Profile
from db.ratings import all_entries, all_ratings, find_rating, newest_ratings
from engine.commands.stored import Topic, rating_from
from engine.drinks.drink import Rating
from engine.drinks.exclusions import Exclusions
from engine.drinks.ingredient import Ingredient
from engine.drinks.measures import Unit
from engine.drinks.pantry import Pantry, load_pantry
from engine.files import split_cell

if TYPE_CHECKING:
    from engine.taste.palate import Palate

# The caches are keyed by revision, so a write from any process retires them, and bounded, so memory is flat.
CACHED_PEOPLE = 256
CACHED_HISTORIES = 4


class Settings(Struct, frozen=True):
    unit: Unit = Unit.ML
    standard_drink_g: float = 14


class Person:
    def __init__(self, database: Database, profile: Profile) -> None:
        self._database = database
        self.profile = profile

    def entries(self, topic: Topic) -> dict[str, Any]:
        stored = _entries(self._database, self.profile.id, self.profile.revision)
        return dict(stored.get(topic, {}))

    @property
    def ratings(self) -> tuple[Rating, ...]:
        """Oldest first."""
        return _ratings(self._database, self.profile.id, self.profile.ratings_revision)

    def newest_ratings(self, count: int) -> list[Rating]:
        """Oldest first."""
        with self._database.read() as connection:
            return [rating_from(row) for row in newest_ratings(connection, self.profile.id, count)]

    def rating(self, id_or_source: int | str) -> Rating | None:
        with self._database.read() as connection:
            row = find_rating(connection, self.profile.id, id_or_source)
        return rating_from(row) if row else None

    @property
    def palate(self) -> "Palate":
        from engine.commands.palates import palate_of

        return palate_of(self._database, self.profile)

    @cached_property
    def settings(self) -> Settings:
        return msgspec.convert(self.entries(Topic.SETTING), Settings)

    @cached_property
    def pantry(self) -> Pantry:
        own = msgspec.convert(list(self.entries(Topic.OWN).values()), list[Ingredient])
        return load_pantry().with_own(own) if own else load_pantry()

    @cached_property
    def exclusions(self) -> Exclusions:
        return Exclusions(frozenset(name for key in self.entries(Topic.AVOID) for name in split_cell(key)))


@lru_cache(CACHED_PEOPLE)
def _entries(database: Database, profile_id: int, _revision: int) -> dict[str, dict[str, Any]]:
    topics: dict[str, dict[str, Any]] = defaultdict(dict)
    with database.read() as connection:
        for topic, key, value in all_entries(connection, profile_id):
            topics[topic][key] = msgspec.json.decode(value)
    return topics


@lru_cache(CACHED_HISTORIES)
def _ratings(database: Database, profile_id: int, _revision: int) -> tuple[Rating, ...]:
    with database.read() as connection:
        rows = all_ratings(connection, profile_id)
    return tuple(rating_from(row) for row in rows)


def forget_cached() -> None:
    from engine.commands.palates import forget_palates

    forget_palates()
    _entries.cache_clear()
    _ratings.cache_clear()
