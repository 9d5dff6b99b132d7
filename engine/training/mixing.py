"""Learn how drinks are put together from thousands of real recipes."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.drinks.classics import load_book
from engine.drinks.flavours import AXES
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.files import Arrays, save_model
from engine.mixing.craft import MODEL, unpack
from engine.mixing.families import FAMILIES, family_of
from engine.mixing.parts import TART, Part, part_of, playing
from engine.mixing.physics import Floats, finish, is_top
from engine.mixing.serving import usual_method
from engine.mixing.shapes import bits_of
from engine.text import fold
from engine.training.data.cocktails import ENGLISH, craft_recipes
from engine.training.mixing_amounts import LEAST_USES, SCHEDULE, STEPS, fit_amounts
from engine.training.results import SEED, Progress

# How much one recipe counts. Short curated lists say more about good drinks than catalogues do.
TRUST = {
    "book": 3.0, "iba": 1.5, "barassistant": 3.0, "barspoon": 3.0, "ellington": 1.5, "diffords": 0.7,
    "opendrinks": 0.2, "mrboston": 0.2, "thecocktaildb": 0.15,
}  # fmt: skip
PAIR_SHRINKAGE = 3.0  # imaginary meetings, at the rate of the ingredients' broader kinds
NEVER_TOGETHER = 2.67  # log odds against a pair that no recipe has
FIT_SHRINKAGE = 25.0  # imaginary recipes of a family, choosing as all the families do
POUR_SHRINKAGE = 6.0
FLAVOUR_SHRINKAGE = 20.0
LEAST_SHAPE_USES = 4.0
RANGE_PERCENTILES = (5, 95)
SUGAR_FOR_ACID = 0.8  # the share of a tart drink's sugar that is there to balance its acid
TEST_FOLD = 0  # of six. Settings were chosen on fold 1.


class Example(Struct, frozen=True):
    recipe: Recipe  # with its family, and only the pours that make it what it is
    source: str
    trust: float
    has_amounts: bool  # the author's own
    measured: bool  # and they make one ordinary serving

    @property
    def fold(self) -> int:
        """By name, so that one drink in several collections is held out of all."""
        return zlib.crc32(fold(self.recipe.name).replace(" cocktail", "").split(" no ")[0].encode()) % 6


def examples(data: Path) -> list[Example]:
    found = [_example(each.recipe, "book", each.fame, measured=True) for each in load_book()]
    for each in craft_recipes(data, ENGLISH):
        recipe = each.recipe
        if each.resolved and len(recipe.pours) > 1:
            recipe = recipe if each.has_method else replace(recipe, method=usual_method(recipe.pours))
            found.append(_example(recipe, each.source, 1, measured=each.measured))
    return [each for each in found if len(each.recipe.pours) > 1]


def _example(recipe: Recipe, source: str, fame: int, *, measured: bool) -> Example:
    merged: dict[str, Pour] = {}
    for pour in recipe.pours:
        if pour.ml or playing([pour]):
            earlier = merged.get(pour.ingredient.name)
            merged[pour.ingredient.name] = replace(
                pour, label="", ml=pour.ml + (earlier.ml if earlier else 0)
            )
    recipe = replace(recipe, pours=tuple(merged.values()), family=family_of(recipe))
    finished = finish(recipe)
    is_a_serving = 70 <= finished.volume_ml <= 400 and finished.alcohol_g < 45 and finished.sugar < 25
    return Example(recipe, source, TRUST[source] * (1 + fame) / 2, measured, measured and is_a_serving)


def train(data: Path, out: Path, progress: Progress) -> None:
    progress("mixing: reading the recipes")
    kept = examples(data)
    about = {
        "data": f"{len(kept)} recipes from the book of classics and {', '.join(ENGLISH)}",
        "trust": TRUST,
        "shrinkage": {
            "pairs": PAIR_SHRINKAGE,
            "fit": FIT_SHRINKAGE,
            "pours": POUR_SHRINKAGE,
            "flavours": FLAVOUR_SHRINKAGE,
        },
        "range_percentiles": RANGE_PERCENTILES,
        "network": asdict(SCHEDULE),
        "seed": SEED,
    }
    save_model(MODEL, fit(kept, progress), about, out)


def fit(recipes: Sequence[Example], progress: Progress) -> Arrays:
    progress("mixing: affinities and families")
    counts = _Counts(recipes)
    arrays = counts.choices() | counts.pairs() | _shapes(recipes)
    arrays |= {"pours": counts.pours(), "norms": np.array([_norms(recipes, family) for family in FAMILIES])}
    progress("mixing: proportions")
    arrays |= {"known": np.flatnonzero(arrays["uses_of_kind"] >= LEAST_USES), "steps": STEPS}
    return arrays | fit_amounts(unpack(arrays), [each.recipe for each in recipes if each.measured])


class _Counts:
    """Who is in which recipe. A recipe with bourbon also counts as one with whiskey."""

    def __init__(self, recipes: Sequence[Example]) -> None:
        pantry = load_pantry()
        self.recipes = recipes
        self.ingredients = list(pantry)
        self.rows = {each.name: row for row, each in enumerate(self.ingredients, 1)}
        size = len(self.rows) + 1
        self.parts = np.eye(len(Part))[[0, *map(part_of, self.ingredients)]]
        self.parents = np.array(
            [0, *(self.rows.get(e.parent or "", self.rows[e.name]) for e in self.ingredients)]
        )
        self.kinds = np.eye(size)
        for each in self.ingredients:
            self.kinds[
                self.rows[each.name], [self.rows[k] for k in pantry.lineage(each) if k in self.rows]
            ] = 1
        self.named = np.zeros((len(recipes), size))
        for row, example in zip(self.named, recipes, strict=True):
            row[[self.rows.get(pour.ingredient.name, 0) for pour in playing(example.recipe.pours)]] = 1
        self.named[:, 0] = 0
        self.held = np.minimum(self.named @ self.kinds, 1)
        self.trust = np.array([each.trust for each in recipes])
        families = np.eye(len(FAMILIES))[[FAMILIES.index(each.recipe.family) for each in recipes]]
        self.by_family = families.T * self.trust  # (family, recipe)

    def _chances(self, shrinkage: float) -> Floats:
        """(family, ingredient): how often it is the one that plays its part."""
        chosen = self.by_family @ self.held
        openings = self.by_family @ self.named @ self.parts @ self.parts.T
        anywhere = (chosen.sum(axis=0) + 0.5) / (openings.sum(axis=0) + 1)
        return (chosen + shrinkage * anywhere) / (openings + shrinkage)

    def choices(self) -> Arrays:
        fame = np.zeros(len(self.rows) + 1)
        fames = {classic.name: classic.fame for classic in load_book()}
        for row, example in zip(self.named, self.recipes, strict=True):
            fame += row * (fames[example.recipe.name] ** 2 if example.source == "book" else 0)
        fit = np.log(self._chances(FIT_SHRINKAGE))
        # What suits a cold drink says little of what suits a hot one.
        fit[FAMILIES.index("hot")] = np.log(self._chances(FIT_SHRINKAGE / 20))[FAMILIES.index("hot")]
        fit[:, 0] = -4
        uses = {"uses": self.named.sum(axis=0), "uses_of_kind": self.held.sum(axis=0)}
        return {"names": np.array(["", *self.rows]), "fame": fame, "fit": fit, **uses}

    def pairs(self) -> Arrays:
        """Meetings, against the number expected if each family filled its parts independently."""
        # Two things that share a glass with six others say little about each other.
        closeness = np.minimum(3 / np.maximum(self.named.sum(axis=1) - 1, 1), 1) ** 2
        met = (self.held.T * self.trust * closeness) @ self.held
        cast = self.named @ self.parts
        expected = np.zeros_like(met)
        for trust, chance in zip(self.by_family * closeness, self._chances(1), strict=True):
            part_meetings = (cast.T * trust) @ cast - np.diag(trust @ cast)
            expected += np.outer(chance, chance) * (self.parts @ part_meetings @ self.parts.T)
        guess = self._lift_by_flavour(met, expected)
        lift = (met + PAIR_SHRINKAGE * guess) / (expected + PAIR_SHRINKAGE)
        has_parent = self.parents != np.arange(len(self.parents))
        broader = np.ix_(self.parents, self.parents)
        prior = np.where(has_parent[:, None] | has_parent, np.sqrt(lift[broader] * guess), guess)
        affinity = np.log((met + PAIR_SHRINKAGE * prior) / (expected + PAIR_SHRINKAGE))
        affinity[self.kinds[self.parents] @ self.kinds[self.parents].T > 0] = 0
        # Never having met says less of a rare bottle, and less where its broader kind has.
        unmet = (np.exp(-met / PAIR_SHRINKAGE) + np.exp(-met[broader] / PAIR_SHRINKAGE)) / 2
        strangeness = unmet * (1 - 0.6 * np.exp(-expected))
        strangeness[0] = strangeness[:, 0] = 0
        return {"affinity": (affinity - NEVER_TOGETHER * strangeness).astype(np.float16)}

    def _lift_by_flavour(self, met: Floats, expected: Floats) -> Floats:
        """What their flavours alone say of two ingredients, learned from the pairs that are often seen."""
        tastes = np.array(
            [[0.0] * len(AXES), *([e.flavours.get(a, 0) for a in AXES] for e in self.ingredients)]
        )
        one, other = np.nonzero((expected > 0.5) & (self.kinds @ self.kinds.T < 2))
        rows = (tastes[one, :, None] * tastes[other, None, :]).reshape(len(one), -1)
        weighted = rows.T * np.minimum(expected[one, other], 2 * PAIR_SHRINKAGE)
        lifts = np.log((met[one, other] + 0.5) / (expected[one, other] + 0.5))
        ridge = weighted @ rows + FLAVOUR_SHRINKAGE * np.eye(rows.shape[1])
        by_axes = np.linalg.solve(ridge, weighted @ lifts).reshape(len(AXES), -1)
        guess: Floats = np.exp(tastes @ by_axes @ tastes.T)
        return guess

    def pours(self) -> Floats:
        """(family, ingredient): its usual pour, moved as the family moves that part, then by its record."""
        shape = len(FAMILIES), len(self.rows) + 1
        listed = np.log([1, *(max(each.pour, 0.05) for each in self.ingredients)])
        total, count = np.zeros(shape), np.zeros(shape)
        for example in (each for each in self.recipes if each.measured):
            for pour in playing(example.recipe.pours):
                if pour.ml and (row := self.rows.get(pour.ingredient.name)):
                    cell = FAMILIES.index(example.recipe.family), row
                    total[cell] += example.trust * (np.log(pour.ml) - listed[row])
                    count[cell] += example.trust
        same_part = self.parts @ self.parts.T
        shift = total @ same_part / (count @ same_part + POUR_SHRINKAGE)
        shift += (total - count * shift).sum(axis=0) / (count.sum(axis=0) + POUR_SHRINKAGE)
        shift += (total - count * shift) / (count + POUR_SHRINKAGE)
        is_poured = [False, *(each.pour > 0 for each in self.ingredients)]
        return np.exp(listed + shift) * is_poured


def _shapes(recipes: Sequence[Example]) -> Arrays:
    rum, spirit = bits_of([Part.RUM]), bits_of([Part.SPIRIT])
    shared: dict[tuple[int, bool, bool], float] = {}
    for example in recipes:
        pours = playing(example.recipe.pours)
        parts = [part_of(pour.ingredient) for pour in pours]
        shape = bits_of(parts)
        sober = not any(pour.ingredient.abv for pour in pours)
        # Collections also hold recipes for syrups and for whole jugs.
        if shape.bit_count() < 2 or (sober and not example.measured):
            continue
        # A drink with two of one part says less about the drink with only one.
        weight = (
            example.trust * max(example.trust / TRUST["book"], 1) * 0.5 ** (len(parts) - shape.bit_count())
        )
        hot = example.recipe.method is Method.HOT
        soft = bits_of(part for part, pour in zip(parts, pours, strict=True) if not pour.ingredient.abv)
        is_long = soft & bits_of([Part.SODA, Part.SOFT_DRINK]) and soft & bits_of(TART)
        if not sober and (is_long or {Part.COCONUT, Part.JUICE} <= set(parts)):
            # A fizz or a colada stands up without its spirit.
            shared[soft, hot, True] = shared.get((soft, hot, True), 0) + weight * 0.15
        if shape & (rum | spirit):
            # What works with rum often works with another spirit, and the reverse.
            for base in (rum, spirit):
                key = shape & ~(rum | spirit) | base, hot, sober
                shared[key] = shared.get(key, 0) + weight * (1 if shape & base else 0.12)
        else:
            shared[shape, hot, sober] = shared.get((shape, hot, sober), 0) + weight
    kept = {
        key: n for key, n in sorted(shared.items()) if n >= LEAST_SHAPE_USES / (3 if key[1] or key[2] else 1)
    }
    return {"shapes": np.array(list(kept), dtype=np.int64), "shape_uses": np.array(list(kept.values()))}


def _norms(recipes: Sequence[Example], family: str) -> list[float]:
    """The fields of Norms, in order."""
    members = [each for each in recipes if each.measured and each.recipe.family == family]
    trust = np.array([each.trust for each in members])
    finished = [finish(each.recipe) for each in members]
    sugar, acid, abv = np.array([(each.sugar, each.acid, each.abv) for each in finished]).T
    mixed = [sum(pour.ml for pour in each.recipe.pours if not is_top(pour)) for each in members]
    is_classic = np.array([each.source in ("book", "iba") for each in members])
    is_famous = np.array([each.source == "book" and each.trust > TRUST["book"] for each in members])

    def percentile(values: Floats, *points: float) -> Floats:
        return np.percentile(values, points, weights=trust, method="inverted_cdf")

    def spread(values: Floats, least: float) -> float:
        return max(float(np.ptp(percentile(values, 16, 84))) / 2, least)

    def span(values: Floats, step: float) -> list[float]:
        ends = [
            *percentile(values, *RANGE_PERCENTILES),
            *np.percentile(values[is_classic], (2, 98)),
            *values[is_famous],
        ]
        return [np.floor(min(ends) / step) * step, np.ceil(max(ends) / step + 1e-9) * step]

    usual_sugar, usual_acid, usual_abv = (float(percentile(values, 50)[0]) for values in (sugar, acid, abv))
    # In a tart drink, it is the ratio of sugar to acid that a bartender keeps.
    slope = SUGAR_FOR_ACID * usual_sugar / usual_acid if usual_acid > 0.6 else 0.0
    return [
        *span(sugar, 0.1),
        *span(acid, 0.01),
        usual_sugar,
        slope,
        spread(sugar - slope * acid, 0.5),
        usual_acid,
        spread(acid, 0.1),
        *percentile(abv, *RANGE_PERCENTILES),
        usual_abv,
        spread(np.log(abv + 1), 0.05),
        sum(each.water_ml for each in finished) / sum(mixed),
    ]
