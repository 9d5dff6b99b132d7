"""A beer's style from flavour scores, ABV and IBU."""

from functools import cache

import numpy as np

from engine.classify.fields import Matrix
from engine.classify.flavour_model import FlavourModel, flavour_inputs
from engine.classify.network import ramps, with_gaps_marked
from engine.files import load_model

MODEL = "beer_scores"

_SCORE_KNOTS = np.arange(1, 10, 2, dtype=np.float32)
_ABV_KNOTS = np.arange(3.5, 11, dtype=np.float32)
_WEAKEST_ABV = 0.3  # Keeps the logarithm of an alcohol-free beer in bounds.

# On the square-root scale, where the step from 4 to 9 IBU is as large as that from 64 to 81.
_IBU_SOFTNESS = 0.45
_IBU_STRAYS = 0.003  # the density of beers brewed far outside their style's range


def beer_inputs(flavours: Matrix, abv: Matrix) -> Matrix:
    """What the network sees. It never sees IBU."""
    strength = 3 * np.log(np.clip(abv, _WEAKEST_ABV, 16)[:, None] / 6)
    parts = [flavour_inputs(flavours), with_gaps_marked(strength), ramps(abv[:, None], _ABV_KNOTS)]
    return np.hstack([*parts, ramps(flavours, _SCORE_KNOTS)], dtype=np.float32)


class BeerModel(FlavourModel):
    """The network tells narrow styles apart ("Stout - Oatmeal"), and each label sums its own."""

    kind = "beer"

    def _plain_odds(self, values: Matrix) -> Matrix:
        flavours, abv, ibu = values[:, :-2], values[:, -2], values[:, -1]
        odds = self._network.odds(beer_inputs(flavours, abv))
        stated = ~np.isnan(ibu)
        if stated.any():
            odds[stated] *= self._ibu_likelihood(ibu[stated])
        odds = odds @ self._arrays["style_labels"]
        return odds / odds.sum(axis=1, keepdims=True)

    def _ibu_likelihood(self, ibu: Matrix) -> Matrix:
        """Even across each style's range, and falling away softly outside it."""
        low, high = np.sqrt(self._arrays["ibu_ranges"]).T
        root = np.sqrt(ibu)[:, None]
        inside = np.tanh((root - low) / (2 * _IBU_SOFTNESS)) - np.tanh((root - high) / (2 * _IBU_SOFTNESS))
        return inside / (2 * (high - low)) + _IBU_STRAYS


@cache
def load_beer_model() -> BeerModel:
    return BeerModel(load_model(MODEL))
