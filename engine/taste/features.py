"""What the taste model sees of a drink, in training and in use.

A feature is named "scope|facet|value", as in "wine|style|Riesling". Its scope is a kind of drink, or "any"
for the few that carry a taste from one kind to another.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import combinations
from math import log

from engine.drinks.classics import load_book
from engine.drinks.drink import Drink, Kind
from engine.drinks.ingredient import Role
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.likeness import is_garnish
from engine.drinks.recipe import Recipe
from engine.mixing.balance import flavours_of
from engine.mixing.families import family_of
from engine.mixing.parts import part_of
from engine.mixing.physics import Finished, finish
from engine.mixing.preferences import Preferences
from engine.text import fold

Features = dict[str, float]

ANY = "any"
# What the generator can act on.
STEERING = ("cocktail|ingredient|", "cocktail|pair|", "cocktail|family|", "cocktail|flavour|", "any|flavour|")

# The usual ABV of each kind, and the ratio to it that counts as one step stronger.
_STRENGTH = {Kind.COCKTAIL: (18, 1.6), Kind.WINE: (13, 1.15), Kind.BEER: (6, 1.5), Kind.WHISKY: (46, 1.2)}
_SUGAR, _ACID = (8, 5), (0.5, 0.5)  # a cocktail's usual g per 100 ml, and one step from it
_MOST_STEPS = 2.0

_AGE = re.compile(r"([3-9]|[1-3][0-9])(?:y|yo|yr)?")
_USUAL_AGE = 12
_SHORTEST_WORD = 4  # letters, which leaves out "the" and "del"
_MOST_WORDS = 8
_USUAL_MIX_ML = 120
_MOST_PAIRED = 6  # ingredients of one recipe, so that a punch does not drown the rest in pairs


def split_feature(feature: str) -> list[str]:
    """Scope, facet and value."""
    return feature.split("|", 2)


def facet_of(feature: str) -> str:
    """The "scope|facet" that a feature belongs to."""
    return feature[: feature.index("|", feature.index("|") + 1)]


def features_of(drink: Drink) -> Features:
    kind = drink.kind.value
    features = {f"{ANY}|level|": 1.0, f"{kind}|level|": 1.0}
    abv, flavours = drink.abv, drink.flavours
    if drink.recipe:
        finished = finish(drink.recipe)
        features |= _recipe_features(drink.recipe) | _balance_features(finished)
        features |= _word_features(drink.kind, drink.recipe.name)
        abv, flavours = finished.abv, flavours_of(drink.recipe)
    else:
        features |= _label_features(drink)
    for axis, amount in flavours.items():
        features[f"{kind}|flavour|{axis}"] = features[f"{ANY}|flavour|{axis}"] = amount
    if abv is not None and drink.kind in _STRENGTH:
        usual, step = _STRENGTH[drink.kind]
        steps = _limited(log(max(abv, 1) / usual, step))
        features[f"{kind}|strength|"] = features[f"{ANY}|strength|"] = steps
    return features


def preferences_from(weights: Features) -> Preferences:
    """Weights of cocktails' features, with each ingredient taken at its usual pour."""
    ingredients = load_tree().ingredients
    found = Preferences({}, {}, {}, {})
    for feature, weight in weights.items():
        match split_feature(feature):
            case _, "ingredient", name:
                share = min(ingredients[name].pour / _USUAL_MIX_ML, 0.6) if name in ingredients else 0.25
                found.ingredients[name] = weight * _amount(share)
            case _, "pair", names if abs(weight) >= 0.01:  # Smaller ones only cost time.
                first, _, second = names.partition("|")
                found.pairs[first, second] = weight
            case _, "family", name:
                found.families[name] = weight
            case _, "flavour", axis:
                found.flavours[axis] = found.flavours.get(axis, 0.0) + weight
    return found


def _label_features(drink: Drink) -> Features:
    facts = {
        "style": drink.style,
        "group": drink.group,
        "country": drink.country,
        "region": drink.region,
        "maker": drink.maker,
    }
    features = {f"{drink.kind.value}|{facet}|{value}": 1.0 for facet, value in facts.items() if value}
    return features | _word_features(drink.kind, drink.name, fold(" ".join(facts.values())).split())


def _word_features(kind: Kind, name: str, covered: Collection[str] = ()) -> Features:
    """The rest of a label says much: "Reserva", "Barrel Aged", "18"."""
    features = {}
    for word in [word for word in fold(name).split() if word not in covered][:_MOST_WORDS]:
        if word.isalpha() and len(word) >= _SHORTEST_WORD:
            features[f"{kind.value}|word|{word}"] = 1.0
        elif kind is Kind.WHISKY and (age := _AGE.fullmatch(word)):
            features.setdefault("whisky|age|", log(int(age[1]) / _USUAL_AGE, 2))
    return features


def _limited(steps: float) -> float:
    return max(-_MOST_STEPS, min(steps, _MOST_STEPS))


def _balance_features(finished: Finished) -> Features:
    return {
        "cocktail|balance|sweet": _limited((finished.sugar - _SUGAR[0]) / _SUGAR[1]),
        "cocktail|balance|sour": _limited((finished.acid - _ACID[0]) / _ACID[1]),
    }


def _amount(share: float) -> float:
    """How much an ingredient counts, given its share of the mix. Being there at all counts for a half."""
    return 0.5 + 2 * share


def _recipe_features(recipe: Recipe) -> Features:
    pours = [pour for pour in recipe.pours if pour.ingredient.role is not Role.ICE and not is_garnish(pour)]
    total = sum(pour.ml for pour in pours) or 1.0
    shares: Features = {}
    bottles, parts = set(), set()
    for place, pour in enumerate(pours):
        kinds, bottle = _kinds(pour.ingredient.name, pour.ingredient.parent)
        for feature in kinds:
            shares[feature] = shares.get(feature, 0.0) + pour.ml / total
        if place < _MOST_PAIRED:
            bottles.add(bottle)
            parts.add(part_of(pour.ingredient).name)
    features = {feature: _amount(share) for feature, share in shares.items()}
    features[f"cocktail|family|{family_of(recipe)}"] = 1.0
    for first, second in combinations(sorted(bottles), 2):
        features[f"cocktail|pair|{first}|{second}"] = 1.0
    # Most pairs of bottles are too rare to learn, but the parts that they play are not: liqueur with juice.
    for first, second in combinations(sorted(parts), 2):
        features[f"cocktail|parts|{first}|{second}"] = 1.0
    if classic := load_book().find(recipe.name, typos=False):
        features["cocktail|classic|"] = 1.0
        if classic.fame == 3:
            features["cocktail|fame|"] = 1.0
    return features


@lru_cache(maxsize=2048)
def _kinds(name: str, parent: str | None) -> tuple[tuple[str, ...], str]:
    """An ingredient's features (bourbon, whiskey), and the broadest bottle that it is, which pairs go by."""
    tree = load_tree()
    lineage = [name, *(tree.lineage(above) if (above := tree.ingredients.get(parent or "")) else ())]
    bottles = [kind for kind in lineage if kind not in tree.groups] or [name]
    # The heading at the top, such as "spirit", says next to nothing.
    kinds = lineage[:-1] if len(lineage) > 1 and lineage[-1] in tree.groups else lineage
    return tuple(f"cocktail|ingredient|{kind}" for kind in kinds), bottles[-1]
