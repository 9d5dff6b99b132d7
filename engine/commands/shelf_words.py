"""A list of bottles as people type or paste it."""

import re

from msgspec import Struct

from engine.drinks.ingredient_words import name_key
from engine.drinks.pantry import Match, Pantry
from engine.errors import Refusal
from engine.mixing.supply import direct_routes
from engine.text import fold

MAX_LIST = 10_000  # characters

_SEPARATOR = r"(?:[\n;•]|(?<!\d),|,(?!\d))(?![^()]*\))"
_JOINER = r"(?i)\s+(?:and|&|\+|/|plus)\s+"
_AMOUNT = (
    r"(?i)^(?:(?:and|also|\d+[.)]|[-*–+]|\[.?\]|\d+ ?x|[\d.,/]+ ?(?:ml|cl|l|oz|g|kg)?|an?|some|half|few|one|two|three"
    r"|(?:bottle|can|bag|jar|carton|bunch|box|pack)(?:e?s)?|of)\s+)+"
    r"|\s+\(?(?:x ?\d+|[\d.,]+ ?(?:ml|cl|l))\)?$"
)
_SMALL_TALK = frozenset({"a", "an", "and", "also", "some", "the", "my", "plus", "please"})
_NEGATIONS = frozenset({"no", "not", "without", "except"})


class Listed(Struct):
    matches: list[Match]
    unknown: list[str]


def split_entries(text: str) -> list[str]:
    if len(text) > MAX_LIST:
        raise Refusal(f"That list is too long: {MAX_LIST:,} characters at most. Send it in parts.")
    return [entry.strip() for entry in re.split(_SEPARATOR, text) if fold(entry)]


def read_list(text: str, pantry: Pantry) -> Listed:
    """What is understood, and apart from it what is not. No part of an unknown name is taken for a bottle."""
    entries = split_entries(text)
    listed = Listed([], [])
    for entry in entries:
        _read_entry(entry, pantry, listed)
    if len(entries) == 1 and not listed.matches:
        # With nothing between the names, one unknown word must not cost all the others.
        matches, rest = _scan(entries[0], pantry)
        if len(matches) > 1 and _NEGATIONS.isdisjoint(fold(text).split()):
            listed = Listed(matches, rest)
    return Listed([as_kept(match, pantry) for match in listed.matches], listed.unknown)


def _read_entry(entry: str, pantry: Pantry, listed: Listed) -> None:
    # A name may open like an amount ("151 rum") or hold a joining word ("Wray & Nephew").
    plain = entry if name_key(entry) in pantry.tree.names else re.sub(_AMOUNT, "", entry)
    parts = [plain] if name_key(plain) in pantry.tree.names else re.split(_JOINER, plain)
    matches, rest = _scan(plain, pantry)
    whole = pantry.find(plain, whole=True)
    # "Bulleit rye" and "Absolut vanilla" are one bottle each, though each word could be a bottle.
    is_branded = len(matches) == 2 and bool(matches[0].label) and not matches[1].label
    if whole and len(parts) == 1 and (rest or len(matches) < 2 or is_branded):
        listed.matches.append(whole)
    elif matches and not rest:
        listed.matches += matches
    elif len(parts) > 1:
        for part in parts:
            _read_entry(part, pantry, listed)
    elif fold(plain) not in _SMALL_TALK:
        listed.unknown.append(plain or entry)


def _scan(phrase: str, pantry: Pantry) -> tuple[list[Match], list[str]]:
    matches, rest = pantry.scan(phrase, skip=_SMALL_TALK, whole=True)
    return matches, [words for words in rest if not _SMALL_TALK.issuperset(fold(words).split())]


def as_kept(match: Match, pantry: Pantry) -> Match:
    """Limes stay limes, which give juice too. Nobody juices a cranberry, so that word means the juice."""
    name = match.ingredient.name
    meant = pantry.tree.means.get(name)
    if meant is None or any(route.needs == (name,) for route in direct_routes(meant)):
        return match
    return Match(pantry[meant], correction=f"I read “{match.name}” as {meant}.")
