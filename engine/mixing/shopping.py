"""What to buy: the bottle that finishes a drink, the list for some drinks, and the best few overall."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

from engine.drinks.classics import load_book
from engine.drinks.ingredient import Ingredient
from engine.drinks.pantry import load_pantry
from engine.drinks.preparations import load_preparations
from engine.drinks.recipe import Recipe
from engine.mixing.basket import Need, best_basket
from engine.mixing.shelf import Shelf
from engine.mixing.supply import Needs, counts_as, needs_of

# A bottle known only by such a word stands in for all its kinds, but no shop sells one that really does.
_TOO_VAGUE = ("rum", "whiskey", "sherry")


class Shop:
    """The bottles that would add something to one person's shelf."""

    def __init__(self, shelf: Shelf, drinks: Sequence[Needs]) -> None:
        self._shelf = shelf
        self._lacking = [[name for name in needs if not shelf.supply(name)] for needs in drinks]
        self._ways: dict[str, Need] = {}
        # Nobody is sent out for a bottle that is only ever a stand-in, such as génépy for Chartreuse.
        makings = [preparation.needs for preparation in load_preparations()]
        self.stock = set().union(*drinks, *makings).difference(_TOO_VAGUE)

    def finishing_bottles(self) -> dict[int, Ingredient]:
        """For each drink that one more bottle would complete, by its position: that bottle."""
        singles: dict[str, dict[str, None]] = {}
        finishing = {}
        for position, lacking in enumerate(self._lacking):
            for name in lacking:
                if name not in singles:
                    singles[name] = {
                        bottle: None for way in self._ways_to(name) if len(way) == 1 for bottle in way
                    }
            for bottle in singles[lacking[0]] if lacking else ():
                if all(bottle in singles[name] for name in lacking[1:]):
                    finishing[position] = load_pantry()[bottle]
                    break
        return finishing

    def best_bottles(self, worths: Sequence[float], count: int) -> list[Ingredient]:
        """At most `count` bottles, such that the drinks which they complete are worth the most."""
        goals: dict[tuple[Need, ...], float] = defaultdict(float)
        for lacking, worth in zip(self._lacking, worths, strict=True):
            if lacking:
                goals[tuple(map(self._ways_to, sorted(lacking)))] += worth
        return [load_pantry()[name] for name in sorted(best_basket(goals, count, times_called_for()))]

    def _ways_to(self, name: str) -> Need:
        """Each set of purchases that would supply an ingredient, the most direct first."""
        if name not in self._ways:
            ways = (
                frozenset(bottles)
                for route in self._shelf.routes(name)
                for bottles in product(*map(self._selling, self._shelf.lacks(route)))
            )
            self._ways[name] = tuple(dict.fromkeys(ways))
        return self._ways[name]

    def _selling(self, need: str) -> list[str]:
        return [
            each.name
            for each in _catalogue().get(need, ())
            if each.name in self.stock and not self._shelf.exclusions.forbids(each)
        ]


def shopping_list(shelf: Shelf, recipes: Sequence[Recipe]) -> dict[str, list[Recipe]]:
    """What the shelf lacks, each once, with the recipes that call for it."""
    wanted: dict[str, list[Recipe]] = defaultdict(list)
    ingredients = {pour.ingredient.name: pour.ingredient for recipe in recipes for pour in recipe.pours}
    lacking = [name for recipe in recipes for name in needs_of(recipe) if not shelf.supply(name)]
    lacking = [name for name in lacking if not shelf.exclusions.forbids(ingredients[name])]
    for recipe in recipes:
        for name in filter(lacking.__contains__, needs_of(recipe)):
            # The bourbon for one drink is the whiskey for another.
            doing = [other for other in lacking if name in counts_as(ingredients[other])]
            wanted[max(doing, key=lambda other: len(counts_as(ingredients[other])))].append(recipe)
    return dict(wanted)


@cache
def _catalogue() -> dict[str, list[Ingredient]]:
    """All that meets each need. A kind comes before its descendants, as in the ingredient table."""
    catalogue = defaultdict(list)
    for ingredient in load_pantry():
        for need in counts_as(ingredient):
            catalogue[need].append(ingredient)
    return dict(catalogue)


@cache
def needs_of_classics() -> list[Needs]:
    """In the book's order."""
    return [needs_of(classic.recipe) for classic in load_book()]


@cache
def times_called_for() -> Counter[str]:
    return Counter(name for needs in needs_of_classics() for name in needs)
