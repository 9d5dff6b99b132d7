"""Drinks encoded once, so that any palate can score them all in a few array operations."""

from collections.abc import Sequence
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from engine.drinks.drink import Drink
from engine.taste.features import features_of
from engine.taste.posterior import Rows
from engine.taste.prior import Floats, Prior, load_prior, noise_factors


def build_of(drink: Drink) -> int:
    """A number that tells apart recipes of one name, such as a drink and its tweak."""
    pours = drink.recipe.pours if drink.recipe else ()
    return crc32("".join([f"{pour.ingredient.name}{pour.ml:.0f}" for pour in pours]).encode())


class Menu:
    """A sparse matrix of drinks by features. Drink `i` owns the entries `starts[i]` to `starts[i + 1]`."""

    def __init__(self, drinks: Sequence[Drink], prior: Prior | None = None) -> None:
        prior = prior or load_prior()
        self.drinks = drinks
        self.features: dict[str, int] = {}
        columns: list[int] = []
        values: list[float] = []
        starts = [0]
        for drink in drinks:
            features = features_of(drink)
            # Last, and filled in once the crowd's view is summed.
            features[f"{drink.kind.value}|crowd|"] = 0.0
            columns += [self.features.setdefault(feature, len(self.features)) for feature in features]
            values += features.values()
            starts.append(len(values))
        self.starts = np.array(starts)
        self.owners = np.repeat(np.arange(len(drinks)), np.diff(self.starts))
        self.columns = np.array(columns, dtype=np.intp)
        self.values = np.array(values)
        self._prior = prior
        self._spreads: dict[float, Floats] = {}

        rows = prior.rows_of(self.features)
        self.crowd_weights = prior.crowd[rows]
        self.loadings = prior.loadings[rows]
        habits = [prior.habits[drink.kind] for drink in drinks]
        centres = np.array([habit.centre for habit in habits])
        scores = np.array([drink.crowd for drink in drinks], dtype=float)
        unscored = np.isnan(scores)
        self.consensus = np.where(unscored, centres + self.dot(self.crowd_weights), scores)
        self.values[self.starts[1:] - 1] = self.consensus - centres
        self.noise = np.array([habit.noise for habit in habits])
        self.noise *= noise_factors(np.array([habit.discord for habit in habits]), self.consensus - centres)
        self.noise += unscored * [habit.unscored for habit in habits]
        self.reach = np.array([habit.reach for habit in habits])
        loaded = self.values[:, None] * self.loadings[self.columns]
        self.factors: Floats = np.add.reduceat(loaded, self.starts[:-1])

    @cached_property
    def keys(self) -> list[str]:
        return [drink.key for drink in self.drinks]

    def spreads(self, conviction: float) -> Floats:
        """How far people's weights for each feature differ."""
        if conviction not in self._spreads:
            self._spreads[conviction] = self._prior.spreads_of(self.features, conviction)
        return self._spreads[conviction]

    def entries(self, place: int) -> slice:
        return slice(self.starts[place], self.starts[place + 1])

    def dot(self, weights: NDArray[np.floating], power: int = 1) -> Floats:
        """Each drink's sum of its amounts to a power, given a weight for each of `features`."""
        return np.add.reduceat(self.values**power * weights[self.columns], self.starts[:-1])

    def design(
        self, places: NDArray[np.intp], conviction: float, start: int = 0, stop: int | None = None
    ) -> Rows:
        """Rows whose weights are all standard normal a priori: the factors, then each feature at its place.

        A feature whose place is -1 is left out.
        """
        factors = self.factors[start:stop]
        entries = slice(self.starts[start], self.starts[start + len(factors)])
        columns, placed = self.columns[entries], places >= 0
        count = factors.shape[1]
        compact = np.where(placed, count + np.cumsum(placed) - 1, -1)
        rows = np.zeros((len(factors), count + placed.sum() + 1))
        rows[:, :count] = factors
        amounts = self.values[entries] * self.spreads(conviction)[columns]
        rows[self.owners[entries] - start, compact[columns]] = amounts
        return Rows(rows[:, :-1], np.append(np.arange(count), places[placed]))

    def prior_rows(self, conviction: float) -> Floats:
        """Vectors whose products say how people's ratings of two drinks vary together, noise aside."""
        return self.design(np.arange(len(self.features)), conviction).values

    def prior_variance(self, conviction: float) -> Floats:
        """How far people differ on each drink, noise aside."""
        return self.dot(self.spreads(conviction) ** 2, power=2) + (self.factors**2).sum(axis=1)
