"""Whether a recipe fits a wish, such as "smoky stirred", "gin lime no egg" or "0%", and how well."""

from engine.drinks.ingredient import Ingredient
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.recipe import Recipe
from engine.mixing.balance import describe, flavours_of
from engine.mixing.families import family_of
from engine.mixing.parts import part_of, playing
from engine.mixing.physics import finish
from engine.mixing.wish import Mood, Wish, load_moods

_STRENGTH_SLACK = 1.0  # points: a classic is what it is, so "12%" cannot mean exactly that
_NOTICEABLE = 0.5  # of a flavour, from 0 to 1
_NOTICEABLE_EARLY = {"smoky": 0.3}  # a float of Islay Scotch is what a Penicillin is known for
_TART_ACID = 0.6  # %


def fits(recipe: Recipe, wish: Wish) -> bool:
    """An optional part that is excluded can be left out, so it does not count against a recipe."""
    return (
        all(any(_uses(pour.ingredient, asked.ingredient) for pour in recipe.pours) for asked in wish.asked)
        and all(pour.optional for pour, _ in wish.exclusions.conflicts(recipe))
        and _is_of_strength(recipe, wish.strength)
        and all(_suits(recipe, load_moods()[name], wish) for name in wish.moods)
    )


def intensity(recipe: Recipe, wish: Wish) -> float:
    """How strongly it tastes of the flavours that are asked for, from 0 to 1. Without any, 1."""
    axes = [axis for name in wish.moods for axis in _demanded(load_moods()[name])]
    return min((flavours_of(recipe).get(axis, 0) for axis in axes), default=1)


def _uses(called_for: Ingredient, wanted: Ingredient) -> bool:
    """Blanco tequila finds tequila, raspberries their syrup, and rum spiced rum but not falernum."""
    tree = load_tree()
    if called_for.name in tree.lineage(wanted):
        return True
    is_alike = not wanted.abv or called_for.role is wanted.role or wanted.name in called_for.name
    return is_alike and wanted.name in tree.traces(called_for)


def _is_of_strength(recipe: Recipe, strength: tuple[float, float] | None) -> bool:
    if strength is None:
        return True
    low, high = strength
    abv = finish(recipe).abv
    return low - _STRENGTH_SLACK <= abv <= high + _STRENGTH_SLACK if high else abv == 0


def _demanded(mood: Mood) -> list[str]:
    return [axis for axis, level in mood.flavours.items() if level == 1]


def _sweetness(recipe: Recipe) -> str:
    """In the words of its card, which allow for the acid and bitterness that hide sugar."""
    return describe(recipe).split(", ")[-1]


def _suits(recipe: Recipe, mood: Mood, wish: Wish) -> bool:
    return (
        mood.method in (None, recipe.method)
        and (not mood.families or family_of(recipe) in mood.families)
        and (not mood.parts or any(part_of(pour.ingredient) in mood.parts for pour in playing(recipe.pours)))
        and all(
            flavours_of(recipe).get(axis, 0) >= _NOTICEABLE_EARLY.get(axis, _NOTICEABLE)
            for axis in _demanded(mood)
        )
        and all(
            flavours_of(recipe).get(axis, 0) < _NOTICEABLE for axis, n in mood.flavours.items() if n == -1
        )
        and _is_of_strength(recipe, None if wish.strength else mood.strength)
        and (mood.sugar <= 0 or _sweetness(recipe) in ("sweet", "very sweet"))
        and (mood.sugar > -1 or _sweetness(recipe) == "dry")
        and (mood.acid <= 0 or finish(recipe).acid >= _TART_ACID)
    )
