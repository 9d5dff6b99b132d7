"""Fit the network that knows how much of each thing a bartender pours."""

from collections.abc import Sequence

import numpy as np

from engine.classify.fields import Matrix
from engine.drinks.measures import Unit, pourable_steps
from engine.drinks.recipe import Recipe
from engine.files import Arrays
from engine.mixing.craft import Craft
from engine.mixing.physics import finish
from engine.mixing.proportions import features
from engine.training.network import Schedule, fit_network

SCHEDULE = Schedule(hidden=(192, 192), members=1, passes=50, weight_decay=1.0)
STEPS = np.array(sorted({1.25, *pourable_steps(Unit.ML), *pourable_steps(Unit.OZ)}))
LEAST_USES = 25  # recipes, for an ingredient to be known to the network by name
BLUR = 0.2  # the share of an author's choice that goes to the amounts around it
BLUR_WIDTH = 0.15  # in logarithms
DROPPED = 0.2  # the share of examples that are shown without their ingredients' names


def fit_amounts(craft: Craft, recipes: Sequence[Recipe]) -> Arrays:
    """A recipe is shown with its strength and, less often, without, since a request may give none."""
    signals, amounts, weights = [], [], []
    for recipe in recipes:
        ml = np.array([pour.ml for pour in recipe.pours])
        both = features(craft, recipe.pours, recipe.method, recipe.family, [finish(recipe).abv, None])
        for signal, share in zip(both, (2, 1), strict=True):
            signals.append(signal[ml > 1].astype(np.float16))
            amounts.append(ml[ml > 1])
            weights += [share] * len(amounts[-1])
    inputs, chances = np.vstack(signals), np.cumsum(weights) / sum(weights)
    apart = np.abs(np.log(STEPS / np.concatenate(amounts)[:, None]))
    wanted = np.exp(-((apart / BLUR_WIDTH) ** 2) / 2).astype(np.float32) + 1e-6
    wanted *= BLUR / wanted.sum(axis=1, keepdims=True)
    wanted[np.arange(len(wanted)), apart.argmin(axis=1)] += 1 - BLUR

    def draw(rng: np.random.Generator, count: int) -> tuple[Matrix, Matrix]:
        rows = np.searchsorted(chances[:-1], rng.random(count))
        batch = inputs[rows].astype(np.float32)
        names = batch[:, -2 * len(craft.known) :]
        names *= rng.random((count, 1)) > DROPPED
        return batch, wanted[rows]

    return {name: members[0] for name, members in fit_network(draw, len(inputs) // 2, SCHEDULE).items()}
