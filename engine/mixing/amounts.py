"""Pourable amounts that give the strength and balance asked for, once the ice has melted."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.measures import Unit, counted_pour, pourable_steps, usual_pour
from engine.drinks.recipe import Method, Pour
from engine.mixing.craft import Craft, Ints, Norms
from engine.mixing.parts import BASES, LEAST_ML, Part, part_of
from engine.mixing.physics import ETHANOL_G_PER_ML, MAX_ALCOHOL_G, Floats, contents, dilute, is_top
from engine.mixing.proportions import propose

STRENGTH_TOLERANCE = 0.5  # points

# Costs are in the same unit as the weights that choose the ingredients: log odds.
BROKEN = 100.0
_OUT_OF_RANGE = 4.0
_PROPORTION_SPREAD = 0.2  # how far real amounts stray from the proposal, in logarithms
_SIZE_SPREAD = 0.16
_STRENGTH_SPREAD = 0.3
_BALANCE_WEIGHT = 0.3
_EASY_ALCOHOL_G = 25.0
_FULL_GLASS_ML = 300.0

_MOST_ADJUSTED = 7
_COUNTS = (0.5, 1, 1.5, 2, 3, 4, 5, 6)


class Aim(Struct, frozen=True):
    family: str
    strength: tuple[float, float] | None = None
    sweeter: float = 0.0  # than the family's usual level, in standard deviations
    sourer: float = 0.0


class Measured(Struct, frozen=True):
    pours: tuple[Pour, ...]
    cost: float  # how much less likely a bartender is to pour this than the ideal
    abv: float

    def meets(self, strength: tuple[float, float] | None) -> bool:
        return self.cost < BROKEN and (strength is None or _off(self.abv, strength) <= _slack(strength))


def measure(craft: Craft, pours: Sequence[Pour], method: Method, aim: Aim, unit: Unit) -> Measured:
    """Choose the amounts of these pours. Dashes, leaves and eggs come in their usual number."""
    has_base = any(part_of(pour.ingredient) in BASES for pour in pours)
    pours = [_first_guess(pour, has_base) for pour in pours]
    exact = aim.strength[0] if aim.strength and aim.strength[0] == aim.strength[1] else None
    choices = [steps_for(pour, unit) for pour in pours]
    adjustable = np.array([len(steps) > 1 for steps in choices])
    proposed = np.where(adjustable, propose(craft, pours, method, aim.family, exact), [p.ml for p in pours])
    content, norms = contents(pours), craft.norms[aim.family]

    def cost(amounts: Floats) -> Floats:
        totals = amounts @ content
        volume, abv, sugar, acid = dilute(totals, method)
        alcohol_g = totals[:, 1] * ETHANOL_G_PER_ML
        total = straying(amounts, proposed) + _imbalance(sugar, acid, norms, aim)
        total += (np.maximum(alcohol_g - _EASY_ALCOHOL_G, 0) / 4) ** 2
        total += (np.maximum(volume - _FULL_GLASS_ML, 0) / 40) ** 2
        total += 10 * BROKEN * alcohol_g / MAX_ALCOHOL_G * (alcohol_g > MAX_ALCOHOL_G)
        if aim.strength:
            off = _off(abv, aim.strength)
            total += np.minimum(off / _STRENGTH_SPREAD, 2) ** 2 / 2
            total += BROKEN * (1 + off) * (off > _slack(aim.strength))
        return total

    amounts, least = descend(choices, proposed, cost)
    abv = float(dilute(amounts @ content, method)[1])
    return Measured(tuple(map(resized, pours, amounts.tolist())), least, abv)


def _first_guess(pour: Pour, has_base: bool) -> Pour:
    is_dashed = has_base and part_of(pour.ingredient) is Part.RINSE
    usual = counted_pour(pour.ingredient, 2, "dash") if is_dashed else usual_pour(pour.ingredient)
    return replace(usual, label=pour.label, top=is_top(pour))


def _off(abv: Floats | float, strength: tuple[float, float]) -> Floats:
    return np.maximum(np.maximum(strength[0] - abv, abv - strength[1]), 0)


def _slack(strength: tuple[float, float]) -> float:
    """A range has its slack built in."""
    return max(STRENGTH_TOLERANCE - (strength[1] - strength[0]) / 2, 0)


def _imbalance(sugar: Floats, acid: Floats, norms: Norms, aim: Aim) -> Floats:
    usual_sugar = norms.sugar + norms.sugar_per_acid * (acid - norms.acid)
    sweet = (sugar - usual_sugar) / norms.sugar_spread - aim.sweeter
    sour = (acid - norms.acid) / norms.acid_spread - aim.sourer
    outside = (
        np.maximum(np.maximum(norms.sugar_low - sugar, sugar - norms.sugar_high), 0) / norms.sugar_spread
    )
    outside += np.maximum(np.maximum(norms.acid_low - acid, acid - norms.acid_high), 0) / norms.acid_spread
    wanted = (_BALANCE_WEIGHT + 2 * abs(aim.sweeter)) * sweet**2 + (
        _BALANCE_WEIGHT + 2 * abs(aim.sourer)
    ) * sour**2
    return wanted / 2 + _OUT_OF_RANGE * ((outside > 0) + outside)


def straying(amounts: Floats, from_ml: Floats) -> Floats:
    """The cost of each row of amounts for leaving these proportions, and this size of drink."""
    # The offset makes a few ml more of a small pour matter less than their ratio would say.
    ratios = np.log((amounts + 4) / (from_ml + 4))
    size = ratios @ (from_ml / from_ml.sum())
    shape = (ratios - size[:, None]) ** 2 @ (from_ml > 2)
    return (shape / _PROPORTION_SPREAD**2 + (size / _SIZE_SPREAD) ** 2) / 2


def steps_for(pour: Pour, unit: Unit) -> Floats:
    """The amounts, in ml, that this pour may take."""
    part = part_of(pour.ingredient)
    if pour.unit and pour.count and pour.ml and part in (Part.SYRUP, Part.SOUR):
        return np.array(_COUNTS) * pour.ml / pour.count
    if pour.unit or not pour.ml:
        return np.array([pour.ml])
    steps = np.array(pourable_steps(unit))
    return steps[steps >= LEAST_ML.get(part, 0)]


def resized(pour: Pour, ml: float) -> Pour:
    if ml == pour.ml:
        return pour
    return replace(pour, ml=ml, ml_max=0.0, count=round(pour.count * ml / pour.ml, 2))


def descend(
    choices: Sequence[Floats], start: Floats, cost: Callable[[Floats], Floats]
) -> tuple[Floats, float]:
    """From the steps nearest to `start`, move to the best of all the steps around until none is better."""
    last = np.array([len(steps) - 1 for steps in choices])
    table = np.zeros((len(choices), last.max() + 1))
    for row, steps in zip(table, choices, strict=True):
        row[: len(steps)] = steps
    fuss = _fuss(table) * (last > 0)[:, None]
    at = np.array([np.abs(steps - ml).argmin() for steps, ml in zip(choices, start, strict=True)])
    adjusted = np.argsort(-start * (last > 0))[: min(np.count_nonzero(last), _MOST_ADJUSTED)]
    moves = np.zeros((len(_moves(len(adjusted))), len(choices)), dtype=np.int64)
    moves[:, adjusted] = _moves(len(adjusted))
    offsets = np.arange(len(choices)) * table.shape[1]
    while True:
        near = np.clip(at + moves, 0, last)
        cells = near + offsets
        costs = cost(table.take(cells)) + fuss.take(cells) @ np.ones(len(choices))
        best = costs.argmin()
        if not costs[best] < costs[0] - 1e-9:
            return table.take(cells[0]), float(costs[0])
        at = near[best]


def _fuss(ml: Floats) -> Floats:
    """Bartenders think in half ounces, then in quarters and round tens."""
    plain = (ml % 10 == 0) | (ml == 5) | (ml == 7.5) | (ml == 22.5) | (ml == 25) | (ml == 75)
    return np.where(ml % 15 == 0, 0, np.where(plain, 0.15, 0.6))


@cache
def _moves(size: int) -> Ints:
    """About a thousand nearby combinations of steps, starting with staying put."""
    reach = (0, 8, 6, 4, 3, 2, 1, 1)[size]
    grid = np.indices((2 * reach + 1,) * size).reshape(size, (2 * reach + 1) ** size).T - reach
    return grid[np.argsort((grid**2).sum(axis=1), kind="stable")[:1000]]
