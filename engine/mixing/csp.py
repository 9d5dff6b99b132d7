"""A drink as a weighted constraint problem, solved by iterated conditional modes (ICM).

The method is Meyer-Teruel and Parrott's (Cocktail Preference Prediction). Weights are logarithms,
so factors add, and every restart is solved at once as a row of an array.
"""

from random import Random

import numpy as np
from msgspec import Struct

from engine.mixing.craft import Ints
from engine.mixing.physics import Floats

FORBIDDEN = -1000.0
FLAVOUR_WEIGHT = 14.0
_DRAWS_PER_RESTART = 4  # Weighing a start costs far less than climbing from it.
_GUMBEL: Floats = -np.log(-np.log((np.arange(256) + 0.5) / 256))


class Problem(Struct, frozen=True):
    """Slots hold indices of ingredients, where 0 is an empty slot. A shape is a set of parts, as bits."""

    slots: list[Ints]  # what each may hold
    bits: Ints  # (ingredient): its part
    pairs: Floats  # (ingredient, ingredient)
    shapes: Ints  # (shape), ascending
    shape_weights: Floats  # (shape)
    shape_families: Ints  # (shape)
    weights: Floats  # (family, ingredient)
    # (family, ingredient, measure): what a usual pour brings to the glass. The measures are its volume
    # with melt water, then alcohol, sugar and acid, then each flavour that was asked for.
    brings: Floats
    # (family, 3): where the levels of alcohol, sugar and acid should lie, and what a squared miss costs.
    low: Floats
    high: Floats
    stiffness: Floats


def conditional(problem: Problem, drinks: Ints, slot: int, values: Ints) -> Floats:
    """The weight of each drink (a row of slots) with each of `values` in one slot: (drink, value)."""
    rest = np.delete(drinks, slot, axis=1)
    shapes = np.bitwise_or.reduce(problem.bits[rest], axis=1)[:, None] | problem.bits[values]
    shape = np.minimum(np.searchsorted(problem.shapes, shapes), len(problem.shapes) - 1)
    among_rest = problem.pairs[rest[:, :, None], rest[:, None, :]]
    paired = problem.pairs[:, values][rest].sum(axis=1) + np.triu(among_rest, 1).sum(axis=(1, 2))[:, None]

    # Most values give a shape that no bartender makes, so only the others are weighed further.
    drink, value = np.nonzero((problem.shapes[shape] == shapes) & (paired > FORBIDDEN / 2))
    shape = shape[drink, value]
    family, ingredient = problem.shape_families[shape], values[value]
    weight = paired[drink, value] + problem.shape_weights[shape] + problem.weights[family, ingredient]
    weight += problem.weights[:, rest].sum(axis=2)[family, drink]
    totals = problem.brings[:, rest].sum(axis=2)[family, drink] + problem.brings[family, ingredient]
    levels = totals[:, 1:4] / totals[:, :1]
    misses = levels - np.clip(levels, problem.low[family], problem.high[family])
    # Amounts are solved later and can make up for much, so a large miss grows only linearly.
    weight -= (np.sqrt(1 + 2 * problem.stiffness[family] * misses**2) - 1).sum(axis=1)
    weight -= FLAVOUR_WEIGHT * np.maximum(1 - totals[:, 4:], 0).sum(axis=1)

    weights = np.full(shapes.shape, FORBIDDEN)
    weights[drink, value] = weight
    return weights


def weigh(problem: Problem, drinks: Ints) -> Floats:
    values, column = np.unique(drinks[:, 0], return_inverse=True)
    return conditional(problem, drinks, 0, values)[np.arange(len(drinks)), column]


def icm(problem: Problem, starts: Ints) -> Ints:
    """Give each slot in turn its best value, until no drink changes. Each row is one restart."""
    drinks = starts.copy()
    free = [slot for slot, values in enumerate(problem.slots) if len(values) > 1]
    settled_slots = np.zeros(len(drinks), dtype=np.int64)
    while (settled_slots < len(free)).any():
        for slot in free:
            moving = np.flatnonzero(settled_slots < len(free))
            if not len(moving):
                break
            values = problem.slots[slot]
            weights = conditional(problem, drinks[moving], slot, values)
            now = weights[np.arange(len(moving)), np.searchsorted(values, drinks[moving, slot])]
            better = weights.max(axis=1) > now + 1e-6
            drinks[moving[better], slot] = values[weights[better].argmax(axis=1)]
            settled_slots[moving] = np.where(better, 1, settled_slots[moving] + 1)
    return drinks


def random_starts(problem: Problem, count: int, rng: Random) -> Ints:
    """Random drinks, taking the shapes that the slots can fill in turn, likeliest first."""
    on_hand = np.bitwise_or.reduce(problem.bits[np.concatenate(problem.slots)])
    shapes = problem.shapes[np.argsort(-problem.shape_weights, kind="stable")]
    missing = np.resize(shapes[shapes & ~on_hand == 0], count)
    drinks = np.zeros((count, len(problem.slots)), dtype=np.int64)
    appeal = problem.weights.max(axis=0)
    for slot, values in enumerate(problem.slots):
        wanted = (problem.bits[values] & missing[:, None]) != 0
        draw = np.where(wanted, appeal[values] + _gumbel(rng, wanted.size).reshape(wanted.shape), FORBIDDEN)
        drinks[:, slot] = values[draw.argmax(axis=1)]
        missing = missing & ~problem.bits[drinks[:, slot]]
    return drinks


def _gumbel(rng: Random, count: int) -> Floats:
    """Noise under which the heaviest wins in proportion to its odds. Importing numpy's takes too long."""
    return _GUMBEL[np.frombuffer(rng.randbytes(count), dtype=np.uint8)]


def best_drinks(problem: Problem, restarts: int, rng: Random) -> list[tuple[float, Ints]]:
    """The distinct local optima that break no constraint, with their weights, best first."""
    if not len(problem.shapes):
        return []
    starts = random_starts(problem, restarts * _DRAWS_PER_RESTART, rng)
    drinks = icm(problem, starts[np.argsort(-weigh(problem, starts), kind="stable")[:restarts]])
    weights = weigh(problem, drinks)
    found = {
        frozenset(drinks[row].tolist()): (float(weights[row]), drinks[row])
        for row in np.argsort(-weights, kind="stable")
        if weights[row] > FORBIDDEN / 2
    }
    return list(found.values())


def neighbours(problem: Problem, drink: Ints) -> Ints:
    """The drinks that differ from this one in a single slot and break no constraint, best first."""
    changes = [(slot, value) for slot, values in enumerate(problem.slots) for value in values.tolist()]
    drinks = np.tile(drink, (len(changes), 1))
    drinks[np.arange(len(changes)), [slot for slot, _ in changes]] = [value for _, value in changes]
    weights = np.concatenate(
        [conditional(problem, drink[None], *each)[0] for each in enumerate(problem.slots)]
    )
    order = np.argsort(-weights, kind="stable")
    order = order[weights[order] > FORBIDDEN / 2]
    return np.array(list({frozenset(row.tolist()): row for row in drinks[order]}.values()))
