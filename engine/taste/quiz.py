"""Which drink to ask about next."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from engine.drinks.drink import Drink, Kind
from engine.drinks.exclusions import Exclusions
from engine.taste.known import avoided_in, known_entries
from engine.taste.menu import Menu
from engine.taste.palate import Palate
from engine.taste.prior import Floats

QUESTIONS = 10

# Of the questions. Cocktails differ most from one another, and their taste is also what /make works from.
_SHARES = {Kind.COCKTAIL: 4, Kind.WINE: 2, Kind.BEER: 2, Kind.WHISKY: 2}


def next_question(
    palate: Palate, kinds: Sequence[Kind], exclusions: Exclusions, passed: Collection[str]
) -> Drink | None:
    """The drink that would teach most, of the kind whose turn it is.

    `passed` holds the keys of the drinks that the person has never had.
    """

    def turn(kind: Kind) -> float:
        never_had = sum(key.startswith(kind) for key in passed)
        return (1 + palate.counts.get(kind, 0) + 1.5 * never_had) / _SHARES[kind]

    for kind in sorted(kinds, key=turn):
        menu = askable(kind, exclusions)
        if open_places := [
            at for at, key in enumerate(menu.keys) if key not in passed and key not in palate.tasted
        ]:
            return menu.drinks[max(open_places, key=lessons(palate, menu).__getitem__)]
    return None


@lru_cache(maxsize=64)
def askable(kind: Kind, exclusions: Exclusions) -> Menu:
    """The best-known drinks that are not avoided, and the next best where those are too few."""
    drinks: list[Drink] = []
    for fame in (3, 2):
        if len(drinks) < QUESTIONS:
            known = (entry.drink for entry in known_entries(kind) if entry.fame == fame)
            drinks += [drink for drink in known if not avoided_in(drink, exclusions)]
    return Menu(drinks)


def lessons(palate: Palate, menu: Menu) -> Floats:
    """For each of a menu of one kind, how much doubt its rating would remove about how the others rank."""
    rows, explained = menu.prior_rows(palate.conviction), palate.explained(menu)
    covariance = rows @ rows.T - explained @ explained.T
    variance = covariance.diagonal() + menu.noise
    apart = ~np.eye(len(variance), dtype=bool)
    others = max(len(variance) - 1, 1)
    # Any rating shows how generous a person is, so what lifts the whole kind alike does not count.
    contrasts = (covariance - (covariance * apart).sum(axis=0) / others) * apart
    return (contrasts**2).sum(axis=0) / others / variance
