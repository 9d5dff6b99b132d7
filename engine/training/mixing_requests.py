"""Requests such as people make, each drawn from a real recipe, and the checks on their answers."""

from collections.abc import Sequence
from random import Random

from engine.drinks.measures import lines
from engine.drinks.recipe import Pour, Recipe
from engine.mixing.parts import playing
from engine.mixing.physics import MAX_ALCOHOL_G, finish
from engine.mixing.wish import Wish

MOST_NAMED = 3
STRENGTH_SHIFT = 3.0  # points


def draw_wish(recipe: Recipe, rng: Random) -> Wish:
    """One to three of its ingredients, and its strength give or take three points, rounded."""
    ingredients = [pour.ingredient for pour in playing(recipe.pours) or recipe.pours]
    named = rng.sample(ingredients, rng.randint(1, min(MOST_NAMED, len(ingredients))))
    strength = round(finish(recipe).abv + rng.uniform(-STRENGTH_SHIFT, STRENGTH_SHIFT))
    # Asking for gin at 0% would be a contradiction, and no test of the generator.
    least = 1.0 if any(each.abv for each in named) else 0.0
    return Wish(tuple(Pour(each, 0) for each in named), (max(float(strength), least),) * 2)


def as_shown(recipe: Recipe, wish: Wish) -> Recipe:
    return Recipe(recipe.name, tuple(line.pour for line in lines(recipe.pours, wish.unit)), recipe.method)


def broken_constraints(recipe: Recipe, wish: Wish) -> Sequence[str]:
    alcohol_g, names = finish(recipe).alcohol_g, {pour.name for pour in recipe.pours if pour.ml or pour.count}
    at_hand = wish.shelf and {
        "water",
        "hot water",
        *(e.name for e in wish.shelf),
        *(p.name for p in wish.asked),
    }
    checks = {
        "lacks what was asked for": any(pour.name not in names for pour in wish.asked),
        "holds what was excluded": bool(wish.exclusions.conflicts(recipe)),
        "holds alcohol at 0%": wish.strength == (0, 0) and alcohol_g > 0,
        "holds too much alcohol": alcohol_g > MAX_ALCOHOL_G,
        "needs what is not on the shelf": bool(at_hand and names - at_hand),
    }
    return [fault for fault, applies in checks.items() if applies]
