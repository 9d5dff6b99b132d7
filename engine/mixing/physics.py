"""What is in the glass once the ice has done its work.

Melt water follows Dave Arnold's measurements (Liquid Intelligence, 2014).
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.drinks.ingredient import Role
from engine.drinks.recipe import Method, Pour, Recipe

Floats = NDArray[np.float64]

ETHANOL_G_PER_ML = 0.789
MAX_ALCOHOL_G = 30.0  # in one invented serving

# Melt water per ml mixed, as a polynomial in the alcohol fraction before ice: (constant, linear, square).
MELT = {
    Method.SHAKEN: (0.203, 1.742, -1.567),
    Method.STIRRED: (0.145, 1.246, -1.21),
    Method.BUILT: (0.24, 0.0, 0.0),
    Method.BLENDED: (0.8, 0.0, 0.0),  # all the ice ends up in the drink
    Method.POURED: (0.0, 0.0, 0.0),
    Method.HOT: (0.0, 0.0, 0.0),
}
# Past this the fitted curves turn down, though a stronger mix never melts less ice.
_STRONGEST_FITTED = 0.5


class Finished(Struct, frozen=True):
    """One serving, as it is drunk."""

    abv: float  # %
    volume_ml: float
    water_ml: float  # melted ice
    sugar: float  # g per 100 ml
    acid: float  # %
    alcohol_g: float
    calories: float  # kcal


def is_top(pour: Pour) -> bool:
    """Whether it goes in cold after the mixing, and so melts no ice. Bubbles always do."""
    return pour.top or pour.ingredient.role is Role.FIZZ


def contents(pours: Sequence[Pour]) -> Floats:
    """Per ml of each pour: volume, alcohol, sugar, acid, then the volume and alcohol that meet ice."""
    rows = []
    for pour in pours:
        ingredient, mixed = pour.ingredient, not is_top(pour)
        liquid = ingredient.role is not Role.ICE
        alcohol = ingredient.abv / 100
        rows.append((liquid, alcohol, ingredient.sugar, ingredient.acid, liquid and mixed, alcohol * mixed))
    return np.array(rows, dtype=float).reshape(-1, 6)


def dilute(totals: Floats, method: Method) -> tuple[Floats, Floats, Floats, Floats]:
    """Finished volume, ABV, sugar and acid, from `amounts @ contents(pours)` for any number of drinks."""
    poured, alcohol, sugar, acid, mixed, mixed_alcohol = totals.T
    constant, linear, square = MELT[method]
    fraction = np.minimum(mixed_alcohol / (mixed + 1e-9), _STRONGEST_FITTED)
    volume = poured + mixed * (constant + fraction * (linear + fraction * square))
    per_ml = 1 / (volume + 1e-9)
    return volume, 100 * alcohol * per_ml, sugar * per_ml, acid * per_ml


def finish(recipe: Recipe) -> Finished:
    totals = np.array([pour.ml for pour in recipe.pours]) @ contents(recipe.pours)
    volume, abv, sugar, acid = map(float, dilute(totals, recipe.method))
    alcohol_g = float(totals[1]) * ETHANOL_G_PER_ML
    fat_g = sum(pour.ml * pour.ingredient.fat for pour in recipe.pours) / 100
    calories = 7 * alcohol_g + 4 * sugar * volume / 100 + 9 * fat_g
    return Finished(abv, volume, volume - float(totals[0]), sugar, acid, alcohol_g, calories)
