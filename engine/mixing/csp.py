"""A drink as a weighted constraint problem, solved by iterated conditional modes (ICM).

The method is Meyer-Teruel and Parrott's (Cocktail Preference Prediction). Weights are logarithms,
so factors add, and every restart is solved at once as a row of an array.
"""

from functools import cached_property
from random import Random

import numpy as np
from msgspec import Struct

from engine.mixing.craft import Ints
from engine.mixing.physics import Floats

FORBIDDEN = -1000.0
FLAVOUR_WEIGHT = 14.0
_DRAWS_PER_RESTART = 4  # Weighing a start costs far less than climbing from it.
_GUMBEL: Floats = -np.log(-np.log((np.arange(256) + 0.5) / 256))


class Problem(Struct, frozen=True, dict=True):
    """Slots hold indices of ingredients, where 0 is an empty slot. A shape is a set of parts, as bits."""

    slots: list[Ints]  # what each may hold
    bits: Ints  # (ingredient): its part
    pairs: Floats  # (ingredient, ingredient), symmetric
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

    @cached_property
    def sums(self) -> Floats:
        """(ingredient, family, measure): all that adds up over a drink. Its weight, then what it brings."""
        both = np.concatenate([self.weights[:, :, None], self.brings], axis=2)
        return np.ascontiguousarray(both.transpose(1, 0, 2))

    @cached_property
    def bands(self) -> Floats:
        return np.hstack([self.low, self.high, 2 * self.stiffness])


def conditional(problem: Problem, drinks: Ints, slot: int, values: Ints) -> Floats:
    """The weight of each drink (a row of slots) with each of `values` in one slot: (drink, value)."""
    rest = drinks.copy()
    rest[:, slot] = 0
    shapes = np.bitwise_or.reduce(problem.bits.take(rest), axis=1)[:, None] | problem.bits.take(values)
    shape = problem.shapes.searchsorted(shapes)
    beside = problem.pairs.take(rest.T, axis=0).sum(axis=0)
    among_rest = beside[np.arange(len(rest))[:, None], rest] - problem.pairs[rest, rest]
    paired = beside.take(values, axis=1) + among_rest.sum(axis=1, keepdims=True) / 2

    # Most values give a shape that no bartender makes, so only the others are weighed further.
    is_open = (problem.shapes.take(shape, mode="clip") == shapes) & (paired > FORBIDDEN / 2)
    drink, value = is_open.nonzero()
    shape = shape[is_open]
    family = problem.shape_families.take(shape)
    totals = problem.sums.take(rest.T, axis=0).sum(axis=0)[drink, family]
    totals = (totals + problem.sums[values.take(value), family]).T
    bands = problem.bands.take(family, axis=0).T
    levels = totals[2:5] / totals[1]
    misses = levels - np.minimum(np.maximum(levels, bands[:3]), bands[3:6])
    # Amounts are solved later and can make up for much, so a large miss grows only linearly.
    weight = totals[0] + 3 - np.sqrt(1 + bands[6:] * misses**2).sum(axis=0)
    if len(totals) > 5:
        weight -= FLAVOUR_WEIGHT * np.maximum(1 - totals[5:], 0).sum(axis=0)

    weights = np.full(shapes.shape, FORBIDDEN)
    weights[is_open] = weight + paired[is_open] + problem.shape_weights.take(shape)
    return weights


def weigh(problem: Problem, drinks: Ints) -> Floats:
    nothing = np.zeros((len(drinks), 1), dtype=np.int64)
    return conditional(problem, np.hstack([nothing, drinks]), 0, nothing[0])[:, 0]


def icm(problem: Problem, starts: Ints) -> Ints:
    """Give each slot in turn its best value, until no drink changes. Each row is one restart."""
    drinks = starts.copy()
    free = [slot for slot, values in enumerate(problem.slots) if len(values) > 1]
    settled_slots = np.zeros(len(drinks), dtype=np.int64)
    while (settled_slots < len(free)).any():
        for slot in free:
            values = problem.slots[slot]
            if slot and values is problem.slots[slot - 1]:
                # Where a slot just like this one has stayed empty, so would this one.
                settled_slots += (drinks[:, slot] == 0) & (drinks[:, slot - 1] == 0)
                is_moving = (settled_slots < len(free)) & (drinks[:, slot] | drinks[:, slot - 1] > 0)
            else:
                is_moving = settled_slots < len(free)
            moving = is_moving.nonzero()[0]
            if not len(moving):
                continue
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
