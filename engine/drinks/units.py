"""The measures of units.tsv, and how much of an ingredient each one is."""

from functools import cache

from msgspec import Struct

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_words import name_key
from engine.files import read_table, split_cell

WEIGHTS = ("g", "kg", "lb")
DRY_SUGAR = 160  # g per 100 ml of the volume that sugar adds as it dissolves
_SPOONED_SUGAR = 85  # g per 100 ml of loose crystals
_SPOONS = ("tsp", "tbsp", "barspoon", "cup")


class Measure(Struct, frozen=True):
    name: str
    plural: str
    ml: float
    pieces: float
    kept: bool
    garnish: bool


@cache
def measures() -> dict[str, Measure]:
    """Every measure, under its own name and under the key of each other spelling."""
    known: dict[str, Measure] = {}
    for row in read_table("units"):
        name, plural = row["unit"], row["plural"] or row["unit"]
        sizes = float(row["ml"] or 0), float(row["pieces"] or 0)
        measure = Measure(name, plural, *sizes, kept=bool(row["kept"]), garnish=bool(row["garnish"]))
        known |= {name_key(word): measure for word in (name, plural, *split_cell(row["aliases"]))}
    return known


def millilitres(count: float, unit: str, ingredient: Ingredient) -> float:
    """What so many of a unit add to the glass."""
    measure = measures()[unit]
    if measure.pieces:
        return count * measure.pieces * ingredient.piece
    if _adds_nothing(ingredient):
        return 0.0
    if unit in WEIGHTS:
        # Dissolved sugar is what makes a liquid denser than water, and alcohol makes it lighter.
        return count * measure.ml / (1 + 0.00375 * ingredient.sugar - 0.0013 * ingredient.abv)
    if ingredient.sugar == DRY_SUGAR and unit in _SPOONS:
        return count * measure.ml * _SPOONED_SUGAR / DRY_SUGAR
    return count * measure.ml


def _adds_nothing(ingredient: Ingredient) -> bool:
    """Herbs, spices and ice: a cup of mint leaves is no volume of drink."""
    dry = ingredient.role in (Role.PRODUCE, Role.SEASONING) and ingredient.unit and not ingredient.piece
    return ingredient.role is Role.ICE or bool(dry and not measures()[ingredient.unit].ml)
