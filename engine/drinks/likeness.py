"""How alike two recipes would seem to a bartender."""

from functools import cache

from msgspec import Struct

from engine.drinks.ingredient import Role
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.recipe import Method, Pour, Recipe
from engine.drinks.units import measures

# Distances are in shares of the mix: 0.1 is a tenth of the drink moved from one part to another.
CLOSE = 0.36
_SAME_PROPORTIONS = 0.17
_EXTRA_PART = 0.2
_EXTRA_DASH = 0.06
_OTHER_BOTTLE = 0.09  # of the same kind: rye for bourbon, lemon for lime
_OTHER_METHOD = 0.04

_DASHED = (Role.BITTERS, Role.SEASONING)
_PLAIN_SUGARS = ("sugar", "simple syrup", "rich simple syrup", "demerara syrup", "rich demerara syrup")


class Part(Struct, frozen=True, gc=False):
    lineage: tuple[str, ...]
    ml: float
    is_dash: bool


class Shape(Struct, frozen=True, gc=False):
    """A recipe by its broad kinds: whiskey, sour and sugar."""

    parts: dict[str, Part]
    optional: set[str]
    ml: float
    base: str  # the kind that brings the most alcohol
    method: Method


def is_garnish(pour: Pour) -> bool:
    return bool(pour.unit) and measures()[pour.unit].garnish


def shape_of(recipe: Recipe) -> Shape:
    parts: dict[str, Part] = {}
    optional = set()
    base, most_alcohol, total = "", 0.0, 1e-9
    for pour in recipe.pours:
        if pour.ingredient.role is Role.ICE or is_garnish(pour):
            continue
        kind, lineage = _kind_of(pour)
        if pour.optional:
            optional.add(kind)
            continue
        ml = pour.ml + (parts[kind].ml if kind in parts else 0)
        parts[kind] = Part(lineage, ml, pour.ingredient.role in _DASHED)
        total += pour.ml
        # Any spirit outranks any liqueur, so a Last Word is a gin drink.
        alcohol = ml * pour.ingredient.abv * (10 if pour.ingredient.role is Role.SPIRIT else 1)
        if alcohol > most_alcohol:
            base, most_alcohol = kind, alcohol
    return Shape(parts, optional, total, base, recipe.method)


def distance(shape: Shape, classic: Shape) -> float:
    shared = shape.parts.keys() & classic.parts.keys()
    if len(shared) < 2:
        return 1.0
    either = classic.parts | shape.parts
    extras = (either[kind] for kind in either.keys() - shared - classic.optional)
    return (
        _moved(shape, classic)
        + sum(_EXTRA_DASH if part.is_dash else _EXTRA_PART for part in extras)
        + _OTHER_BOTTLE * sum(not _agree(shape.parts[kind], classic.parts[kind]) for kind in shared)
        + _OTHER_METHOD * (shape.method is not classic.method)
    )


def is_same_drink(shape: Shape, classic: Shape) -> bool:
    return (
        shape.parts.keys() - classic.optional == classic.parts.keys()
        and all(_agree(shape.parts[kind], part) for kind, part in classic.parts.items())
        and _moved(shape, classic) <= _SAME_PROPORTIONS
    )


def _moved(shape: Shape, classic: Shape) -> float:
    """The share of the mix that would have to change, leaving aside what the classic makes optional."""
    ml = shape.ml - sum(part.ml for kind, part in shape.parts.items() if kind in classic.optional) + 1e-9
    shared = shape.parts.keys() & classic.parts.keys()
    return 1 - sum(min(shape.parts[kind].ml / ml, classic.parts[kind].ml / classic.ml) for kind in shared)


def _agree(one: Part, other: Part) -> bool:
    return one.lineage[0] in other.lineage or other.lineage[0] in one.lineage


def _kind_of(pour: Pour) -> tuple[str, tuple[str, ...]]:
    ingredient = pour.ingredient
    # A person's own bottle is judged as the kind that it belongs to.
    return _kind_named(ingredient.name) or _kind_named(ingredient.parent or "") or (pour.name, (pour.name,))


@cache
def _kind_named(name: str) -> tuple[str, tuple[str, ...]] | None:
    """The broad kind of a known ingredient, and its lineage within that kind."""
    tree = load_tree()
    if name not in tree.ingredients:
        return None
    ingredient = tree.ingredients[tree.means.get(name, name)]
    lineage = tuple(kind for kind in tree.lineage(ingredient) if kind not in tree.groups)
    if not lineage:  # a heading, such as "liqueur"
        return None
    if lineage[-1] in _PLAIN_SUGARS:
        return "sugar", ("sugar",)
    if ingredient.role is Role.SOUR:
        return "sour", lineage
    if ingredient.parent == "orange liqueur" or "orange curaçao" in lineage:
        return "orange liqueur", lineage
    if lineage[-1] == "sparkling wine":
        return "sparkling wine", ("sparkling wine",)
    return lineage[-1], lineage
