"""The factors of the constraint problem: what real recipes, the brief and the person's taste each want."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.drinks.flavours import AXES, Flavours
from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.pantry import Pantry
from engine.drinks.recipe import Pour, Recipe
from engine.files import read_table
from engine.mixing.brief import Brief
from engine.mixing.craft import Craft, Ints
from engine.mixing.csp import FORBIDDEN, Problem
from engine.mixing.families import FAMILIES, family_of
from engine.mixing.parts import BASES, FIZZY, MILKY, TART, Part, curdles, part_of, playing
from engine.mixing.physics import Floats, contents
from engine.mixing.preferences import Preferences
from engine.mixing.shapes import Style, bits_of, shapes_for

ALCOHOL_SLOTS = 3
MIXER_SLOTS = 4

# Weights are log odds.
_USUAL_CHOICE = 0.55  # Below 1, so that what goes with the rest can beat what is merely common.
_FAME = 0.35
_AFFINITY = 0.75
_WRONG_HEAT = 8.0
_LONGEST_DRINK = 7.0  # %
_PER_RATING_POINT = 4.0
_WELCOME_FLAVOUR = 4.0
_REPEATED = 2.5
_REPEATED_SHAPE = 1.5

_NOTHING = Ingredient("", Role.ICE)
_AXES = {axis: column for column, axis in enumerate(AXES)}
_HOT = FAMILIES.index("hot")


class Mixing(Struct, frozen=True):
    """A problem, with what its numbers stand for."""

    problem: Problem
    pours: list[Pour]  # by ingredient index: nothing, those asked for, those at hand, those to buy
    styles: dict[int, Style]  # by shape
    slots_if_buying: list[Ints]

    def poured(self, drink: Ints) -> list[Pour]:
        return [self.pours[index] for index in drink.tolist() if index]

    def style(self, drink: Ints) -> Style:
        return self.styles[int(np.bitwise_or.reduce(self.problem.bits[drink]))]


def pose(
    brief: Brief, preferences: Preferences, pantry: Pantry, craft: Craft, unlike: Sequence[Recipe] = ()
) -> Mixing:
    pours = [Pour(_NOTHING, 0), *brief.asked, *(Pour(each, 0) for each in (*brief.at_hand, *brief.to_buy))]
    ingredients = [pour.ingredient for pour in pours]
    rows = np.array([craft.row(ingredient) for ingredient in ingredients])
    asked = slice(1, 1 + len(brief.asked))
    parts = np.array(_parts(ingredients, brief))
    lineages = [pantry.lineage(ingredient) for ingredient in ingredients]
    flavours = {axis: level for mood in brief.moods for axis, level in mood.flavours.items()}

    weights = _usual_choices(craft, rows, ingredients, asked)
    fits = dict(zip(FAMILIES, weights[:, asked].sum(axis=1).tolist(), strict=True))
    tastes = _tastes(ingredients, parts)
    liked, liked_pairs = _liking(preferences, lineages, tastes)
    welcome = {axis: level for axis, level in flavours.items() if level < 1}
    weights += _PER_RATING_POINT * liked
    if unlike:
        weights -= _REPEATED * _repeats(unlike, lineages, parts, pantry)
    weights += _WELCOME_FLAVOUR * tastes @ _by_axis(welcome)
    weights[:, 0] = 0

    shapes = dict(sorted(shapes_for(brief, craft, fits).items()))
    styles = {shape: style for shape, (_, style) in shapes.items()}
    demanded = tastes[:, [_AXES[axis] for axis in flavours if axis not in welcome]]
    hallmarks = [
        [any(kind in mood.hallmarks for kind in lineage) / len(mood.hallmarks[:3]) for lineage in lineages]
        for mood in brief.moods
        if mood.hallmarks
    ]
    low, high, stiffness = _potentials(brief, craft)
    problem = Problem(
        slots=_slots(brief, parts, 1 + len(brief.asked) + len(brief.at_hand)),
        bits=np.where(parts, 1 << parts, 0),
        pairs=_pairs(craft, rows, ingredients, parts, asked, _PER_RATING_POINT * liked_pairs),
        shapes=np.array(list(shapes), dtype=np.int64),
        shape_weights=[weight for weight, _ in shapes.values()] + _appeal(styles, preferences, unlike),
        shape_families=np.array([FAMILIES.index(style.family) for style in styles.values()], dtype=np.int64),
        weights=weights,
        brings=_brings(craft, rows, pours, np.column_stack([demanded, *hallmarks])),
        low=low,
        high=high,
        stiffness=stiffness,
    )
    return Mixing(problem, pours, styles, _slots(brief, parts, len(pours)))


def _appeal(styles: dict[int, Style], preferences: Preferences, unlike: Sequence[Recipe]) -> Floats:
    """For each shape: the person's taste for its family, less for what has just been served."""
    by_family = {family: _PER_RATING_POINT * preferences.families.get(family, 0.0) for family in FAMILIES}
    served = []
    for age, recipe in enumerate(reversed(unlike)):
        by_family[family_of(recipe)] -= _REPEATED_SHAPE / (1 + age)
        served.append(bits_of(part_of(pour.ingredient) for pour in playing(recipe.pours)))
    return np.array(
        [by_family[s.family] - _REPEATED_SHAPE * served.count(shape) for shape, s in styles.items()]
    )


def _parts(ingredients: list[Ingredient], brief: Brief) -> list[Part]:
    parts = [part_of(ingredient) for ingredient in ingredients]
    for axis in brief.accents:
        for index in range(1 + len(brief.asked), len(parts)):
            if parts[index] in BASES and ingredients[index].flavours.get(axis) == 1:
                parts[index] = Part.ACCENT
    return parts


def _slots(brief: Brief, parts: Ints, available: int) -> list[Ints]:
    """One slot for each ingredient asked for, then the alcohol slots and the mixer slots that are left."""
    first_free = 1 + len(brief.asked)
    is_alcohol = (parts <= Part.WINE) | (parts == Part.SPARKLING_WINE) | (parts == Part.BEER)
    slots = [np.array([index]) for index in range(1, first_free)]
    for kind, count, least in ((is_alcohol, ALCOHOL_SLOTS, 1), (~is_alcohol, MIXER_SLOTS, 2)):
        values = np.array([0, *(first_free + np.flatnonzero(kind[first_free:available]))])
        slots += [values] * max(count - int(kind[1:first_free].sum()), least)
    return slots


def _usual_choices(craft: Craft, rows: Ints, ingredients: list[Ingredient], asked: slice) -> Floats:
    """Recipes say "bourbon" far more than "whiskey", so an unasked kind counts only its own mentions."""
    named = np.log((craft.uses[rows] + 1) / (craft.uses_of_kind[rows] + 1))
    named *= [each.role is not Role.SWEETENER for each in ingredients]  # A 2:1 syrup is the same choice.
    fame = np.log((craft.fame[rows] + 1) / (craft.fame.max() + 1))
    weights = _USUAL_CHOICE * (craft.fit[:, rows] + named) + _FAME * fame
    weights -= [
        _reluctance().get(each.name, 0) + _reluctance().get(each.parent or "", 0) for each in ingredients
    ]
    weights[_HOT, [each.role is Role.PRODUCE and each.sugar > 0 for each in ingredients]] -= _WRONG_HEAT
    weights[:, asked] = craft.fit[:, rows[asked]]
    weights[_HOT, [each.name == "water" for each in ingredients]] -= _WRONG_HEAT
    weights[:_HOT, [each.name.startswith("hot ") and not each.unit for each in ingredients]] -= _WRONG_HEAT
    return weights


@cache
def _reluctance() -> dict[str, float]:
    return {row["name"]: float(row["reluctance"]) for row in read_table("last_resorts")}


@cache
def _rivals() -> NDArray[np.bool_]:
    """(part, part): whether the two would do the same job."""
    rivals = np.eye(len(Part), dtype=bool)
    for group in (
        {Part.RUM, Part.SPIRIT},
        TART,
        {Part.FOAM, Part.EGG},
        FIZZY - {Part.SODA},
        {Part.SODA, Part.SOFT_DRINK},
    ):
        rivals[np.ix_(list(group), list(group))] = True
    return rivals


def _pairs(
    craft: Craft, rows: Ints, ingredients: list[Ingredient], parts: Ints, asked: slice, liked: Floats
) -> Floats:
    pairs = _AFFINITY * craft.affinity.take(rows, 0).take(rows, 1).astype(float) + liked
    clash = np.outer(np.isin(parts, list(MILKY)), [each.acid > 0 and curdles(each) for each in ingredients])
    clash |= clash.T | _rivals().take(parts, 0).take(parts, 1)
    clash[asked, asked] = False
    pairs[clash] = FORBIDDEN
    pairs[0] = pairs[:, 0] = 0
    return pairs


def _tastes(ingredients: list[Ingredient], parts: Ints) -> Floats:
    """(ingredient, axis), where 1 is enough to taste of it. Hints count for little, and so do dashes."""
    levels = np.zeros((len(ingredients), len(AXES)))
    for row, ingredient in zip(levels, ingredients, strict=True):
        for axis, level in ingredient.flavours.items():
            row[_AXES[axis]] = level
    dashed = (parts == Part.BITTERS) | (parts == Part.SEASONING) | (parts == Part.RINSE)
    return levels**2.5 * np.where(dashed, 0.4, 1)[:, None]


def _by_axis(flavours: Flavours) -> list[float]:
    return [flavours.get(axis, 0.0) for axis in AXES]


def _liking(
    preferences: Preferences, lineages: list[tuple[str, ...]], tastes: Floats
) -> tuple[Floats, Floats]:
    """In rating points, for each ingredient and each pair."""
    kinds: dict[str, int] = {}
    cells = [(row, kinds.setdefault(kind, len(kinds))) for row, each in enumerate(lineages) for kind in each]
    is_a = np.zeros((len(lineages), len(kinds)), dtype=np.float32)
    is_a[tuple(np.transpose(cells))] = 1
    own = is_a @ [preferences.ingredients.get(kind, 0.0) for kind in kinds]
    # A drink has a flavour in full from about two ingredients.
    own += tastes @ _by_axis(preferences.flavours) / 2
    by_kinds = np.zeros((len(kinds), len(kinds)), dtype=np.float32)
    for (first, second), weight in preferences.pairs.items():
        if first in kinds and second in kinds:
            by_kinds[kinds[first], kinds[second]] = weight
    used = by_kinds.any(axis=1)
    paired = is_a[:, used] @ (by_kinds[used] @ is_a.T)
    return own, paired + paired.T


def _repeats(
    unlike: Sequence[Recipe], lineages: list[tuple[str, ...]], parts: Ints, pantry: Pantry
) -> Floats:
    """How much each ingredient has just been served. Citrus, syrup and soda may return; character may not."""
    served: dict[str, float] = {}
    for age, recipe in enumerate(reversed(unlike)):
        for pour in recipe.pours:
            for kind in pantry.lineage(pour.ingredient)[:2]:
                if kind not in pantry.tree.groups:
                    served[kind] = served.get(kind, 0.0) + 0.85**age
    repeats = np.array([max(served.get(kind, 0.0) for kind in lineage) for lineage in lineages])
    is_plain = np.isin(parts, [Part.SOUR, Part.SODA, Part.WATER]) | [
        each[0] == "simple syrup" for each in lineages
    ]
    return repeats * np.where(is_plain, 0.1, 1)


def _brings(craft: Craft, rows: Ints, pours: list[Pour], flavours: Floats) -> Floats:
    content = contents(pours)
    usual = np.where(rows, craft.pours[:, rows], [pour.ingredient.pour for pour in pours])
    melt = np.array([norms.melt for norms in craft.norms.values()])
    brings = np.empty((*usual.shape, 4 + flavours.shape[1]))
    brings[:, :, :4] = usual[:, :, None] * content[:, :4]
    brings[:, :, 0] += usual * melt[:, None] * content[:, 4] + 1e-6
    brings[:, :, 4:] = flavours
    return brings


def _potentials(brief: Brief, craft: Craft) -> tuple[Floats, Floats, Floats]:
    """The strength potential and the balance factors, as Problem holds them."""
    sweeter = sum(mood.sugar for mood in brief.moods)
    weakest, strongest = brief.strength or (0.0, 100.0)
    if any(part_of(pour.ingredient) in BASES for pour in brief.asked):
        # Below this, the answer is less spirit in a good long drink, not whatever has most bulk.
        strongest = max(strongest, _LONGEST_DRINK)
    table = []
    for norms in craft.norms.values():
        give = min(max(norms.abv_spread * 0.45, 0.06), 0.2) * max(min(norms.abv, strongest), 4)
        sugar = norms.sugar + sweeter * norms.sugar_spread
        low = weakest / 100, sugar - norms.sugar_spread / 2, norms.acid - norms.acid_spread
        high = strongest / 100, sugar + norms.sugar_spread / 2, norms.acid + norms.acid_spread
        table.append((low, high, (give / 100, norms.sugar_spread, 1.5 * norms.acid_spread)))
    lows, highs, spreads = np.array(table).transpose(1, 0, 2)
    return lows, highs, 1 / spreads**2
