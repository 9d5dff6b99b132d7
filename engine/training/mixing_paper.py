"""The generator as Meyer-Teruel and Parrott published it, in plain Python: a yardstick for ours."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import sqrt
from random import Random

from engine.drinks.ingredient import Ingredient
from engine.drinks.measures import usual_pour
from engine.drinks.recipe import Method, Recipe
from engine.mixing.csp import FLAVOUR_WEIGHT, FORBIDDEN, Problem

Weight = Callable[[Sequence[int]], float]

# The paper gives neither figure. Both are in rating points.
NEVER_TOGETHER = 1.0
PER_POINT_OF_STRENGTH = 0.5


def plain_icm(weight: Weight, domains: Sequence[Sequence[int]], start: Sequence[int]) -> list[int]:
    """One restart: give each variable in turn the value of highest weight, until nothing changes."""
    drink, best, changed = list(start), weight(start), True
    while changed:
        changed = False
        for slot, values in enumerate(domains):
            for value in values:
                trial = [*drink[:slot], value, *drink[slot + 1 :]]
                if (heavier := weight(trial)) > best + 1e-6:
                    drink, best, changed = trial, heavier, True
    return drink


class PaperMixer:
    """Two alcohol slots and three mixer slots, each in its usual pour or empty, and no thought of ice."""

    def __init__(self, ingredients: Sequence[Ingredient], pairs: Mapping[tuple[str, str], float]) -> None:
        """`pairs` holds a rating model's weight for each pair ever seen together, its names sorted."""
        self._pours = dict(enumerate(map(usual_pour, ingredients), 1))
        self._pairs = pairs
        alcohols = [index for index, pour in self._pours.items() if pour.ingredient.abv]
        mixers = [index for index, pour in self._pours.items() if not pour.ingredient.abv]
        self._domains = [[0, *alcohols]] * 2 + [[0, *mixers]] * 3

    def random(self, rng: Random) -> Recipe:
        """The paper's baseline."""
        return self._recipe(self._start(rng))

    def solve(self, strength: float, rng: Random) -> Recipe:
        """One restart, towards a % that the paper reckons before any ice."""
        return self._recipe(plain_icm(lambda d: self._weight(d, strength), self._domains, self._start(rng)))

    def _start(self, rng: Random) -> list[int]:
        return [*rng.sample(self._domains[0][1:], 2), *rng.sample(self._domains[-1][1:], 3)]

    def _weight(self, drink: Sequence[int], strength: float) -> float:
        pours = [self._pours[index] for index in drink if index]
        names = sorted({pour.name for pour in pours})
        volume = sum(pour.ml for pour in pours)
        if len(names) < len(pours) or not volume:
            return FORBIDDEN
        abv = sum(pour.ml * pour.ingredient.abv for pour in pours) / volume
        paired = sum(self._pairs.get(pair, -NEVER_TOGETHER) for pair in combinations(names, 2))
        return paired - PER_POINT_OF_STRENGTH * abs(abv - strength)

    def _recipe(self, drink: Sequence[int]) -> Recipe:
        return Recipe("", tuple(self._pours[index] for index in drink if index), Method.SHAKEN)


def plain_weight(problem: Problem) -> Weight:
    """Our own factors, one drink at a time, from lists. It gives up on a drink as soon as it is forbidden."""
    bits, pairs, weights = problem.bits.tolist(), problem.pairs.tolist(), problem.weights.tolist()
    brings = problem.brings.tolist()
    bands = [
        list(zip(*rows, strict=True))
        for rows in zip(problem.low.tolist(), problem.high.tolist(), problem.stiffness.tolist(), strict=True)
    ]
    described = zip(problem.shape_weights.tolist(), problem.shape_families.tolist(), strict=True)
    shapes = dict(zip(problem.shapes.tolist(), described, strict=True))

    def weight(drink: Sequence[int]) -> float:
        shape = 0
        for index in drink:
            shape |= bits[index]
        paired: float = sum(pairs[one][other] for one, other in combinations(drink, 2))
        if shape not in shapes or paired < FORBIDDEN / 2:
            return FORBIDDEN
        shape_weight, family = shapes[shape]
        total: float = paired + shape_weight + sum(weights[family][index] for index in drink)
        volume, *amounts = map(sum, zip(*(brings[family][index] for index in drink), strict=True))
        for amount, (low, high, stiffness) in zip(amounts, bands[family], strict=False):
            miss = max(low - amount / volume, amount / volume - high, 0)
            total -= sqrt(1 + 2 * stiffness * miss**2) - 1
        return total - FLAVOUR_WEIGHT * float(sum(max(1 - flavour, 0) for flavour in amounts[3:]))

    return weight
