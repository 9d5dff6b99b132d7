"""How alike two drinks of any kinds are, from 0 to 1."""

from functools import cache

import numpy as np

from engine.drinks.drink import Drink, Kind
from engine.taste.features import ANY, Features, features_of, split_feature
from engine.taste.known import known_drinks
from engine.taste.prior import Floats

# How much each facet says about what a drink is like. Flavours are the only bridge between kinds.
_FACETS = {
    "ingredient": 0.6, "pair": 0.25, "family": 0.7, "style": 0.8, "group": 0.6, "region": 0.4, "country": 0.2,
    "maker": 0.3, "strength": 0.3, "flavour": 1.0,
}  # fmt: skip
_TELLING = {"smoky": 2.0, "bitter": 1.4, "roasty": 1.4}  # flavours that a drink is remembered by


def similarities(drink: Drink, kind: Kind) -> Floats:
    """The cosine of a drink with each known drink of a kind."""
    menu, (weights, lengths) = known_drinks(kind), _scales(kind)
    features: Features = {name: _weight(name) * amount for name, amount in features_of(drink).items()}
    vector = np.zeros(len(menu.features))
    for name in features.keys() & menu.features.keys():
        vector[menu.features[name]] = features[name]
    length = float(np.linalg.norm(list(features.values())))
    return menu.dot(vector * weights) / (lengths * length + 1e-9)


def similarities_within(kind: Kind, place: int) -> Floats:
    """The same for the known drink at `place`."""
    menu, (weights, lengths) = known_drinks(kind), _scales(kind)
    vector = np.zeros(len(menu.features))
    vector[menu.columns[menu.entries(place)]] = menu.values[menu.entries(place)]
    return menu.dot(vector * weights**2) / (lengths * lengths[place] + 1e-9)


@cache
def _scales(kind: Kind) -> tuple[Floats, Floats]:
    menu = known_drinks(kind)
    weights = np.array([_weight(feature) for feature in menu.features])
    return weights, np.sqrt(menu.dot(weights**2, power=2))


def _weight(feature: str) -> float:
    scope, facet, value = split_feature(feature)
    is_counted_twice = facet in ("flavour", "strength") and scope != ANY
    return 0.0 if is_counted_twice else _FACETS.get(facet, 0.0) * _TELLING.get(value, 1.0)
