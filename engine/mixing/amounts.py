"""Pourable amounts that give the strength and balance asked for, once the ice has melted."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.measures import Unit, counted_pour, pourable_steps, usual_pour
from engine.drinks.recipe import Method, Pour
from engine.mixing.craft import Craft, Ints, Norms
from engine.mixing.parts import BASES, Part, part_of
from engine.mixing.physics import ETHANOL_G_PER_ML, MAX_ALCOHOL_G, Floats, contents, dilute
from engine.mixing.proportions import surprise

STRENGTH_TOLERANCE = 0.5  # points
_ROUNDING = 0.02  # that showing the amounts may add

# Costs are in the same unit as the weights that choose the ingredients: log odds.
BROKEN = 100.0
_OUT_OF_RANGE = 4.0
_STRENGTH_SPREAD = 0.1
_EQUAL_PARTS = 0.7  # Bartenders pour two things alike more often than chance would.
_CONSENSUS = 50.0  # for moving the whole mix away from what the likely amounts agree on
_STRAIN = 0.5  # how much unusual amounts count against a drink, beside its ingredients
_BALANCE_WEIGHT = 0.7
_EASY_ALCOHOL_G = 26.0
_SHORT_GLASS_ML, _FULL_GLASS_ML = 100.0, 300.0

_BEAM = 1500
_LIKELY_STEPS = 14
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
    is_sound: bool  # at the strength asked for, and within the limit on alcohol


def measure(craft: Craft, pours: Sequence[Pour], method: Method, aim: Aim, unit: Unit) -> Measured:
    """Choose the amounts, each no less than its `ml`. Dashes and eggs keep their usual number."""
    has_base = any(part_of(pour.ingredient) in BASES for pour in pours)
    choices = [steps_for(_first_guess(pour, has_base), unit, pour.ml) for pour in pours]
    pours = [_first_guess(pour, has_base) for pour in pours]
    content, norms = contents(pours), craft.norms[aim.family]
    strengths = [None, *sorted(set(aim.strength or ()))]
    tables = surprise(craft, pours, method, aim.family, strengths)
    unaimed = _at_steps(craft, tables[0], choices)
    # Within a range of strengths, the drink is aimed only if it would otherwise fall outside.
    natural = np.array([steps[each.argmin()] for steps, each in zip(choices, unaimed, strict=True)])
    abv = dilute(natural @ content, method)[1]
    aimed = unaimed
    if aim.strength and not aim.strength[0] < abv < aim.strength[1]:
        aimed = _at_steps(craft, tables[1 if abv <= aim.strength[0] else -1], choices)

    def cost(amounts: Floats) -> Floats:
        totals = amounts @ content
        volume, abv, sugar, acid = dilute(totals, method)
        alcohol_g = totals[:, 1] * ETHANOL_G_PER_ML
        total = _imbalance(sugar, acid, norms, aim)
        total += (np.maximum(alcohol_g - _EASY_ALCOHOL_G, 0) / 4) ** 2
        total += (np.maximum(volume - _FULL_GLASS_ML, 0) / 40) ** 2
        total += (np.maximum(_SHORT_GLASS_ML - volume, 0) / 12) ** 2
        total += 10 * BROKEN * alcohol_g / MAX_ALCOHOL_G * (alcohol_g > MAX_ALCOHOL_G)
        return total + _missing(abv, aim.strength) if aim.strength else total

    amounts, costs = _likeliest(choices, aimed, cost)
    best = amounts[costs.argmin()]
    if costs.min() < BROKEN:
        best = amounts[(costs + _CONSENSUS * _eccentricity(amounts, costs)).argmin()]
    if cost(best[None])[0] > _OUT_OF_RANGE:
        best = descend(choices, best, lambda rows: cost(rows) + _total(aimed, choices, rows))[0]
    strain = cost(best[None])[0] + _STRAIN * _total(unaimed, choices, best[None])[0]
    abv = dilute(best @ content, method)[1]
    is_sound = best @ content[:, 1] * ETHANOL_G_PER_ML <= MAX_ALCOHOL_G
    is_sound &= not aim.strength or _off(abv, aim.strength) <= _slack(aim.strength)
    return Measured(tuple(map(resized, pours, best.tolist())), float(strain), float(abv), bool(is_sound))


def _at_steps(craft: Craft, table: Floats, choices: Sequence[Floats]) -> list[Floats]:
    """For each pour, the odds against each amount that it may take."""
    odds = [np.interp(steps, craft.steps, row) for steps, row in zip(choices, table, strict=True)]
    return [each - each.min() for each in odds]


def _total(odds: Sequence[Floats], choices: Sequence[Floats], amounts: Floats) -> Floats:
    columns = zip(odds, choices, amounts.T, strict=True)
    total: Floats = np.sum([each[np.searchsorted(steps, ml)] for each, steps, ml in columns], axis=0)
    return total


def _likeliest(
    choices: Sequence[Floats], odds: Sequence[Floats], cost: Callable[[Floats], Floats]
) -> tuple[Floats, Floats]:
    """The likeliest sets of amounts, as rows, with their costs. They are built up a pour at a time."""
    amounts, against = np.zeros((1, 0)), np.zeros(1)
    for steps, each in zip(choices, odds, strict=True):
        likely = np.argsort(each)[:_LIKELY_STEPS]
        against = (against[:, None] + each[likely]).ravel()
        kept = np.argpartition(against, min(_BEAM, len(against)) - 1)[:_BEAM]
        row, step = np.divmod(kept, len(likely))
        amounts, against = np.column_stack([amounts[row], steps[likely[step]]]), against[kept]
    in_order = np.sort(amounts, axis=1)
    equals = ((in_order[:, 1:] == in_order[:, :-1]) & (in_order[:, 1:] > 5)).sum(axis=1)
    return amounts, against + cost(amounts) - _EQUAL_PARTS * equals


def _eccentricity(amounts: Floats, costs: Floats) -> Floats:
    """The share of each mix that differs from the mean mix, in which the likelier count more."""
    shares = amounts / (amounts.sum(axis=1, keepdims=True) + 1e-9)
    weights = np.exp(costs.min() - costs)
    apart: Floats = np.abs(shares - weights @ shares / weights.sum()).sum(axis=1) / 2
    return apart


def _missing(abv: Floats, strength: tuple[float, float]) -> Floats:
    """Someone who asks for 17.3% cares about the tenth, and someone who asks for 17% much less."""
    off = _off(abv, strength)
    spread = _STRENGTH_SPREAD if strength[0] % 1 == 0 else _STRENGTH_SPREAD / 3
    return 2 * np.log1p((off / spread) ** 2 / 3) + BROKEN * (1 + off) * (off > _slack(strength))


def _first_guess(pour: Pour, has_base: bool) -> Pour:
    is_dashed = has_base and part_of(pour.ingredient) is Part.RINSE
    usual = counted_pour(pour.ingredient, 2, "dash") if is_dashed else usual_pour(pour.ingredient)
    return replace(usual, label=pour.label, top=pour.top)


def _off(abv: Floats | float, strength: tuple[float, float]) -> Floats:
    return np.maximum(np.maximum(strength[0] - abv, abv - strength[1]), 0)


def _slack(strength: tuple[float, float]) -> float:
    """A range has its slack built in."""
    return max(STRENGTH_TOLERANCE - _ROUNDING - (strength[1] - strength[0]) / 2, 0)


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


def steps_for(pour: Pour, unit: Unit, least_ml: float) -> Floats:
    """The amounts, in ml, that this pour may take."""
    part = part_of(pour.ingredient)
    if pour.unit and pour.count and pour.ml and part in (Part.SYRUP, Part.SOUR, Part.FRUIT):
        return np.array(_COUNTS) * pour.ml / pour.count
    if pour.unit or not pour.ml:
        return np.array([pour.ml])
    steps = np.array(pourable_steps(unit))
    return steps[steps >= least_ml]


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
    at = np.array([np.abs(steps - ml).argmin() for steps, ml in zip(choices, start, strict=True)])
    adjusted = np.argsort(-start * (last > 0))[: min(np.count_nonzero(last), _MOST_ADJUSTED)]
    moves = np.zeros((len(_moves(len(adjusted))), len(choices)), dtype=np.int64)
    moves[:, adjusted] = _moves(len(adjusted))
    offsets = np.arange(len(choices)) * table.shape[1]
    while True:
        near = np.clip(at + moves, 0, last)
        cells = near + offsets
        costs = cost(table.take(cells))
        best = costs.argmin()
        if not costs[best] < costs[0] - 1e-9:
            return table.take(cells[0]), float(costs[0])
        at = near[best]


@cache
def _moves(size: int) -> Ints:
    """About a thousand nearby combinations of steps, starting with staying put."""
    reach = (0, 8, 6, 4, 3, 2, 1, 1)[size]
    grid = np.indices((2 * reach + 1,) * size).reshape(size, (2 * reach + 1) ** size).T - reach
    return grid[np.argsort((grid**2).sum(axis=1), kind="stable")[:1000]]
