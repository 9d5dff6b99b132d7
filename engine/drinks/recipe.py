"""A mixed drink, as one serving. Stored with ratings, so fields may be added but never renamed."""

from enum import StrEnum

from msgspec import Struct

from engine.drinks.ingredient import Ingredient


class Method(StrEnum):
    SHAKEN = "shaken"
    STIRRED = "stirred"
    BUILT = "built"  # in the glass, over ice
    BLENDED = "blended"
    POURED = "poured"  # chilled and without ice, as a Mimosa or a layered shot is
    HOT = "hot"


class Pour(Struct, frozen=True, omit_defaults=True):
    """One line of a recipe."""

    ingredient: Ingredient
    ml: float  # what it adds to the glass: 0 for a garnish
    label: str = ""  # the name that the person used, where it is not the ingredient's own
    count: float = 0.0  # with `unit`, a measure that is kept in every display mode: 2 dashes, 5 g, 1/2 lime
    unit: str = ""
    ml_max: float = 0.0  # the top of a range such as 1-2 oz, whose bottom is `ml`
    top: bool = False  # added after mixing
    optional: bool = False

    @property
    def name(self) -> str:
        return self.label or self.ingredient.name


class Recipe(Struct, frozen=True, omit_defaults=True):
    name: str
    pours: tuple[Pour, ...]
    method: Method
    glass: str = ""
    garnish: str = ""
    family: str = ""
