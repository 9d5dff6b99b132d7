"""Amounts as a person can pour them, in the unit that they chose."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_words import name_key
from engine.drinks.recipe import Pour
from engine.drinks.units import WEIGHTS, measures, millilitres
from engine.errors import Refusal

OUNCE = 30.0  # ml, the bar's round figure
_MOST_PARTS = 24
_MOST_COUNTED = 16  # Past this many dashes or spoons, a jug is quicker.
_FRACTIONS = (0, 1 / 8, 1 / 4, 1 / 3, 3 / 8, 1 / 2, 5 / 8, 2 / 3, 3 / 4, 7 / 8, 1)


class Unit(StrEnum):
    ML = "ml"
    CL = "cl"
    OZ = "oz"
    PARTS = "parts"


class Line(Struct, frozen=True):
    """A pour as it is shown. Its `ml` is exactly what `amount` tells you to pour."""

    pour: Pour
    amount: str  # "3/4 oz", "2 dashes", "1/2", or "" where no amount was given
    name: str

    @property
    def text(self) -> str:
        return f"{self.amount} {self.name}{' (optional)' * self.pour.optional}".strip()


def parse_unit(text: str) -> Unit:
    key = name_key(text)
    name = measures()[key].name if key in measures() else key
    unit = {"part": Unit.PARTS, "ratio": Unit.PARTS, "metric": Unit.ML, "imperial": Unit.OZ}.get(name, name)
    if unit not in list(Unit):
        raise Refusal("Choose ml, cl, oz or parts.", {unit: f"/units {unit}" for unit in Unit})
    return Unit(unit)


def counted_pour(ingredient: Ingredient, count: float, unit: str) -> Pour:
    """So many dashes, leaves, grams or pieces."""
    return Pour(ingredient, round(millilitres(count, unit, ingredient), 4), count=count, unit=unit)


def usual_pour(ingredient: Ingredient) -> Pour:
    """45 ml of gin, 2 dashes of bitters, 8 leaves of mint."""
    if ingredient.unit:
        return counted_pour(ingredient, ingredient.count, ingredient.unit)
    return Pour(ingredient, ingredient.pour)


def scaled(pour: Pour, factor: float) -> Pour:
    return replace(pour, ml=pour.ml * factor, ml_max=pour.ml_max * factor, count=pour.count * factor)


@cache
def pourable_steps(unit: Unit) -> tuple[float, ...]:
    """The amounts, in ml and ascending, that a jigger marked in that unit measures for one drink."""
    if unit is Unit.ML:
        return (*_every(2.5, 2.5, 25), *_every(5, 30, 100), *_every(10, 110, 250))
    if unit is Unit.CL:
        return (2.5, 5, 7.5, *_every(5, 10, 100), *_every(10, 110, 250))
    if unit is Unit.OZ:
        return (2.5, 5, 7.5, 10, 15, 20, *_every(7.5, 22.5, 90), *_every(15, 105, 240))
    return (*_every(7.5, 7.5, 90), *_every(15, 105, 180))


def _every(step: float, first: float, last: float) -> list[float]:
    return [first + step * index for index in range(round((last - first) / step) + 1)]


def lines(pours: Sequence[Pour], unit: Unit) -> list[Line]:
    """A recipe's pours as they are shown. Compute every figure from the pours that come back."""
    part = part_size(pours) if unit is Unit.PARTS else OUNCE
    return [display(pour, unit, part) for pour in pours]


def part_size(pours: Iterable[Pour]) -> float:
    """The ml in one part: the most that keeps every amount a small whole number."""
    amounts = [ml for pour in pours if not pour.unit for ml in (pour.ml, pour.ml_max) if ml]
    if not amounts:
        return OUNCE
    common = math.gcd(*(round(ml * 100) for ml in amounts)) / 100
    return max(common, max(amounts) / _MOST_PARTS)


def display(pour: Pour, unit: Unit, part: float = OUNCE) -> Line:
    if pour.unit and not _is_too_many(pour):
        return _counted(pour)
    if not pour.ml:
        return Line(pour, "", pour.name)
    number, symbol, ml = _measure(pour.ml, unit, part)
    amount, ml_max = f"{number} {symbol}", 0.0
    if pour.ml_max:
        most, symbol_max, ml_max = _measure(pour.ml_max, unit, part)
        is_same = name_key(symbol) == name_key(symbol_max)
        amount = f"{number}-{most} {symbol_max}" if is_same else f"{amount} to {most} {symbol_max}"
    return Line(replace(pour, ml=ml, ml_max=ml_max, count=0.0, unit=""), amount, pour.name)


def volume(ml: float, unit: Unit) -> str:
    """An amount that stands alone, such as a glassful or the water for a batch."""
    number, symbol, _ = _measure(ml, Unit.ML if unit is Unit.PARTS else unit, OUNCE)
    return f"{number} {symbol}"


def _is_too_many(pour: Pour) -> bool:
    is_liquid = pour.ingredient.role is not Role.PRODUCE and pour.unit not in (*WEIGHTS, "scoop")
    by_volume = math.isclose(pour.ml, pour.count * measures()[pour.unit].ml)
    return is_liquid and by_volume and pour.count > _MOST_COUNTED and pour.ml >= 10


def _counted(pour: Pour) -> Line:
    measure = measures()[pour.unit]
    if not pour.count:
        return Line(pour, "", pour.name)
    is_metric = pour.unit in (*WEIGHTS, "ml", "cl", "dl")
    counts = [pour.count, *([pour.count * pour.ml_max / pour.ml] if pour.ml_max and pour.ml else [])]
    counts = [max(round(count, 2), 0.01) if is_metric else _nearest_fraction(count) for count in counts]
    number = "-".join(f"{count:g}" if is_metric else _fraction(count) for count in counts)
    each = pour.ml / pour.count
    shown = replace(pour, count=counts[0], ml=each * counts[0], ml_max=each * sum(counts[1:]))
    if pour.unit == "piece":
        return Line(shown, number, _inflected(pour.name, counts[-1]))
    return Line(shown, f"{number} {measure.plural if counts[-1] > 1 else measure.name}", pour.name)


def _inflected(name: str, count: float) -> str:
    """The name of what is counted in pieces: 1/2 lime, 4 limes, 1 strawberry."""
    first, space, last = name.rpartition(" ")
    if not last.isalpha() or not last.isascii() or not last.islower():
        return name
    word = "leaf" if last == "leaves" else last
    word = name_key(word) if word.endswith("s") else word
    if count > 1 and word not in ("fruit", "anise", "sugar"):
        if word.endswith("y"):
            word = word[:-1] + "ies"
        else:
            word = "leaves" if word == "leaf" else word + ("es" if word.endswith(("ch", "to", "go")) else "s")
    return first + space + word


def _measure(ml: float, unit: Unit, part: float) -> tuple[str, str, float]:
    """The number and the symbol nearest to an amount, and the ml that they stand for."""
    if unit is Unit.PARTS:
        parts = _nearest_fraction(ml / part)
        return _fraction(parts), "parts" if parts > 1 else "part", parts * part
    if unit is Unit.OZ:
        return _ounces(ml)
    if ml >= 2000:
        litres = round(ml / 1000, 2)
        return f"{litres:g}", "litres", litres * 1000
    step = 0.05 if ml < 1 else 0.25 if ml < 15 else 0.5 if ml < 100 else 1
    ml = round(max(round(ml / step), 1) * step, 2)
    return f"{ml / measures()[unit].ml:g}", unit.value, ml


def _ounces(ml: float) -> tuple[str, str, float]:
    """Below a quarter ounce, an ounce jigger gives way to spoons, dashes and drops."""
    choices = [(_nearest_fraction(ml / OUNCE), "oz")]
    if ml < OUNCE / 4:
        choices += [(count, "tsp") for count in (1 / 4, 1 / 2, 1)]
        choices += [(1, "dash"), (2, "dash"), *((count, "drop") for count in range(1, 11))]
    count, name = min(choices, key=lambda choice: abs(choice[0] * measures()[choice[1]].ml - ml))
    measure = measures()[name]
    return _fraction(count), measure.plural if count > 1 else name, round(count * measure.ml, 4)


def _nearest_fraction(number: float) -> float:
    if number >= 5:
        step = 1 / 4 if number < 32 else 1 / 2
        return round(number / step) * step
    whole = math.floor(number)
    return min((whole + part for part in _FRACTIONS if whole + part), key=lambda near: abs(near - number))


def _fraction(number: float) -> str:
    whole, rest = divmod(Fraction(number).limit_denominator(8), 1)
    return " ".join(str(piece) for piece in (whole, rest) if piece)
