"""What an export's values must be, beyond their types, for every command to work on them."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from msgspec import ValidationError

from engine.drinks.drink import Kind, Rating
from engine.drinks.flavours import AXES, Flavours
from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_words import name_key
from engine.drinks.recipe import Recipe
from engine.drinks.units import measures
from engine.text import fold, printable
from engine.transfer.dates import YEARS
from engine.transfer.haul import Belongings
from engine.transfer.limits import MAX_NOTE

# Wide enough for anything that Tipple itself stores.
_LONGEST_TEXT = 8000
_MOST_POURS = 200
_MOST_ML = 100_000
_MOST_OF = {"abv": 100, "sugar": 200, "acid": 200, "fat": 100, "pour": 2000, "count": 2000, "piece": 5000}
_AXES = frozenset(AXES)


def check_rating(rating: Rating, path: str) -> None:
    drink = rating.drink
    _within(rating.score, 1, 10, f"{path}.score")
    _within(rating.rated_at.year, YEARS[0] - 1, YEARS[-1] + 1, f"{path}.rated_at")
    _require(
        len(rating.note) <= MAX_NOTE and printable(rating.note) == rating.note, "plain text", f"{path}.note"
    )
    _require(bool(rating.source and drink.name.strip()), "a source and a drink's name", path)
    _texts(
        (rating.source, drink.name, drink.style, drink.group, drink.maker, drink.country, drink.region), path
    )
    if drink.abv is not None:
        _within(drink.abv, 0, 100, f"{path}.drink.abv")
    if drink.crowd is not None:
        _within(drink.crowd, 1, 10, f"{path}.drink.crowd")
    _flavours(drink.flavours, f"{path}.drink")
    if drink.recipe:
        _require(drink.kind is Kind.COCKTAIL, "a recipe only in a cocktail", f"{path}.drink")
        _recipe(drink.recipe, f"{path}.drink.recipe")


def check_belongings(kept: Belongings) -> None:
    if kept.settings.standard_drink_g is not None:
        _within(kept.settings.standard_drink_g, 8, 20, "$.settings.standard_drink_g")
    _names(kept.avoid, "$.avoid")
    _names([*kept.quiz, *kept.quiz.values()], "$.quiz")
    _names([*kept.swaps, *(name for names in kept.swaps.values() for name in names)], "$.swaps")
    for place, bottle in enumerate(kept.shelf):
        _texts([bottle.label], f"$.shelf[{place}].label")
        _ingredient(bottle.ingredient, f"$.shelf[{place}].ingredient")
    for place, ingredient in enumerate(kept.ingredients):
        _ingredient(ingredient, f"$.ingredients[{place}]")
    try:
        TopologicalSorter({own.name: [own.parent, *own.contains] for own in kept.ingredients}).prepare()
    except CycleError:
        _require(False, "no ingredient to be made of itself", "$.ingredients")
    for place, recipe in enumerate(kept.recipes):
        _names([recipe.name], f"$.recipes[{place}].name")
        _recipe(recipe, f"$.recipes[{place}]")


def _recipe(recipe: Recipe, path: str) -> None:
    _texts((recipe.name, recipe.glass, recipe.garnish, recipe.family), path)
    _require(len(recipe.pours) <= _MOST_POURS, f"at most {_MOST_POURS} pours", path)
    poured = sum(pour.ml for pour in recipe.pours if pour.ingredient.role is not Role.ICE)
    _require(poured >= 0.01, "something to pour", path)
    for place, pour in enumerate(recipe.pours):
        here = f"{path}.pours[{place}]"
        _ingredient(pour.ingredient, f"{here}.ingredient")
        _texts([pour.label], f"{here}.label")
        _unit(pour.unit, here)
        for name in ("ml", "ml_max", "count"):
            amount = getattr(pour, name)
            _within(amount, 0.0001 if amount else 0, _MOST_ML, f"{here}.{name}")


def _ingredient(ingredient: Ingredient, path: str) -> None:
    _names([ingredient.name], f"{path}.name")
    _require(bool(name_key(ingredient.name)), "a name", f"{path}.name")
    _texts((ingredient.parent or "", *ingredient.allergens, *ingredient.contains), path)
    _unit(ingredient.unit, path)
    _flavours(ingredient.flavours, path)
    for name, most in _MOST_OF.items():
        _within(getattr(ingredient, name), 0, most, f"{path}.{name}")


def _flavours(flavours: Flavours, path: str) -> None:
    levels = flavours.values()
    is_sound = not flavours or (flavours.keys() <= _AXES and 0 <= min(levels) <= max(levels) <= 1)
    _require(is_sound, "Tipple's flavours, each from 0 to 1", f"{path}.flavours")


def _unit(unit: str, path: str) -> None:
    _require(not unit or unit in measures(), "a measure that Tipple knows", f"{path}.unit")


def _names(names: list[str], path: str) -> None:
    _texts(names, path)
    _require(all(map(fold, names)), "a name with a letter or a digit", path)


def _texts(texts: Iterable[str], path: str) -> None:
    for text in texts:
        is_plain = text.isprintable() or printable(text) == text
        _require(is_plain and len(text) <= _LONGEST_TEXT, "short, plain text", path)


def _within(number: float, least: float, most: float, path: str) -> None:
    if not least <= number <= most:
        _require(False, f"a number from {least:g} to {most:g}, got {number:g}", path)


def _require(condition: bool, expected: str, path: str) -> None:
    if not condition:
        raise ValidationError(f"Expected {expected} - at `{path}`")  # worded as msgspec's own are
