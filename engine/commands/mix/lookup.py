"""The words that narrow a list of drinks: "mezcal", "smoky stirred", "iba gin", "gin or vodka", "mule"."""

import re

from msgspec import Struct

from engine.commands.mix.requests import MAX_REQUEST, Request, read_request
from engine.drinks.classics import Classic, load_book
from engine.drinks.pantry import Pantry
from engine.drinks.recipe import Recipe
from engine.errors import Refusal
from engine.mixing.search import fits, intensity
from engine.mixing.wish import Wish
from engine.text import fold

_SHORTEST_START = 3  # letters of a word that is not typed to its end


class Lookup(Struct, frozen=True):
    tags: frozenset[str]  # a drink has all of these
    wishes: list[Wish]  # and fits any of these
    words: list[str]  # or has all of these in its name
    corrections: list[str]

    def score(self, classic: Classic, poured: Recipe) -> float:
        """From 0, for a drink that is not meant, to 1. `poured` is the version that would be made."""
        if not self.tags.issubset(classic.tags):
            return 0
        if _is_named(classic, self.words, loosely=not self.wishes):
            return 1
        return max((intensity(poured, wish) for wish in self.wishes if fits(poured, wish)), default=0)


def read_lookup(text: str, pantry: Pantry) -> Lookup:
    if len(text) > MAX_REQUEST:
        raise Refusal(f"A search holds at most {MAX_REQUEST} characters.")
    book = load_book()
    tags = frozenset(fold(text).split()) & {tag for classic in book for tag in classic.tags}
    for tag in tags:
        text = re.sub(rf"(?i)\b{tag}\b", " ", text)
    words = fold(text).split()
    requests = _requests(text, pantry) or _requests_for_either(text, pantry)
    corrections = [correction for request in requests for correction in request.corrections]
    # "Pina" starts Piña Colada, and is no typo for pinga.
    if corrections and any(_is_named(classic, words, loosely=True) for classic in book):
        return Lookup(tags, [], words, [])
    return Lookup(tags, [request.wish for request in requests], words, corrections)


def _requests(text: str, pantry: Pantry) -> list[Request]:
    """None for words that may yet be part of a name."""
    try:
        request = read_request(text, pantry)
    except Refusal:
        return []
    return [] if request.classic else [request]


def _requests_for_either(text: str, pantry: Pantry) -> list[Request]:
    choices = [_requests(choice, pantry) for choice in re.split(r"(?i)\bor\b", text) if fold(choice)]
    return [request for choice in choices for request in choice] if all(choices) else []


def _is_named(classic: Classic, words: list[str], *, loosely: bool) -> bool:
    """Loosely, a word may be cut short or belong to another name or an ingredient: "vodka mule"."""
    if not loosely:
        return set(words).issubset(fold(classic.name).split())
    names = (
        classic.name,
        *classic.aliases,
        classic.recipe.glass,
        *(pour.name for pour in classic.recipe.pours),
    )
    known = f" {fold(' '.join(names))} "
    return all((f" {word}" if len(word) >= _SHORTEST_START else f" {word} ") in known for word in words)
