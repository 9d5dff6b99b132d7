"""The shapes that a drink may take for one brief: which parts it has, and how usual that is."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from msgspec import Struct

from engine.drinks.recipe import Method
from engine.mixing.brief import Brief
from engine.mixing.craft import Craft
from engine.mixing.families import family_for, method_for
from engine.mixing.parts import BASES, FIZZY, MILKY, TART, Part, part_of
from engine.mixing.wish import Mood

_POPULARITY = 0.8
_PER_PART = 0.3  # Three good ingredients beat five.
_PER_FORCED_PART = 3.0  # asked for, in a shape that does without it
_UNMET_MOOD = 14.0
_UNHEARD_OF = 25.0  # just what was asked for, when no known shape will take it
_OTHER_METHOD = 5.0
_MOST_PARTS = 5
_HEATED = frozenset({Part.WINE, Part.BEER, Part.JUICE, Part.TEA, Part.COFFEE, Part.WATER})


class Style(Struct, frozen=True):
    """What follows from a shape."""

    parts: frozenset[Part]
    family: str
    method: Method
    merit: float  # log odds


def bits_of(parts: Iterable[Part]) -> int:
    return sum({1 << part for part in parts if part is not Part.NOTHING})


@cache
def style_of(shape: int, hot: bool, sober: bool) -> Style:
    parts = frozenset(Part(bit) for bit in range(shape.bit_length()) if shape >> bit & 1)
    family = family_for(parts, hot=hot, sober=sober)
    method = method_for(parts, family)
    return Style(parts, family, method, _merit(parts, family, method))


def _merit(parts: frozenset[Part], family: str, method: Method) -> float:
    """What a bartender knows and a count of recipes does not: published drinks are not all good ones."""
    is_tart, is_long = bool(parts & TART), bool(parts & FIZZY)
    is_fruity, is_milky = bool(parts & {Part.JUICE, Part.FRUIT}), bool(parts & MILKY)
    sugars = len(parts & {Part.SYRUP, Part.LIQUEUR, Part.CORDIAL, Part.SWEET_VERMOUTH, Part.SOFT_DRINK})
    is_sweetened = sugars or parts & {Part.AMARO, Part.COCONUT, Part.CREAM_LIQUEUR}
    rules = (
        # Fruit is flabby without citrus, and cloying if sugar comes on top.
        (is_fruity and not is_tart and family not in ("creamy", "spritz", "savoury"), -3.0 - 0.5 * sugars),
        (is_tart and not is_sweetened and family != "savoury", -1.5),
        (not is_tart and Part.SYRUP in parts and (sugars > 1 or Part.DRY_VERMOUTH in parts), -2.5),
        (Part.SOFT_DRINK in parts and sugars > 1, -1.0),
        # Bitters tie a stirred drink together, unless an amaro already does.
        (method is Method.STIRRED and Part.BITTERS in parts and Part.AMARO not in parts, 1.2),
        (family in ("duo", "old fashioned") and Part.BITTERS not in parts, -1.0),
        (family == "old fashioned" and Part.SYRUP not in parts, -2.5),
        (family == "spritz" and Part.SYRUP in parts and not parts & {*TART, Part.BITTERS}, -1.5),
        (is_milky and is_fruity, -3.0),
        (is_milky and is_long, -5.0),
        (Part.FOAM in parts and not is_tart and family not in ("creamy", "coffee"), -3.0),
        (Part.EGG in parts and (is_tart or is_long), -3.0),
        (family == "spritz" and not is_long, -2.0),
        (family == "hot" and Part.WATER in parts and not parts & {*TART, Part.CREAM}, -2.0),
        (family == "hot" and len(parts & _HEATED) > 1, -7.0),
        (family == "hot" and {Part.COFFEE, Part.CREAM} <= parts and bool(parts & BASES), 2.5),
        (len(parts) == 2, -0.5),
    )
    return sum(weight for applies, weight in rules if applies)


def shapes_for(brief: Brief, craft: Craft, fits: dict[str, float]) -> dict[int, tuple[float, Style]]:
    """Each shape that has the parts asked for, with its weight. `fits` is how they suit each family."""
    asked = [part_of(pour.ingredient) for pour in brief.asked]
    needed = bits_of(asked)
    learned, hot, sober = craft.shapes.T
    is_brewed = any(part in (Part.COFFEE, Part.TEA) for part in asked)
    suits = (hot == (brief.method is Method.HOT)) | (is_brewed and brief.method is None)
    if needed & bits_of(_HEATED):
        # Cider or tea takes the place of a toddy's hot water.
        is_toddy = (hot == 1) & (learned & bits_of([Part.WATER]) > 0)
        learned = np.where(is_toddy, learned & ~bits_of([Part.WATER]) | needed & bits_of(_HEATED), learned)
    size = np.bitwise_count(learned | needed)
    # Alcohol-free gin goes wherever gin does.
    has_stand_in = brief.sober and any(part <= Part.LIQUEUR for part in asked)
    suits &= ((sober == brief.sober) | has_stand_in) & (size <= max(_MOST_PARTS, needed.bit_count() + 2))
    forced = np.bitwise_count(needed & ~learned)
    weights = _POPULARITY * np.log(craft.shape_uses) - _PER_FORCED_PART * forced - _PER_PART * size
    found: dict[int, tuple[float, Style]] = {}
    rows = zip((learned | needed)[suits].tolist(), hot[suits].tolist(), weights[suits].tolist(), strict=True)
    for shape, is_hot, weight in rows:
        style = style_of(shape, bool(is_hot), brief.sober)
        weight += style.merit
        weight -= _UNMET_MOOD * sum(not has_mood(style, mood, brief.sober) for mood in brief.moods)
        weight -= _OTHER_METHOD * _strain(style, brief.method)
        rival = found.get(shape)
        if rival is None or weight + fits[style.family] > rival[0] + fits[rival[1].family]:
            found[shape] = weight, style
    for shape, (weight, style) in list(found.items()) if brief.accents else ():
        found.setdefault(shape | 1 << Part.ACCENT, (weight - _PER_FORCED_PART, style))
    if brief.wish.shelf is not None and Part.SPIRIT not in asked:
        # Rum has no shape of its own with just soda, but on a small shelf it goes where any spirit does.
        for shape, (weight, style) in list(found.items()):
            with_rum = shape & ~(1 << Part.SPIRIT) | 1 << Part.RUM
            if Part.SPIRIT in style.parts and style.family == "highball" and with_rum not in found:
                found[with_rum] = weight - _PER_FORCED_PART, style_of(with_rum, False, brief.sober)
    if len(asked) > 2 and needed not in found:
        found[needed] = -_UNHEARD_OF, style_of(needed, brief.method is Method.HOT, brief.sober)
    return found


def has_mood(style: Style, mood: Mood, sober: bool) -> bool:
    # Without alcohol there are no families to choose among.
    in_family = not mood.families or sober or style.family in mood.families
    return in_family and (not mood.parts or not style.parts.isdisjoint(mood.parts))


def _strain(style: Style, method: Method | None) -> float:
    """How much it goes against the grain to make this shape by the method asked for."""
    if method in (None, style.method):
        return 0
    if method is Method.BLENDED:
        return 2 * (style.method is not Method.SHAKEN or not style.parts.isdisjoint({*FIZZY, Part.FOAM}))
    if style.parts & {Part.EGG, Part.FOAM}:
        return 4
    return 0.3 if method is Method.BUILT and style.method is Method.STIRRED else 1.5
