"""Anything that can be rated."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from engine.drinks.flavours import Flavours
from engine.drinks.recipe import Recipe
from engine.text import fold


class Kind(StrEnum):
    COCKTAIL = "cocktail"
    WINE = "wine"
    BEER = "beer"
    WHISKY = "whisky"
    OTHER = "other"


class Drink(Struct, frozen=True, omit_defaults=True):
    """A drink with all that is known of it, so that a stored rating outlives any change to our tables."""

    kind: Kind
    name: str
    recipe: Recipe | None = None  # cocktails only
    style: str = ""  # a wine's grape or blend, a beer's style, a whisky's type
    group: str = ""  # a wine's colour, a beer's family, a whisky's distillery
    maker: str = ""  # the winery or brewery
    country: str = ""
    region: str = ""
    abv: float | None = None
    crowd: float | None = None  # other people's mean score, from 1 to 10
    flavours: Flavours = {}

    @property
    def key(self) -> str:
        """Equal for two tastings of the same drink."""
        return f"{self.kind}:{fold(self.name)}"


class Rating(Struct, frozen=True, omit_defaults=True):
    drink: Drink
    score: float  # 1 to 10
    rated_at: datetime  # UTC
    note: str = ""
    source: str = ""  # names the tasting wherever it goes, so that importing it twice adds it once
    id: int = 0  # given by the database
