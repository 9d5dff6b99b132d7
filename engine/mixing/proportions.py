"""The amounts that a bartender would reach for first, from a small network fitted on real recipes."""

from collections.abc import Sequence

import numpy as np

from engine.drinks.recipe import Method, Pour
from engine.mixing.craft import Craft
from engine.mixing.families import FAMILIES
from engine.mixing.parts import Part, part_of
from engine.mixing.physics import Floats, contents, dilute

_METHODS = list(Method)
_SMALLEST_ML = 0.05


def features(
    craft: Craft, pours: Sequence[Pour], method: Method, family: str, strength: float | None
) -> tuple[Floats, Floats]:
    """For each pour, what it is and what it is mixed with; and the logarithm of its usual ml in this family.

    The pours' own amounts are not read.
    """
    ingredients = [pour.ingredient for pour in pours]
    rows = [craft.row(ingredient) for ingredient in ingredients]
    anywhere = np.maximum([ingredient.pour for ingredient in ingredients], _SMALLEST_ML)
    usual = np.where(rows, np.maximum(craft.pours[FAMILIES.index(family), rows], _SMALLEST_ML), anywhere)
    content = contents(pours)
    totals = usual @ content
    volume, abv, sugar, acid = dilute(totals, method)
    parts = np.eye(len(Part))[[part_of(ingredient) for ingredient in ingredients]]
    stretch = 0.0 if strength is None else np.log((strength + 1) / (abv + 1))
    share = usual[:, None] * content[:, :4] / (totals[:4] + 1e-6)
    rivals = np.log(parts @ (usual @ parts) / usual)
    drink = np.zeros(len(_METHODS) + len(FAMILIES))
    drink[[_METHODS.index(method), len(_METHODS) + FAMILIES.index(family)]] = 1
    whole = [np.log(volume / 150), abv / 20, sugar / 8, acid, len(pours) / 5, strength is None, 3 * stretch]
    context = np.concatenate([drink, whole, parts.sum(axis=0)])
    own = (
        parts,
        content[:, 1:5] / [0.4, 40, 3, 1],
        share,
        np.log(usual / 20),
        np.log(anywhere / 20),
        rivals,
        # A drink is made stronger by pouring more of whatever is stronger than the mix.
        6 * stretch * (share[:, 1] - share[:, 0]),
        6 * stretch * (content[:, 1] - totals[1] / totals[0]),
    )
    return np.column_stack([*own, np.tile(context, (len(pours), 1))]), np.log(usual)


def propose(
    craft: Craft, pours: Sequence[Pour], method: Method, family: str, strength: float | None
) -> Floats:
    """The ml of each pour, before any rounding."""
    signal, log_usual = features(craft, pours, method, family, strength)
    for weights, biases in craft.layers[:-1]:
        signal = np.maximum(signal @ weights + biases, 0)
    weights, biases = craft.layers[-1]
    return np.exp(log_usual + (signal @ weights + biases)[:, 0])
