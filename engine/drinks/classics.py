"""The book of established cocktails."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.drink import Drink, Kind
from engine.drinks.likeness import CLOSE, Shape, distance, is_same_drink, shape_of
from engine.drinks.measures import counted_pour
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.files import read_table, split_cell
from engine.text import closest, fold

# Words that people put in or leave out of a name: "the Last Word", "Corpse Reviver #2", "gin & tonic".
_LOOSE_WORDS = frozenset({"the", "a", "an", "and", "n"})
_TYPO_LIKENESS = 82  # out of 100: one slip in six letters
_FAME_PULL = 0.03  # how much nearer each level of fame makes a classic seem


class Classic(Struct, frozen=True):
    recipe: Recipe
    fame: int  # from 1 (enthusiasts know it) to 3 (most people do)
    tags: tuple[str, ...]
    aliases: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.recipe.name

    @property
    def drink(self) -> Drink:
        return Drink(Kind.COCKTAIL, self.name, recipe=self.recipe)


class Likeness(Struct, frozen=True):
    classic: Classic
    is_same: bool  # the classic itself, in proportions that a bar might pour, and not a variation


class Book:
    """Iterates over the best-known drinks first."""

    def __init__(self, classics: Sequence[Classic]) -> None:
        self._classics = sorted(classics, key=lambda classic: -classic.fame)

    def __iter__(self) -> Iterator[Classic]:
        return iter(self._classics)

    def __len__(self) -> int:
        return len(self._classics)

    def find(self, name: str, *, typos: bool = True) -> Classic | None:
        """The drink of this name, whatever the accents, case, spacing or, if allowed, small typos."""
        key = _key(name)
        # "Negroni cocktail" is a Negroni, but champagne is no Champagne Cocktail.
        exact = self._by_key.get(key) or self._by_key.get(key.removesuffix("cocktail"))
        if exact or not typos:
            return exact
        # Another word or number makes another drink: a Rum Gimlet is no Gimlet, nor a French 77 a French 75.
        alike = [known for known in self._by_key if abs(len(known) - len(key)) <= 2]
        alike = [known for known in alike if _digits(known) == _digits(key)]
        return next((self._by_key[known] for known in closest(key, alike, cutoff=_TYPO_LIKENESS)), None)

    def similar_names(self, name: str) -> list[Classic]:
        """What may have been meant by a name that is not in the book."""
        found = [self._by_key[known] for known in closest(_key(name), self._by_key)]
        return list({classic.name: classic for classic in found}.values())

    def nearest(self, recipe: Recipe) -> Likeness | None:
        """The classic that a bartender would take this recipe for, if there is one."""
        shape = shape_of(recipe)
        near = [
            (apart - _FAME_PULL * classic.fame, is_same_drink(shape, other), classic)
            for classic, other in zip(self, self._shapes, strict=True)
            if other.base == shape.base and (apart := distance(shape, other)) < CLOSE
        ]
        if not near:
            return None
        _, is_same, classic = min(near, key=lambda entry: (not entry[1], entry[0]))
        return Likeness(classic, is_same)

    @cached_property
    def _by_key(self) -> dict[str, Classic]:
        return {_key(name): classic for classic in self for name in (classic.name, *classic.aliases)}

    @cached_property
    def _shapes(self) -> list[Shape]:
        return [shape_of(classic.recipe) for classic in self]


@cache
def load_book() -> Book:
    return Book([_classic(row) for row in read_table("classics")])


def _key(name: str) -> str:
    # "No" may go from "Pimm's No. 1", but not from "rum, no cola".
    words = re.sub(r"\b(?:no|number) ?(?=\d)", "", fold(name)).replace("whisky", "whiskey").split()
    return "".join(word for word in words if word not in _LOOSE_WORDS)


def _digits(key: str) -> list[str]:
    return list(filter(str.isdigit, key))


def _classic(row: Mapping[str, str]) -> Classic:
    pours = tuple(map(_pour, split_cell(row["ingredients"])))
    recipe = Recipe(row["name"], pours, Method(row["method"]), row["glass"], row["garnish"])
    return Classic(recipe, int(row["fame"]), split_cell(row["tags"]), split_cell(row["aliases"]))


@cache
def _pour(line: str) -> Pour:
    pantry = load_pantry()
    required = line.removeprefix("optional ")
    mixed = required.removeprefix("top ")
    optional, top = required != line, mixed != required
    amount, name = mixed.split(" ", 1)
    if name in pantry:
        return Pour(pantry[name], float(amount), top=top, optional=optional)
    unit, name = name.split(" ", 1)
    return replace(counted_pour(pantry[name], float(amount), unit), top=top, optional=optional)
