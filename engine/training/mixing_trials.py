"""The generator's figures, from a model that was fitted without the recipes that it is tried on."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from engine.drinks.classics import load_book
from engine.drinks.exclusions import Exclusions
from engine.drinks.measures import Unit, usual_pour
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.drinks.recipe_lines import read_line
from engine.drinks.recipe_text import to_pours
from engine.mixing.amounts import STRENGTH_TOLERANCE, Aim, measure
from engine.mixing.balance import in_range
from engine.mixing.brief import read_wish
from engine.mixing.craft import Craft, Ints, load_craft, unpack
from engine.mixing.csp import FORBIDDEN, Problem, best_drinks, conditional, weigh
from engine.mixing.factors import pose
from engine.mixing.families import family_of
from engine.mixing.invent import RESTARTS, invent
from engine.mixing.parts import playing
from engine.mixing.physics import finish
from engine.mixing.preferences import Preferences
from engine.mixing.wish import Impossible, Wish
from engine.taste.palate import Palate
from engine.training.mixing import TEST_FOLD, Example, examples, fit
from engine.training.mixing_requests import as_shown, broken_constraints, draw_wish
from engine.training.results import SEED, Progress, Result, find_file

SHELVES = 300
SHELF_SIZE = 12
TOP = 5
FLAT_MELT = {Method.SHAKEN: 0.25, Method.STIRRED: 0.2}  # Bar Assistant's


def evaluate(data: Path, progress: Progress) -> list[Result]:
    progress("mixing: reading the recipes")
    every = examples(data)
    known, held_out = ([each for each in every if (each.fold == TEST_FOLD) is side] for side in (False, True))
    craft = unpack(fit(known, progress))
    progress("mixing: requests")
    results = requests(craft, held_out)
    progress("mixing: held-out recipes")
    results += [proportions(craft, held_out), hidden_ingredient(craft, known, held_out)]
    progress("mixing: small shelves")
    return [*results, small_shelves(craft, held_out), arnold(data), classics_in_range()]


def answer(wish: Wish, preferences: Preferences, craft: Craft) -> Recipe | None:
    try:
        return as_shown(invent(wish, preferences, load_pantry(), craft=craft).recipe, wish)
    except Impossible:
        return None


def requests(craft: Craft, held_out: Sequence[Example]) -> list[Result]:
    """A refusal misses the strength and the range."""
    rng, crowd = Random(SEED), Palate.fit([]).preferences()
    drawn = [draw_wish(each.recipe, rng) for each in held_out if each.has_amounts]
    wishes = [replace(wish, unit=unit) for wish in drawn for unit in (Unit.ML, Unit.OZ)]
    answers = [(wish, answer(wish, crowd, craft)) for wish in wishes]
    made = [(wish, recipe) for wish, recipe in answers if recipe]
    misses = [abs(finish(recipe).abv - wish.strength[0]) for wish, recipe in made if wish.strength]
    balanced = sum(in_range(finish(recipe), craft.norms[family_of(recipe)]) for _, recipe in made)
    fussy = [_ruling_out(wish, recipe, rng) for wish, recipe in made[::5]]
    checked = made + [(wish, recipe) for wish in fussy if (recipe := answer(wish, crowd, craft))]
    broken = sum(bool(broken_constraints(recipe, wish)) for wish, recipe in checked)
    note = f"{len(drawn)} requests, each in ml and oz; {len(wishes) - len(made)} refusals"
    near, nearly = (sum(miss <= most for miss in misses) / len(wishes) for most in (STRENGTH_TOLERANCE, 1))
    return [
        Result("Requests", "strength within 0.5", near, target=0.97, note=note),
        Result("Requests", "strength within 1", nearly, target=1),
        Result("Requests", "sugar and acid in range", balanced / len(wishes), target=0.95),
        Result("Requests", "constraints broken", broken, None, 0, True, f"in {len(checked)} drinks"),
    ]


def _ruling_out(wish: Wish, recipe: Recipe, rng: Random) -> Wish:
    """The same wish, without an allergen or a kind of ingredient that its first answer held."""
    pantry = load_pantry()
    held = {
        name
        for pour in recipe.pours
        for name in (*pantry.lineage(pour.ingredient), *pour.ingredient.allergens)
    }
    options = [Exclusions(frozenset({name})) for name in sorted(held)]
    options = [each for each in options if not any(each.forbids(pour.ingredient) for pour in wish.asked)]
    return replace(wish, exclusions=rng.choice(options or [Exclusions()]))


def proportions(craft: Craft, held_out: Sequence[Example]) -> Result:
    """The share of the mix that would have to move to match the author's, given method and strength."""
    ours, usual = [], []
    for recipe in (each.recipe for each in held_out if each.measured):
        unmeasured = [Pour(pour.ingredient, 0, top=pour.top) for pour in recipe.pours]
        aim = Aim(recipe.family, (round(finish(recipe).abv, 1),) * 2)
        ours.append(_apart(measure(craft, unmeasured, recipe.method, aim, Unit.OZ).pours, recipe.pours))
        usual.append(_apart([usual_pour(pour.ingredient) for pour in recipe.pours], recipe.pours))
    note = f"{len(ours)} recipes; {fmean(usual) / fmean(ours):.2f} times as close as usual pours"
    return Result("Proportions", "share misplaced", fmean(ours), fmean(usual), fmean(usual) / 2, True, note)


def _apart(pours: Sequence[Pour], others: Sequence[Pour]) -> float:
    ml = np.array([[pour.ml for pour in each] for each in (pours, others)])
    shares = ml / ml.sum(axis=1, keepdims=True)
    return float(np.abs(shares[0] - shares[1]).sum() / 2)


def hidden_ingredient(craft: Craft, known: Sequence[Example], held_out: Sequence[Example]) -> Result:
    """We rank by the weight of the drink with each ingredient in the gap. A forbidden drink is a miss."""
    pantry, rng = load_pantry(), Random(SEED)
    uses = Counter(pour.name for each in known for pour in playing(each.recipe.pours))
    popular = [name for name, _ in uses.most_common()]
    ours, theirs = [], []
    for recipe in (each.recipe for each in held_out if len(playing(each.recipe.pours)) > 2):
        shown = playing(recipe.pours)
        hidden = shown.pop(rng.randrange(len(shown))).name
        brief = read_wish(Wish(tuple(shown), shelf=tuple(pantry)), pantry, craft)
        mixing = pose(brief, Preferences(), pantry, craft)
        drink, free = np.arange(len(shown) + 1), np.arange(len(shown) + 1, len(mixing.pours))
        weights = conditional(mixing.problem, drink[None], 0, free)[0] if mixing.styles else np.empty(0)
        best = [free[at] for at in np.argsort(-weights)[:TOP] if weights[at] > FORBIDDEN / 2]
        ours.append(hidden in [mixing.pours[index].name for index in best])
        names = {pour.name for pour in shown}
        theirs.append(hidden in [name for name in popular if name not in names][:TOP])
    note = f"{len(ours)} recipes; the baseline is popularity"
    return Result("Hidden ingredient", f"top {TOP}", fmean(ours), fmean(theirs), fmean(theirs), note=note)


def small_shelves(craft: Craft, held_out: Sequence[Example]) -> Result:
    """Each shelf holds what a few recipes call for. Every way to fill the slots from it is weighed."""
    pantry, rng = load_pantry(), Random(SEED)
    found: list[bool] = []
    while len(found) < SHELVES:
        recipes = [each.recipe for each in rng.sample(held_out, SHELF_SIZE)]
        stock = {pour.name: pour.ingredient for recipe in recipes for pour in playing(recipe.pours)}
        wish = draw_wish(recipes[0], rng)
        wish = replace(wish, asked=wish.asked[: rng.randint(0, 1)], shelf=tuple(stock.values())[:SHELF_SIZE])
        problem = pose(read_wish(wish, pantry, craft), Preferences(), pantry, craft).problem
        optimum = weigh(problem, every_drink(problem)).max() if len(problem.shapes) else FORBIDDEN
        if optimum > FORBIDDEN / 2:
            best = best_drinks(problem, RESTARTS, Random(SEED))
            found.append(bool(best) and best[0][0] > optimum - 1e-6)
    return Result(
        "Small shelves", "ICM finds the optimum", fmean(found), target=0.95, note=f"{SHELVES} shelves"
    )


def every_drink(problem: Problem) -> Ints:
    """All the ways to fill the slots. Those that take the same values are interchangeable."""
    alike = Counter(tuple(values.tolist()) for values in problem.slots)
    ways = [
        [
            (*chosen, *[0] * (count - size))
            for size in range(0 not in values, count + 1)
            for chosen in combinations(filter(None, values), size)
        ]
        for values, count in alike.items()
    ]
    return np.array([sum(parts, ()) for parts in product(*ways)])


def arnold(data: Path) -> Result:
    """His recipes, read with our parser and our ingredient table, against the strengths that he gives."""
    path = find_file(
        data, "cocktails/liquid_intelligence_cocktails.tsv", published="Dave Arnold's Liquid Intelligence"
    )
    ours, flat = [], []
    for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        if row["type"] in FLAT_MELT:
            written = [
                read_line(line.strip(), load_pantry()) for line in re.split(r"<.*?>", row["ingredients"])
            ]
            recipe = Recipe(row["name"], tuple(to_pours(written)), Method(row["type"]))
            undiluted = finish(replace(recipe, method=Method.POURED)).abv
            ours.append(abs(finish(recipe).abv - float(row["abv"])))
            flat.append(abs(undiluted / (1 + FLAT_MELT[recipe.method]) - float(row["abv"])))
    note = f"{len(ours)} drinks; the baseline is flat dilution"
    return Result("Arnold's drinks", "mean error, points", fmean(ours), fmean(flat), 0.5, True, note)


def classics_in_range() -> Result:
    """Not a held-out figure: the shipped ranges are meant to take in the classics."""
    norms = load_craft().norms
    passed = [in_range(finish(each.recipe), norms[family_of(each.recipe)]) for each in load_book()]
    return Result("Classics", "sugar and acid in range", fmean(passed), note=f"{len(passed)} drinks")
