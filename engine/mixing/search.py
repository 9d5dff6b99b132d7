"""The classics that fit a wish: "mezcal", "smoky stirred", "gin lime no egg", "0%"."""

from engine.drinks.classics import Classic, load_book
from engine.drinks.ingredient import Ingredient
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.recipe import Recipe
from engine.mixing.balance import flavours_of
from engine.mixing.families import family_of
from engine.mixing.physics import finish
from engine.mixing.wish import Mood, Wish, load_moods

_STRENGTH_SLACK = 1.0  # points: a classic is what it is, so "12%" cannot mean exactly that
_NOTICEABLE = 0.45  # of a flavour, from 0 to 1
_DRY_SUGAR, _SWEET_SUGAR = 5.0, 10.0  # g per 100 ml


def classics_for(wish: Wish) -> list[Classic]:
    """The best known first."""
    return [classic for classic in load_book() if fits(classic.recipe, wish)]


def fits(recipe: Recipe, wish: Wish) -> bool:
    return (
        all(_holds(recipe, pour.ingredient) for pour in wish.asked)
        and all(pour.optional for pour, _ in wish.exclusions.conflicts(recipe))
        and _is_of_strength(recipe, wish.strength)
        and all(_suits(recipe, load_moods()[name], wish) for name in wish.moods)
    )


def _holds(recipe: Recipe, wanted: Ingredient) -> bool:
    """Asking for rum finds spiced rum too, and asking for raspberries finds their syrup."""
    tree = load_tree()
    return any(wanted.name in tree.traces(pour.ingredient) for pour in recipe.pours)


def _is_of_strength(recipe: Recipe, strength: tuple[float, float] | None) -> bool:
    if strength is None:
        return True
    low, high = strength
    abv = finish(recipe).abv
    return low - _STRENGTH_SLACK <= abv <= high + _STRENGTH_SLACK if high else abv == 0


def _suits(recipe: Recipe, mood: Mood, wish: Wish) -> bool:
    # Most moods allow the alcohol-free family, which says nothing of a drink's style unless it was asked for.
    families = [name for name in mood.families if name != "alcohol-free" or wish.strength == (0, 0)]
    demanded = [axis for axis, level in mood.flavours.items() if level == 1]
    return (
        mood.method in (None, recipe.method)
        and (not mood.families or family_of(recipe) in families)
        and all(flavours_of(recipe).get(axis, 0) >= _NOTICEABLE for axis in demanded)
        and _is_of_strength(recipe, None if wish.strength else mood.strength)
        and (mood.sugar < 1 or finish(recipe).sugar >= _SWEET_SUGAR)
        and (mood.sugar > -1 or finish(recipe).sugar <= _DRY_SUGAR)
    )
