"""Trains the prior that every palate starts from. No test person's rating takes part."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace

from engine.drinks.drink import Kind
from engine.taste.features import ANY
from engine.taste.palate import Palate
from engine.taste.prior import Habits, Prior, save_prior
from engine.training import taste_benchmark
from engine.training.data.raters import PANELS, Panel, cocktail_crowd
from engine.training.results import SEED, Progress, Result
from engine.training.taste_crowd import VOTE_VARIANCE, Crowd, CrowdWeights, fit_crowd, fit_weights
from engine.training.taste_people import FACTORS, People, fit_people
from engine.training.taste_trials import histories, menu_and_scores, shuffles

# No data follows one person across kinds of drink, so these spreads, in points, are a modest guess.
CROSSING = {f"{ANY}|level": 0.2, f"{ANY}|flavour": 0.1, f"{ANY}|strength": 0.03}
SMOKE = {f"{ANY}|flavour|smoky": 0.3}  # the one flavour that is much the same thing in any glass

# Reviewers choose what they like and mark it against its style, so their tastes seem to differ very little.
# These floors, as shares of the noise, leave something for a strong conviction to multiply.
LEAST_SPREADS = {"style": 0.2, "group": 0.2, "region": 0.14, "country": 0.1, "flavour": 0.15, "strength": 0.1}
# Multiples of them, as high as validation people of each kind allow at next to no cost.
FLOORS = {Kind.WINE: 1, Kind.BEER: 2, Kind.WHISKY: 3}

# Real ratings have more outliers than the likelihood expects, so validation people prefer narrower spreads.
CAUTION = 0.85

# Cocktails have no panel to learn from: four in five Food.com ratings are five stars, and Barspoon is a test.
COCKTAIL_PEOPLE = People(
    loadings={},
    spreads={
        "cocktail|level": 0.85,
        "cocktail|crowd": 0.05,
        "cocktail|ingredient": 0.24,
        "cocktail|pair": 0.08,
        "cocktail|family": 0.2,
        "cocktail|flavour": 0.24,
        "cocktail|strength": 0.08,
        "cocktail|balance": 0.1,
    },
    noise=1.2,
    discord=0.0,
)
OTHER_SPREADS = {"other|level": 1.0, "other|word": 0.3}

SMALLEST_WEIGHT = 0.002  # points; smaller ones would only slow the start


def train(data: Path, out: Path, progress: Progress) -> None:
    panels, crowds, fits, people = {}, {}, {}, {}
    for kind, load in PANELS.items():
        progress(f"taste: how people rate {kind}")
        panels[kind], _ = load(data).split()
        crowds[kind] = fit_crowd(panels[kind])
        fits[kind] = crowds[kind].fit
        people[kind] = _tempered(fit_people(panels[kind], crowds[kind], kind, CROSSING), FLOORS[kind])
    progress("taste: the crowd's cocktails")
    drinks, means, votes = cocktail_crowd(data)
    fits[Kind.COCKTAIL], people[Kind.COCKTAIL] = (
        fit_weights(drinks, means, VOTE_VARIANCE / votes),
        COCKTAIL_PEOPLE,
    )

    progress("taste: calibrating ranges")
    prior = assemble(fits, people)
    reaches = {kind: _reach(prior, panels[kind], crowds[kind]) for kind in PANELS}
    usual = float(np.mean(list(reaches.values())))
    habits = {kind: replace(habit, reach=reaches.get(kind, usual)) for kind, habit in prior.habits.items()}
    about = {
        "data": "BeerAdvocate reviews, X-Wines, Reddit whisky ratings and 1001cocktails; no test people",
        "factors": FACTORS,
        "crossing": CROSSING | SMOKE,
        "least_spreads": LEAST_SPREADS,
        "cocktail_spreads": COCKTAIL_PEOPLE.spreads,
        "floors": FLOORS,
        "caution": CAUTION,
        "seed": SEED,
    }
    save_prior(replace(prior, habits=habits), about, out)


def evaluate(data: Path, progress: Progress) -> list[Result]:
    return taste_benchmark.evaluate(data, progress)


def assemble(fits: dict[Kind, CrowdWeights], people: dict[Kind, People]) -> Prior:
    """One prior for every kind, each with factors of its own. Its ranges have yet to be calibrated."""
    weights = {name: weight for fit in fits.values() for name, weight in fit.weights.items()}
    factored = [each.loadings for each in people.values() if each.loadings]
    names = {name for name, weight in weights.items() if abs(weight) >= SMALLEST_WEIGHT}.union(*factored)
    rows = {name: row for row, name in enumerate(sorted(names))}
    crowd = np.array([*(weights.get(name, 0.0) for name in rows), 0.0], dtype=np.float32)
    loadings = np.zeros((len(crowd), len(factored), FACTORS), dtype=np.float32)
    for block, by_name in enumerate(factored):
        loadings[[rows[name] for name in by_name], block] = list(by_name.values())

    spreads = (
        CROSSING
        | SMOKE
        | OTHER_SPREADS
        | {name: spread for each in people.values() for name, spread in each.spreads.items()}
    )
    habits = {
        kind: Habits(fit.centre, people[kind].noise, people[kind].discord, fit.unexplained, reach=1)
        for kind, fit in fits.items()
    }
    habits[Kind.OTHER] = habits[Kind.COCKTAIL]
    return Prior(rows, crowd, loadings.reshape(len(crowd), -1), spreads, habits)


def _tempered(people: People, floor: float) -> People:
    unit = floor * people.noise**0.5
    spreads = {
        facet: CAUTION * max(spread, LEAST_SPREADS.get(facet.partition("|")[2], 0.0) * unit)
        for facet, spread in people.spreads.items()
    }
    loadings = {feature: CAUTION * loading for feature, loading in people.loadings.items()}
    return replace(people, spreads=spreads, loadings=loadings)


def _reach(prior: Prior, panel: Panel, crowd: Crowd) -> float:
    """How many standard deviations take in four of a person's five ratings, after ten have been revealed."""
    random = np.random.default_rng(SEED)
    errors = []
    for history in histories(panel, crowd.others):
        for order in shuffles(history, 1, random):
            palate = Palate.fit(order[:10], prior)
            menu, scores = menu_and_scores(order[10:20], prior)
            errors.append(abs(scores - palate.means(menu)) / palate.deviations(menu))
    return float(np.quantile(errors, 0.8))
