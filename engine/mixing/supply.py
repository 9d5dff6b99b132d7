"""The ways to come by an ingredient: have it, prepare it, or swap something in. No shelf is involved yet."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.likeness import is_garnish
from engine.drinks.preparations import Preparation, load_preparations
from engine.drinks.recipe import Pour, Recipe
from engine.files import read_table, split_cell

Needs = tuple[str, ...]
"""The ingredients that one drink cannot do without."""

Swaps = Mapping[str, Sequence[str]]
"""What may stand in for each ingredient, best first."""


class Route(Struct, frozen=True):
    needs: tuple[str, ...]  # a bottle for each, as `counts_as` names them
    made: str = ""  # what is prepared from them. Without it, the one bottle is poured as it is
    steps: tuple[str, ...] = ()
    is_swap: bool = False


def counts_as(ingredient: Ingredient) -> tuple[str, ...]:
    """The needs that a bottle meets: "only" its own name, then each kind that it belongs to."""
    return _only(ingredient.name), *load_tree().lineage(ingredient)


def is_needed(pour: Pour) -> bool:
    """Garnishes, optional parts and ice never stand in the way of a drink."""
    return not (pour.optional or is_garnish(pour) or pour.ingredient.role is Role.ICE)


def needs_of(recipe: Recipe) -> Needs:
    return tuple(dict.fromkeys(pour.ingredient.name for pour in recipe.pours if is_needed(pour)))


def routes_to(name: str, standing: Swaps) -> tuple[Route, ...]:
    """Best first: the thing itself, made at home, a person's own swaps, then the usual ones."""
    kinds = _lineage(name) if standing else ()
    return _routes(name, tuple(stand_in for kind in kinds for stand_in in standing.get(kind, ())))


@cache
def usual_swaps() -> Swaps:
    return {row["wanted"]: split_cell(row["stand_ins"]) for row in read_table("swaps")}


@cache
def _preparations() -> dict[str, list[Preparation]]:
    by_product: dict[str, list[Preparation]] = {}
    for preparation in load_preparations():
        by_product.setdefault(preparation.makes, []).append(preparation)
    return by_product


def direct_routes(name: str) -> tuple[Route, ...]:
    """The routes that end in the ingredient itself."""
    return Route((name,)), *(_prepared_routes(name) if name in _preparations() else ())


@cache
def _prepared_routes(name: str) -> tuple[Route, ...]:
    return tuple(
        Route(
            needs=tuple(need for part in parts for need in part.needs),
            made=name,
            steps=tuple(filter(None, (*(step for part in parts for step in part.steps), preparation.step))),
        )
        for preparation in _preparations()[name]
        for parts in product(*map(direct_routes, preparation.needs))
    )


@lru_cache(1024)  # Bounded, since people name ingredients of their own.
def _routes(name: str, allowed: tuple[str, ...]) -> tuple[Route, ...]:
    stand_ins = [route for stand_in in allowed for route in direct_routes(stand_in)]
    for stand_in in usual_swaps().get(name, ()):
        stand_ins += [Route((_only(stand_in),))] if stand_in in _lineage(name) else direct_routes(stand_in)
    return *direct_routes(name), *(replace(route, is_swap=True) for route in stand_ins)


def _lineage(name: str) -> tuple[str, ...]:
    tree = load_tree()
    return tree.lineage(tree.ingredients[name]) if name in tree.ingredients else (name,)


def _only(name: str) -> str:
    return f"only {name}"
