"""The part that an ingredient plays in a drink: its role, split wherever a bartender treats two apart."""

from collections.abc import Iterable
from enum import IntEnum, auto

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.recipe import Pour


class Part(IntEnum):
    """In the order in which a recipe lists them. The mixing model stores these numbers."""

    NOTHING = 0  # an empty slot, or ice
    RUM = auto()
    SPIRIT = auto()
    ACCENT = auto()  # a spirit too loud to be the base: overproof rum, kirsch
    AMARO = auto()
    SWEET_VERMOUTH = auto()  # and port, quinquinas, sweet sherries
    DRY_VERMOUTH = auto()  # and dry sherries
    LIQUEUR = auto()
    CREAM_LIQUEUR = auto()
    WINE = auto()
    COFFEE = auto()
    TEA = auto()
    TOMATO = auto()  # and other savoury lengtheners
    JUICE = auto()
    SOUR = auto()
    CORDIAL = auto()  # sweet and sour in one bottle
    SYRUP = auto()
    COCONUT = auto()  # and other plant creams, which acid does not curdle
    CREAM = auto()
    EGG = auto()
    FOAM = auto()
    FRUIT = auto()
    HERB = auto()
    RINSE = auto()  # absinthe
    BITTERS = auto()
    SEASONING = auto()
    WATER = auto()
    SPARKLING_WINE = auto()
    BEER = auto()
    SOFT_DRINK = auto()
    SODA = auto()


BASES = frozenset({Part.RUM, Part.SPIRIT, Part.ACCENT})
FIZZY = frozenset({Part.SPARKLING_WINE, Part.BEER, Part.SOFT_DRINK, Part.SODA})
TART = frozenset({Part.SOUR, Part.CORDIAL})
MILKY = frozenset({Part.CREAM, Part.CREAM_LIQUEUR})

# Less than this many ml is a touch, which does not change what kind of drink it is.
LEAST_ML = (
    dict.fromkeys((Part.SOUR, Part.CORDIAL, Part.JUICE, Part.CREAM), 7.0)
    | dict.fromkeys((*FIZZY, Part.WATER, Part.TEA, Part.TOMATO), 25.0)
    | {Part.COFFEE: 14.0}
)

_BY_ROLE = {
    Role.WINE: Part.WINE,
    Role.AMARO: Part.AMARO,
    Role.BITTERS: Part.BITTERS,
    Role.SEASONING: Part.SEASONING,
    Role.ICE: Part.NOTHING,
}


def part_of(ingredient: Ingredient) -> Part:
    """Judged by what it is like, so that a person's own ingredients find their part too."""
    taste = ingredient.flavours.get
    creamy, savoury = taste("creamy", 0) > 0.5, taste("savoury", 0) > 0.5
    match ingredient.role:
        case Role.SPIRIT if 0 < ingredient.pour <= 20:
            return Part.RINSE if ingredient.pour <= 5 else Part.ACCENT
        case Role.SPIRIT:
            return Part.RUM if {"rum", "rhum"} & set(ingredient.name.split()) else Part.SPIRIT
        case Role.FORTIFIED:
            return Part.SWEET_VERMOUTH if ingredient.sugar >= 10 else Part.DRY_VERMOUTH
        case Role.LIQUEUR:
            return Part.CREAM_LIQUEUR if creamy else Part.LIQUEUR
        case Role.SOUR | Role.SWEETENER if ingredient.acid >= 2 and ingredient.sugar >= 20:
            return Part.CORDIAL
        case Role.SOUR:
            return Part.SOUR
        case Role.SWEETENER:
            return Part.COCONUT if creamy else Part.SYRUP
        case Role.JUICE | Role.MIXER if savoury and ingredient.pour >= 60:
            return Part.TOMATO
        case Role.JUICE:
            return Part.JUICE
        case Role.FIZZ if "beer" in (ingredient.name, ingredient.parent) or 1 < ingredient.abv < 7:
            return Part.BEER
        case Role.FIZZ if ingredient.abv >= 7:
            return Part.SPARKLING_WINE
        case Role.FIZZ:
            return Part.SOFT_DRINK if ingredient.flavours else Part.SODA
        case Role.MIXER if not ingredient.flavours:
            return Part.WATER
        case Role.MIXER:
            return Part.COFFEE if taste("roasty", 0) > 0.5 else Part.TEA
        case Role.DAIRY:
            return Part.COCONUT if ingredient.parent == "plant milk" else Part.CREAM
        case Role.EGG:
            return Part.EGG if creamy else Part.FOAM
        case Role.PRODUCE if ingredient.acid >= 4:
            return Part.SOUR
        case Role.PRODUCE:
            return Part.FRUIT if ingredient.sugar >= 4 else Part.HERB
    return _BY_ROLE[ingredient.role]


def playing(pours: Iterable[Pour]) -> list[Pour]:
    """The pours that make the drink what it is: no ice, garnish or mere touch."""
    return [pour for pour in pours if _plays(pour, part_of(pour.ingredient))]


def _plays(pour: Pour, part: Part) -> bool:
    if pour.ml == 0:
        return part in (Part.HERB, Part.SEASONING) and not pour.optional
    return part is not Part.NOTHING and pour.ml >= LEAST_ML.get(part, 0)


def curdles(ingredient: Ingredient) -> bool:
    """Whether it splits milk or cream."""
    part = part_of(ingredient)
    if part in (Part.WINE, Part.SPARKLING_WINE, Part.DRY_VERMOUTH, Part.TOMATO):
        return True
    if part in (Part.SOFT_DRINK, Part.JUICE):
        return ingredient.acid >= (0.2 if part is Part.SOFT_DRINK else 1.0)
    return ingredient.acid >= 1.6 and part is not Part.SEASONING
