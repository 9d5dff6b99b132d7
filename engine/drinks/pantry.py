"""The ingredients that Tipple knows, and the way from a person's words to one of them."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.ingredient import Ingredient
from engine.drinks.ingredient_lists import split_list
from engine.drinks.ingredient_names import (
    Reading,
    alcohol_free,
    exactly,
    is_unsafe,
    read_name,
    read_version,
)
from engine.drinks.ingredient_tree import Tree, load_tree
from engine.drinks.ingredient_words import name_key
from engine.drinks.strengths import STRONGEST, Stated, split_stated
from engine.errors import Refusal
from engine.text import closest, fold, listed, printable

MAX_NAME = 160  # characters


class Match(Struct, frozen=True):
    ingredient: Ingredient  # at the strength that was stated, if one was
    label: str = ""  # the name to show, where it is not the ingredient's own
    correction: str = ""  # a sentence to say out loud, where the words were not taken as they stand

    @property
    def name(self) -> str:
        return self.label or self.ingredient.name


class Pantry:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def __getitem__(self, name: str) -> Ingredient:
        return self.tree.ingredients[name]

    def __contains__(self, name: str) -> bool:
        return name in self.tree.ingredients

    def __iter__(self) -> Iterator[Ingredient]:
        """All that can go into a drink, which leaves out headings such as "liqueur"."""
        return (each for name, each in self.tree.ingredients.items() if name not in self.tree.groups)

    def with_own(self, ingredients: Iterable[Ingredient]) -> "Pantry":
        own = list(ingredients)
        return Pantry(self.tree.adding(own)) if own else self

    def lineage(self, ingredient: Ingredient) -> tuple[str, ...]:
        """Its own name, then each broader kind: bourbon, whiskey, spirit."""
        return self.tree.lineage(ingredient)

    def is_a(self, ingredient: Ingredient, kind: str) -> bool:
        return kind in self.lineage(ingredient)

    def find(self, text: str, *, whole: bool = False) -> Match | None:
        """The ingredient that a phrase names. "Lime" is lime juice, unless the `whole` fruit is wanted."""
        match = self.find_kind(text)
        if match is None:
            return None
        name = match.ingredient.name
        is_group = name in self.tree.groups
        if name not in self.tree.means or (whole and not is_group):
            return None if is_group else match
        meant = self[self.tree.means[name]]
        label = ""
        if match.ingredient.abv != self[name].abv:
            meant = replace(meant, abv=match.ingredient.abv)
            label = f"{meant.name} ({meant.abv:g}%)"
        if match.ingredient.sugar != self[name].sugar:  # "sugar-free syrup", "apple concentrate"
            meant, label = (
                replace(meant, sugar=match.ingredient.sugar, acid=match.ingredient.acid),
                match.label,
            )
        return Match(meant, label, _read_as(text, label or meant.name) if is_group else match.correction)

    def find_kind(self, text: str) -> Match | None:
        """The place in the tree that a phrase names, be it a bottle, a fruit or a whole family."""
        if len(text) > MAX_NAME or is_unsafe(text):
            return None
        words, stated = split_stated(printable(text))
        if (stated.abv or 0) > STRONGEST:
            return None
        reading = exactly(name_key(words).split(), self.tree)
        reading = reading or read_version(name_key(words), self.tree) or read_name(words, self.tree)
        return self._match(words, reading, stated) if reading else None

    def resolve(self, text: str, *, whole: bool = False) -> Match:
        """As `find`, but refusing with the reason."""
        if match := self.find(text, whole=whole):
            return match
        if kind := self.find_kind(text):
            examples = [each.name for each in self if self.is_a(each, kind.ingredient.name)]
            plain = [name for name in examples if not name.startswith("flavoured")]
            raise Refusal(f"Which {kind.ingredient.name}? Name one, such as {listed(plain[:3], 'or')}.")
        raise self.unknown(text)

    def unknown(self, text: str) -> Refusal:
        """Why a phrase names nothing, and what may have been meant."""
        if len(text) > MAX_NAME:
            return Refusal(f"An ingredient's name can be {MAX_NAME} characters at most.")
        said = " ".join(printable(text).split())
        words, stated = split_stated(said)
        if is_unsafe(said):
            return Refusal(f"“{said}” is not safe to drink, so it never goes into a recipe.")
        if (stated.abv or 0) > STRONGEST:
            return Refusal(f"No bottle is stronger than {STRONGEST}%. Check the strength in “{said}”.")
        if not fold(said):
            return Refusal("Name an ingredient, such as gin or lime juice.")
        key = name_key(words)
        alike = closest(key, self.tree.names, cutoff=66 if len(key) < 4 else 70)
        near = [self.tree.names[other].text for other in alike]
        advice = f"Did you mean {listed(near, 'or')}?" if near else "Try its kind, such as gin or amaro."
        return Refusal(f"I don't know the ingredient “{said}”. {advice}")

    def scan(
        self, text: str, skip: Collection[str] = (), *, whole: bool = False
    ) -> tuple[list[Match], list[str]]:
        """Split "gin lime simple syrup" into its ingredients and the words left over, both in order.

        Words in `skip` (folded) mean something to the caller, so they are never read as a typo or a brand.
        """
        matches: list[Match] = []
        rest: list[str] = []
        for phrase, is_name in split_list(printable(text), self.tree, skip):
            if match := self.find(phrase, whole=whole) if is_name else None:
                matches.append(match)
            else:
                rest.append(phrase)
        return matches, rest

    def _match(self, words: str, reading: Reading, stated: Stated) -> Match:
        if stated.ratio == (2, 1) and (rich := f"rich {reading.ingredient.name}") in self:
            return Match(self[rich], correction=_read_as(words, rich) * (reading.misspelt or reading.guessed))
        ingredient, note = stated.applied(reading.ingredient)
        if stated.abv == 0:
            ingredient, note = alcohol_free(reading.ingredient, self.tree), ""
        shown = " ".join(words.split()).strip(" ,.;:!?*-")
        if reading.name:
            # Shorthand such as "tonic" is shown in full, and a known name as the table spells it.
            is_short = set(name_key(reading.name.text).split()) <= set(name_key(ingredient.name).split())
            shown = ingredient.name if is_short or stated.abv == 0 else reading.name.text
        label = f"{shown} {note}".strip()
        correction = ""
        if reading.misspelt or reading.guessed:
            correction = _read_as(words, shown if reading.misspelt else ingredient.name)
        elif stated.abv and not note:
            correction = f"I did not take the {stated.abv:g}% of {shown} for alcohol."
        return Match(ingredient, "" if label == ingredient.name else label, correction)


def _read_as(text: str, name: str) -> str:
    return f"I read “{' '.join(printable(text).split())}” as {name}."


@cache
def load_pantry() -> Pantry:
    return Pantry(load_tree())
