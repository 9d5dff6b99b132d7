"""Drinks encoded once, so that any palate can score them all in a few array operations."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from engine.drinks.drink import Drink, Kind
from engine.taste.features import features_of
from engine.taste.prior import Floats, Prior, load_prior

if TYPE_CHECKING:
    from engine.drinks.classics import Classic
    from engine.drinks.entry import Entry


def identity_of(drink: Drink) -> tuple[str, int]:
    """Its key, and a number that tells apart recipes of one name, such as a drink and its tweak."""
    pours = drink.recipe.pours if drink.recipe else ()
    return drink.key, hash(tuple([(pour.ingredient.name, round(pour.ml)) for pour in pours]))


class Menu:
    """A sparse matrix of drinks by features. Drink `i` owns the entries from `starts[i]` to `starts[i + 1]`."""

    def __init__(self, drinks: Sequence[Drink], prior: Prior | None = None) -> None:
        prior = prior or load_prior()
        self.drinks = drinks
        self.features: dict[str, int] = {}
        columns, values, starts = [], [], [0]
        for drink in drinks:
            features = features_of(drink)
            features[f"{drink.kind.value}|crowd|"] = (
                0.0  # last, and filled in once the crowd's view is summed
            )
            columns += [self.features.setdefault(feature, len(self.features)) for feature in features]
            values += features.values()
            starts.append(len(values))
        self.starts = np.array(starts)
        self.owners = np.repeat(np.arange(len(drinks)), np.diff(self.starts))
        self.columns = np.array(columns, dtype=np.intp)
        self.values = np.array(values)
        self.spreads = prior.spreads_of(self.features)

        rows = prior.rows_of(self.features)
        habits = [prior.habits[drink.kind] for drink in drinks]
        centres = np.array([habit.centre for habit in habits])
        scores = np.array([drink.crowd for drink in drinks], dtype=float)
        unscored = np.isnan(scores)
        self.consensus = np.where(unscored, centres + self.dot(prior.crowd[rows]), scores)
        self.values[self.starts[1:] - 1] = self.consensus - centres
        self.noise = np.array([habit.noise for habit in habits])
        self.noise += unscored * [habit.unscored for habit in habits]
        self.reach = np.array([habit.reach for habit in habits])
        loaded = self.values[:, None] * prior.loadings[rows[self.columns]]
        self.factors: Floats = np.add.reduceat(loaded, self.starts[:-1])

    @cached_property
    def identities(self) -> list[tuple[str, int]]:
        return [identity_of(drink) for drink in self.drinks]

    def dot(self, weights: NDArray[np.floating]) -> Floats:
        """Each drink's sum, given a weight for each of `features`."""
        return np.add.reduceat(self.values * weights[self.columns], self.starts[:-1])

    def design(self, places: NDArray[np.intp], width: int, start: int = 0, stop: int | None = None) -> Floats:
        """Dense rows whose weights are all standard normal a priori: the factors, then features at `places`.

        A feature whose place is -1 is left out.
        """
        factors = self.factors[start:stop]
        entries = slice(self.starts[start], self.starts[start + len(factors)])
        columns = self.columns[entries]
        rows = np.zeros((len(factors), width + 1))
        rows[:, : factors.shape[1]] = factors
        rows[self.owners[entries] - start, places[columns]] = self.values[entries] * self.spreads[columns]
        return rows[:, :-1]

    def prior_covariance(self) -> Floats:
        """How people's ratings of every two drinks vary together, noise aside."""
        factors = self.factors.shape[1]
        rows = self.design(factors + np.arange(len(self.features)), factors + len(self.features))
        return rows @ rows.T

    def prior_variance(self) -> Floats:
        """How far people differ on each drink, noise aside."""
        own = (self.values * self.spreads[self.columns]) ** 2
        return np.add.reduceat(own, self.starts[:-1]) + (self.factors**2).sum(axis=1)


@cache
def known_drinks(kind: Kind) -> Menu:
    """The book of classics in its own order, or the wines, beers or whiskies that are worth suggesting."""
    return Menu([entry.drink for entry in known_entries(kind)])


def known_entries(kind: Kind) -> "Sequence[Classic | Entry]":
    # Imported here, since predicting one drink needs neither table.
    from engine.drinks.catalogue import all_drinks
    from engine.drinks.classics import load_book

    return list(load_book()) if kind is Kind.COCKTAIL else all_drinks(kind)
