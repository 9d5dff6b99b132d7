"""The cocktail paper's last part: random recipes, its ICM and Tipple's generator, side by side."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
import pandas as pd
from msgspec.structs import replace

from engine.drinks.drink import Drink, Kind
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Recipe
from engine.mixing.invent import invent
from engine.mixing.physics import finish
from engine.mixing.wish import Wish
from engine.taste.menu import Menu
from engine.taste.palate import Palate
from engine.training.mixing_paper import PaperMixer
from engine.training.results import SEED
from engine.training.studies import plots
from engine.training.studies.report import Report

STRENGTHS = (8, 12, 16, 20, 25)

_FEWEST_RECIPES = 4  # that an ingredient must be in
_PUBLISHED_RANDOM_RATING = 5.43
_IN_THE_GLASS, _BEFORE_ICE = "strength error in the glass", "strength error before ice"
_BY_PAIRS, _BY_PALATE = "rating by the pair model", "rating by Tipple's model"


def compare_recipes(rated: list[Drink], pair_model: Any, report: Report, each: int) -> None:
    """Ask each generator for `each` recipes at every strength. `pair_model` was fitted on `rated`."""
    paper, palate, random = _paper_mixer(rated, pair_model), Palate.fit([]), Random(SEED)
    wanted = np.repeat(STRENGTHS, each)
    made = {
        "Random": [paper.random(random) for _ in wanted],
        "The paper's ICM": [paper.solve(strength, random) for strength in wanted.tolist()],
        "Tipple": [recipe for strength in STRENGTHS for recipe in _ours(strength, each, palate)],
    }
    figures = {}
    for maker, recipes in made.items():
        drinks = [Drink(Kind.COCKTAIL, recipe.name, recipe=recipe) for recipe in recipes]
        without_ice = [replace(recipe, method=Method.POURED) for recipe in recipes]
        figures[maker] = {
            _IN_THE_GLASS: _strength_error(recipes, wanted),
            _BEFORE_ICE: None if maker == "Tipple" else _strength_error(without_ice, wanted),
            _BY_PAIRS: pair_model.predict(drinks).mean(),
            _BY_PALATE: palate.means(Menu(drinks, palate.prior)).mean(),
        }

    ours = figures.pop("Tipple")
    for maker, measures in figures.items():
        for measure, figure in measures.items():
            published = _PUBLISHED_RANDOM_RATING if (maker, measure) == ("Random", _BY_PAIRS) else None
            report.compare(f"{maker}: {measure}", figure, published, ours[measure])
    report.section(
        "New recipes",
        f"{each} recipes at each of {', '.join(map(str, STRENGTHS))}% ABV. Strength error is the mean "
        "distance from that. The paper aims at the strength before ice, and Tipple at that in the glass. "
        "Ratings are predictions out of 10, and each generator is favoured by the model that it optimises.",
    )
    table = pd.DataFrame({**figures, "Tipple": ours}).T
    report.plot(
        plots.bars(
            "Strength error in the glass",
            table[[_IN_THE_GLASS]].astype(float),
            "points of ABV from the strength asked",
        )
    )
    examples = {
        maker: [", ".join(pour.name for pour in recipes[place].pours) for place in (each, 3 * each)]
        for maker, recipes in made.items()
    }
    report.table(pd.DataFrame(examples, index=[f"First at {STRENGTHS[place]}%" for place in (1, 3)]).T)


def _paper_mixer(rated: list[Drink], pair_model: Any) -> PaperMixer:
    pours = [pour for drink in rated if drink.recipe for pour in drink.recipe.pours if pour.ml]
    counts = Counter(pour.ingredient.name for pour in pours)
    common = {
        pour.ingredient.name: pour.ingredient
        for pour in pours
        if counts[pour.ingredient.name] >= _FEWEST_RECIPES
    }
    weights = zip(pair_model[-2].feature_names_, pair_model[-1].best_estimator_.coef_.tolist(), strict=True)
    pairs = {tuple(name.split(" + ")): weight for name, weight in weights if " + " in name}
    return PaperMixer(list(common.values()), pairs)


def _ours(strength: float, count: int, palate: Palate) -> Iterator[Recipe]:
    """As /make and then /another would give them."""
    wish, preferences = Wish(strength=(strength, strength)), palate.preferences()
    earlier: list[Recipe] = []
    for seed in range(count):
        earlier.append(invent(wish, preferences, load_pantry(), earlier[-5:], seed).recipe)
        yield earlier[-1]


def _strength_error(recipes: list[Recipe], wanted: Any) -> float:
    return float(np.abs([finish(recipe).abv for recipe in recipes] - wanted).mean())
