"""Which drink to ask about next."""


import numpy as np

from engine.taste.menu import Menu
from engine.taste.palate import Palate
from engine.taste.prior import Floats

QUESTIONS = 10


def lessons(palate: Palate, menu: Menu) -> Floats:
    """For each drink, how much doubt a rating of it would remove about how the person ranks the others."""
    covariance = palate.covariance(menu)
    variance = covariance.diagonal() + menu.noise
    kinds = np.array([drink.kind for drink in menu.drinks])
    alike = (kinds[:, None] == kinds) & ~np.eye(len(kinds), dtype=bool)
    others = np.maximum(alike.sum(axis=0), 1)
    # Any rating shows how generous a person is, so what lifts a whole kind alike does not count.
    contrasts = (covariance - (covariance * alike).sum(axis=0) / others) * alike
    return (contrasts**2).sum(axis=0) / others / variance
