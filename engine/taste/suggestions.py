"""A varied few drinks to try next."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.drinks.drink import Drink, Kind
from engine.drinks.entry import Category, Entry
from engine.drinks.exclusions import Exclusions
from engine.taste.known import allowed, known_drinks, known_entries, standing_of
from engine.taste.palate import Palate
from engine.taste.prior import Floats
from engine.taste.similarity import similarities, similarities_within
from engine.text import fold

PAGE = 5  # suggestions, of which the last is a long shot

_CROWD_SHARE = 0.35  # of the crowd's view, in choosing: in full, it would give everyone much the same list
_COCKTAIL_CROWD_SHARE = 0.1  # That crowd is one site's members, who favour vodka and juice.
_FOR_BEGINNERS = 2
_CLEAR_TASTE = 0.4  # points: the standard deviation, over a kind, of the personal part of its predictions
_MOST_EMPHASIS = 6

# What a drink's predicted rating is traded against, in points.
_PER_STANDING = 0.3  # a bottle that nobody stocks is poor advice
_SAMENESS = 0.8  # for being just like one that is already on the list
_LIKENESS = 6.0  # for being just like the drink that was named
_AT_HOME = 10.0  # for needing nothing more than the shelf
_DARING = 2.0  # standard deviations of what is untested, that a long shot is credited with

_NEAREST = 20  # drinks of a kind that count as like the one that was named


class Craving(Struct, frozen=True):
    """What the suggestions are narrowed to."""

    kinds: Mapping[Kind, Callable[[Drink], bool] | None]  # each with any test that its drinks must pass
    exclusions: Exclusions = Exclusions()
    like: Drink | None = None
    at_home: frozenset[int] = frozenset()  # places in the book of the classics that the shelf makes


class Suggestion(Struct, frozen=True):
    drink: Drink
    at_home: bool
    is_long_shot: bool


def suggestions(palate: Palate, craving: Craving) -> Iterator[Suggestion]:
    """Page after page, until nothing is left. The kinds share the places in proportion to their votes."""
    pools = {kind: _Pool(kind, palate, craving) for kind in craving.kinds}
    votes = _votes(palate, pools)
    seats = dict.fromkeys(pools, 0)
    while seats:
        kind = max(seats, key=lambda kind: votes[kind] / (1 + 2 * seats[kind]))
        taken = sum(len(pool.taken) for pool in pools.values())
        if suggestion := pools[kind].take(daring=(taken + 1) % PAGE == 0):
            seats[kind] += 1
            yield suggestion
        else:
            del seats[kind]


def _has_tried(palate: Palate, entry: Entry) -> bool:
    """Rating "2019 Rioja reserva" counts for Rioja and for Tempranillo, and "Lagavulin" for Lagavulin 16."""
    drink = entry.drink
    facet = "style" if entry.category is Category.STYLE else "region"
    if palate.has_tasted(f"{drink.kind}|{facet}|{entry.name}"):
        return True
    return any(name in palate.names[drink.kind] for name in _names_of(entry.name, entry.aliases))


@lru_cache(maxsize=1024)
def _names_of(name: str, aliases: tuple[str, ...]) -> list[str]:
    return [f" {fold(each)} " for each in (name, *aliases) if not each.startswith("~")]


class _Pool:
    """The drinks of one kind that are still to be had."""

    def __init__(self, kind: Kind, palate: Palate, craving: Craving) -> None:
        self.taken: list[int] = []
        self._kind, self._palate, self._craving = kind, palate, craving
        self._menu = known_drinks(kind)
        self._open: NDArray[np.bool_] = allowed(kind, craving.exclusions).copy()
        self._sameness = np.zeros(len(self._open))
        self._at_home = craving.at_home if kind is Kind.COCKTAIL else frozenset()
        weights = palate.weights(self._menu)
        self.fondness = float(self._menu.dot(weights).mean())
        weights[self._menu.features[f"{kind}|crowd|"]] = 0
        rated = palate.counts.get(kind, 0)
        # A beginner in a kind gets what is well liked and easy to find, and less so with each rating.
        general = (1 + _FOR_BEGINNERS / (1 + rated / 2)) * _general_merits(kind)
        self._merits = general + _emphasised(self._menu.dot(weights), rated > 0)
        self._merits[list(self._at_home)] += _AT_HOME
        if craving.like:
            likeness = similarities(craving.like, kind)
            self._merits += _LIKENESS * likeness
            nearest = (place for place in np.argsort(-likeness).tolist() if self._is_wanted(place))
            self._open &= np.isin(np.arange(len(likeness)), list(islice(nearest, _NEAREST)))

    def take(self, *, daring: bool) -> Suggestion | None:
        if self.taken:
            self._sameness = np.maximum(self._sameness, similarities_within(self._kind, self.taken[-1]))
        merits = self._merits - _SAMENESS * self._sameness + (self._upsides() if daring else 0)
        for place in np.argsort(-merits, kind="stable").tolist():
            is_wanted, self._open[place] = self._is_wanted(place), False
            if is_wanted:
                self.taken.append(place)
                return Suggestion(self._menu.drinks[place], place in self._at_home, daring)
        return None

    def _upsides(self) -> Floats:
        """What the features that the person has never tasted could add."""
        untested = (self._menu.spreads(self._palate.conviction) * self._palate.untasted(self._menu)) ** 2
        return _DARING * np.sqrt(self._palate.scatter * self._menu.dot(untested, power=2))

    def _is_wanted(self, place: int) -> bool:
        """Asked only of the best candidates, since the answer takes a while."""
        key, entry, craving = self._menu.keys[place], known_entries(self._kind)[place], self._craving
        fits = craving.kinds[self._kind]
        return (
            bool(self._open[place])
            and key not in self._palate.tasted
            and not (craving.like and key == craving.like.key)
            and (fits is None or fits(self._menu.drinks[place]))
            and not (isinstance(entry, Entry) and _has_tried(self._palate, entry))
        )


def _emphasised(tastes: Floats, is_rated: bool) -> Floats:
    """A few ratings show which way a taste lies well before how far, so a faint one is followed up."""
    emphasis = np.clip(_CLEAR_TASTE / (tastes.std() + 1e-9), 1, _MOST_EMPHASIS) if is_rated else 1
    return emphasis * tastes


@cache
def _general_merits(kind: Kind) -> Floats:
    """What speaks for each drink, whoever asks. That reviewers mark up strong drinks does not."""
    menu = known_drinks(kind)
    is_strength = np.array(["|strength|" in feature for feature in menu.features])
    standings = np.array([standing_of(entry) for entry in known_entries(kind)])
    share = _COCKTAIL_CROWD_SHARE if kind is Kind.COCKTAIL else _CROWD_SHARE
    return _PER_STANDING * standings + share * menu.dot(menu.crowd_weights * ~is_strength)


def _votes(palate: Palate, pools: Mapping[Kind, _Pool]) -> dict[Kind, float]:
    """More for a kind that the person often rates, or rates higher than the crowd does."""
    return {
        kind: (0.3 + palate.counts.get(kind, 0)) ** 0.7 * 1.4**pool.fondness for kind, pool in pools.items()
    }
