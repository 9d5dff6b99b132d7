"""The drinks that Tipple can name: the book of classics, and the wines, beers and whiskies of its tables."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.drinks.catalogue import all_drinks
from engine.drinks.classics import Classic, load_book
from engine.drinks.drink import Drink, Kind
from engine.drinks.entry import Entry
from engine.drinks.exclusions import ALCOHOL, Exclusions
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.pantry import load_pantry
from engine.files import read_table, split_cell
from engine.taste.menu import Menu
from engine.text import fold

KINDS = (Kind.COCKTAIL, Kind.WINE, Kind.BEER, Kind.WHISKY)

MARKED = 0.6  # of a flavour, from 0 to 1


@cache
def known_entries(kind: Kind) -> Sequence[Classic | Entry]:
    """The book in its own order, or the wines, beers or whiskies that are worth suggesting."""
    return list(load_book()) if kind is Kind.COCKTAIL else all_drinks(kind)


@cache
def known_drinks(kind: Kind) -> Menu:
    return Menu([entry.drink for entry in known_entries(kind)])


def standing_of(entry: Classic | Entry) -> float:
    """How readily a bartender would offer it to a stranger. The Shirley Temple is famous, but no staple."""
    return entry.fame + (isinstance(entry, Classic) and "staple" in entry.tags)


def marked_flavours(drink: Drink) -> list[str]:
    """The strongest first."""
    marked = [axis for axis, amount in drink.flavours.items() if amount >= MARKED]
    return sorted(marked, key=lambda axis: -drink.flavours[axis])


@lru_cache(maxsize=128)
def allowed(kind: Kind, exclusions: Exclusions) -> NDArray[np.bool_]:
    """Which of the known drinks hold nothing that is avoided."""
    return np.array([not avoided_in(entry.drink, exclusions) for entry in known_entries(kind)])


def avoided_in(drink: Drink, exclusions: Exclusions) -> list[str]:
    """The excluded names that rule a drink out. Even an optional part does, since a bar will put it in."""
    if not exclusions:
        return []
    if drink.recipe:
        return sorted({reason for _, reason in exclusions.conflicts(drink.recipe)})
    pantry, tree = load_pantry(), load_tree()
    label = f" {fold(' '.join([drink.name, drink.style, drink.group, drink.region, drink.country]))} "
    held: set[str] = set()
    for words, name in _contents(drink.kind):
        if any(word in label for word in words):
            held |= tree.traces(pantry[name]) | set(pantry[name].allergens)
    held = {name for name in held if f" {name} free " not in label}
    return sorted(exclusions.names & (held if drink.abv == 0 else held | {ALCOHOL}))


@cache
def _contents(kind: Kind) -> list[tuple[list[str], str]]:
    """Words on a label, and the ingredient that they mean is in the glass. A space is on any label."""
    return [
        ([f" {word} " for word in split_cell(row["words"])] or [" "], row["ingredient"])
        for row in read_table("contents")
        if row["kind"] == kind
    ]
