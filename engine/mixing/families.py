"""The families of mixed drinks, told apart by the parts that they have."""

from collections.abc import Collection

from engine.drinks.recipe import Method, Recipe
from engine.mixing.parts import BASES, FIZZY, MILKY, TART, Part, part_of, playing

FAMILIES = (
    "sour", "daisy", "tiki", "fruity", "highball", "fizz", "spritz", "old fashioned", "duo", "manhattan",
    "martini", "negroni", "creamy", "coffee", "savoury", "alcohol-free", "hot",
)  # fmt: skip


def family_of(recipe: Recipe) -> str:
    parts = [part_of(pour.ingredient) for pour in playing(recipe.pours)]
    sober = not any(pour.ingredient.abv and pour.ml > 3 for pour in recipe.pours)
    return family_for(parts, hot=recipe.method is Method.HOT, sober=sober)


def family_for(parts: Collection[Part], *, hot: bool, sober: bool) -> str:
    has = set(parts)
    if hot:
        return "hot"
    if Part.TOMATO in has:
        return "savoury"
    if has & {*MILKY, Part.COCONUT, Part.EGG} and not (has & TART and has & FIZZY):
        return "creamy"
    if Part.COFFEE in has:
        return "coffee"
    if sober:
        return "alcohol-free"
    if has & FIZZY:
        return _long_family(has)
    if has & TART:
        return _sour_family(parts)
    return _short_family(has)


def _long_family(has: set[Part]) -> str:
    if has & TART and has & {Part.SYRUP, Part.LIQUEUR, Part.CORDIAL}:
        return "fizz"
    return "highball" if has & BASES and Part.SPARKLING_WINE not in has else "spritz"


def _sour_family(parts: Collection[Part]) -> str:
    layers = sum(part in (*BASES, Part.LIQUEUR, Part.AMARO, Part.SYRUP, Part.JUICE) for part in parts)
    if Part.RUM in parts and layers >= 3:
        return "tiki"
    return "daisy" if Part.LIQUEUR in parts or Part.AMARO in parts else "sour"


def _short_family(has: set[Part]) -> str:
    for part, family in (
        (Part.JUICE, "fruity"),
        (Part.FRUIT, "fruity"),
        (Part.TEA, "highball"),
        (Part.AMARO, "negroni"),
        (Part.SWEET_VERMOUTH, "manhattan"),
        (Part.DRY_VERMOUTH, "martini"),
        (Part.WINE, "martini" if has & BASES else "spritz"),
        (Part.LIQUEUR, "duo"),
        (Part.WATER, "highball"),
    ):
        if part in has:
            return family
    return "old fashioned"


def method_for(parts: Collection[Part], family: str) -> Method:
    """How a bartender would make it: shake what is cloudy, stir what is clear, build what is mostly mixer."""
    has = set(parts)
    if family == "hot":
        return Method.HOT
    if family == "savoury":
        return Method.BUILT
    if has & {*MILKY, Part.COCONUT, Part.EGG, Part.FOAM, Part.FRUIT} or (
        Part.COFFEE in has and not has & FIZZY
    ):
        return Method.SHAKEN
    if has & FIZZY:
        if family == "fizz":
            return Method.SHAKEN
        if has & {Part.SPARKLING_WINE, Part.BEER} and not has & {Part.SODA, Part.SOFT_DRINK, Part.AMARO}:
            return Method.SHAKEN if has & BASES and has & {Part.JUICE, *TART} else Method.POURED
        return Method.BUILT
    if Part.JUICE in has and len(has) == 2 and not has & TART:
        return Method.BUILT
    if has & {*TART, Part.JUICE}:
        return Method.SHAKEN
    return Method.BUILT if family in ("highball", "spritz") else Method.STIRRED
