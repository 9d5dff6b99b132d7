"""How likely a bartender is to pour each amount, from a small network fitted on real recipes."""

from collections.abc import Sequence

import numpy as np

from engine.drinks.recipe import Method, Pour
from engine.mixing.craft import Craft
from engine.mixing.families import FAMILIES
from engine.mixing.parts import Part, part_of
from engine.mixing.physics import Floats, contents, dilute

_METHODS = list(Method)
_SMALLEST_ML = 0.05
_LANDMARKS = np.log([2.5, 5, 10, 15, 22.5, 30, 45, 60, 90, 150])
_PARTS = np.eye(len(Part))


def features(
    craft: Craft, pours: Sequence[Pour], method: Method, family: str, strengths: Sequence[float | None]
) -> Floats:
    """(strength, pour, feature): what each pour is and what it is mixed with. Its amount is not read."""
    ingredients = [pour.ingredient for pour in pours]
    rows = [craft.row(ingredient) for ingredient in ingredients]
    anywhere = np.maximum([ingredient.pour for ingredient in ingredients], _SMALLEST_ML)
    usual = np.where(rows, np.maximum(craft.pours[FAMILIES.index(family), rows], _SMALLEST_ML), anywhere)
    content = contents(pours)
    totals = usual @ content
    volume, abv, sugar, acid = dilute(totals, method)
    parts = _PARTS[[part_of(ingredient) for ingredient in ingredients]]
    share = usual[:, None] * content[:, :4] / (totals[:4] + 1e-6)
    drink = np.zeros(len(_METHODS) + len(FAMILIES))
    drink[[_METHODS.index(method), len(_METHODS) + FAMILIES.index(family)]] = 1
    whole = [np.log(volume / 150), abv / 20, sugar / 8, acid, len(pours) / 5]
    context = np.concatenate([drink, whole, parts.sum(axis=0)])
    kinds = [craft.rows.get(ingredient.parent or "", 0) for ingredient in ingredients]
    names = (craft.known == np.array([rows, kinds])[:, :, None]).any(axis=0)
    fixed = np.column_stack([
        parts,
        content[:, 1:5] / [0.4, 40, 3, 1],
        share,
        np.log(usual / 20),
        np.log(anywhere / 20),
        np.log(parts @ (usual @ parts) / usual),
        2 * np.exp(-((np.log(usual)[:, None] - _LANDMARKS) ** 2) / 0.2),
        np.tile(context, (len(pours), 1)),
        0.5 * names,
        0.2 * (names.sum(axis=0) - names),
    ])  # fmt: skip
    # A drink is made stronger by pouring more of whatever is stronger than the mix.
    leverage = [share[:, 1] - share[:, 0], content[:, 1] - totals[1] / totals[0], np.full(len(pours), 0.4)]
    signal = np.zeros((len(strengths), len(pours), fixed.shape[1] + 4), dtype=np.float32)
    signal[:, :, 4:] = fixed
    for layer, strength in zip(signal, strengths, strict=True):
        if strength is not None:
            layer[:, :3] = 10 * np.log((strength + 1) / (abv + 1)) * np.transpose(leverage)
            layer[:, 3] = 1
    return signal


def surprise(
    craft: Craft, pours: Sequence[Pour], method: Method, family: str, strengths: Sequence[float | None]
) -> Floats:
    """(strength, pour, step): the log odds against each of `craft.steps`, where the likeliest has 0."""
    signal = features(craft, pours, method, family, strengths)
    for weights, biases in craft.layers[:-1]:
        signal = np.maximum(signal @ weights + biases, 0)
    weights, biases = craft.layers[-1]
    odds: Floats = signal @ weights + biases
    return odds.max(axis=2, keepdims=True) - odds
