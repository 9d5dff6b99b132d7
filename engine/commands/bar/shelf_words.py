"""A list of bottles as people type or paste it: with bullets, headings, amounts and brands."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from engine.drinks.ingredient_words import name_key
from engine.drinks.pantry import Match, Pantry
from engine.mixing.supply import direct_routes
from engine.text import fold

_SEPARATOR = r"(?:[\n;•|，、]|(?<!\d),|,(?!\d))(?![^()\n]{0,80}\))"
_JOINER = r"(?i) (?:and|&|\+|/|plus) "
_BULLET = r"(?:[-*–—+•·]|\d+[.)]|\[.?\]) "
_LEVEL = r"(?:(?:almost|nearly|half|[\d/]+) )?(?:full|empty|left|open(?:ed)?|unopened|sealed|low)|half|yes"
_CONTAINER = r"(?:bottle|can|bag|jar|carton|bunch|box|pack)(?:e?s)?"
_AMOUNT_BEFORE = (
    rf"(?i)^(?:{_BULLET}|(?:and|also|\d+ ?x|[\d.,/]+ ?(?:ml|cl|l|oz|g|kg)?|an?|some|half|few|one|two|three"
    rf"|{_CONTAINER}|of) )+"
)
_AMOUNT = rf"x ?\d+|[\d.,]+ ?(?:ml|cl|l|{_CONTAINER})|{_LEVEL}"
_AMOUNT_AFTER = rf"(?i)(?: -)? \(?(?:{_AMOUNT})\)?$"
_HEADED = r"(.*?\D): ?(.+)"
_SMALL_TALK = frozenset({"a", "an", "and", "also", "some", "the", "my", "plus", "please"})
_NEGATIONS = frozenset({"no", "not", "without", "except"})
_HEADINGS = frozenset(
    {
        "spirits",
        "liquor",
        "liqueurs",
        "amari",
        "mixers",
        "syrups",
        "juices",
        "fresh",
        "fridge",
        "other",
        "misc",
    }
)


class Listed(Struct):
    matches: list[Match]
    unknown: list[str]
    headings: list[str]  # lines that were taken for one, though they could have been a bottle


def split_entries(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in re.split(_SEPARATOR, text) if fold(entry)]


def read_list(text: str, pantry: Pantry) -> Listed:
    """What is understood, and apart from it what is not. No part of an unknown name is taken for a bottle."""
    listed = Listed([], [], [])
    entries = _headed_entries(text, pantry, listed)
    for heading, entry in entries:
        _read_entry(entry, heading, pantry, listed)
    if len(entries) == 1 and not listed.matches:
        # With nothing between the names, one unknown word must not cost all the others.
        matches, rest = _scan(entries[0][1], pantry)
        if len(matches) > 1 and _NEGATIONS.isdisjoint(fold(text).split()):
            listed.matches, listed.unknown = matches, rest
    listed.matches = [as_kept(match, pantry) for match in listed.matches]
    return listed


def as_kept(match: Match, pantry: Pantry) -> Match:
    """Limes stay limes, which give juice too. Nobody juices a cranberry, so that word means the juice."""
    name = match.ingredient.name
    meant = pantry.tree.means.get(name)
    if meant is None or any(route.needs == (name,) for route in direct_routes(meant)):
        return match
    return Match(pantry[meant], correction=f"I read “{match.name}” as {meant}.")


def _headed_entries(text: str, pantry: Pantry, listed: Listed) -> list[tuple[str, str]]:
    """Each entry with its heading. One on a line of its own holds down to the next blank line."""
    lines = [" ".join(line.split()) for line in text.strip().splitlines()]
    filled = [at for at, line in enumerate(lines) if split_entries(line)]
    lines_below = {at: lines[later] for at, later in pairwise(filled)}
    entries: list[tuple[str, str]] = []
    heading = ""
    for at, line in enumerate(lines):
        below = lines_below.get(at)
        if not fold(line):
            heading = ""
        elif below and (line.startswith("#") or line.endswith((":", "**"))):
            heading = line
        elif below and _is_heading(line, below, pantry, stands_apart=at == 0 and not lines[1]):
            heading = line
            listed.headings.append(line)
        else:
            entries += _entries_in(line, heading)
    return entries


def _entries_in(line: str, heading: str) -> Iterator[tuple[str, str]]:
    """A heading may stand within a line too: "Gin: Tanqueray, Beefeater, Rum: Bacardi"."""
    for entry in split_entries(line):
        headed = re.fullmatch(_HEADED, entry)
        if headed is None:
            yield heading, entry
        elif re.fullmatch(rf"(?i)\d+|{_AMOUNT}", headed[2]):
            yield heading, headed[1]  # "limes: 6"
        else:
            heading = headed[1]
            yield heading, headed[2]


def _is_heading(line: str, below: str, pantry: Pantry, *, stands_apart: bool) -> bool:
    """For a line with no colon: a title, a word above bullets, or a kind above one of its brands."""
    if re.match(_BULLET, line) or ":" in line or len(split_entries(line)) > 1:
        return False
    kind, first = pantry.find_kind(line), pantry.find(_plain(split_entries(below)[0], pantry), whole=True)
    if fold(line) in _HEADINGS or (kind is None and (stands_apart or re.match(_BULLET, below))):
        return True
    if kind is None or first is None or kind.name.lower() != kind.name:
        return False
    is_family = kind.ingredient.name in pantry.tree.groups
    return bool(is_family or first.label) and pantry.is_a(first.ingredient, kind.ingredient.name)


def _read_entry(entry: str, heading: str, pantry: Pantry, listed: Listed) -> None:
    plain = _plain(entry, pantry)
    if name_key(plain) not in pantry.tree.names:  # "gin and a bottle of rum"
        plain = re.sub(rf"(?i)(?<= )(?:half )?(?:an? )?{_CONTAINER} of ", "", plain)
    parts = [plain] if name_key(plain) in pantry.tree.names else re.split(_JOINER, plain)
    matches, rest = _scan(plain, pantry)
    whole = pantry.find(plain, whole=True)
    # "Rothman & Winter Violette" is one bottle, and "gin & tonic" two.
    is_one_name = len(parts) == 1 or (" & " in plain and not pantry.find(parts[0]))
    under_heading = f"{plain} {fold(heading)}"
    if heading and name_key(under_heading) in pantry.tree.names and (named := pantry.find(under_heading)):
        listed.matches.append(named)  # "Bitters: orange, chocolate"
    elif whole and is_one_name and (rest or len(matches) < 2 or _is_one_bottle(matches)):
        listed.matches.append(whole)
    elif matches and not rest:
        listed.matches += matches
    elif len(parts) > 1:
        # The parts may share their last word: "sweet and dry vermouth".
        shared = parts[-1].rpartition(" ")[2]
        for part in parts:
            is_short = not pantry.find(part) and name_key(f"{part} {shared}") in pantry.tree.names
            _read_entry(f"{part} {shared}" if is_short else part, heading, pantry, listed)
    elif heading and (branded := pantry.find(under_heading)) and branded.ingredient.abv:
        listed.matches.append(branded)  # "Gin: Four Foxes"
    elif fold(plain) not in _SMALL_TALK:
        listed.unknown.append(plain or entry)


def _plain(entry: str, pantry: Pantry) -> str:
    """Without its bullet and amount, unless a name only seems to have one: "151 rum"."""
    unlisted = re.sub(rf"^(?:{_BULLET})+", "", entry)
    if name_key(unlisted) in pantry.tree.names:
        return unlisted
    return re.sub(_AMOUNT_AFTER, "", re.sub(_AMOUNT_BEFORE, "", unlisted))


def _is_one_bottle(matches: list[Match]) -> bool:
    """True of "Absolut vanilla" and "Planteray OFTD", and not of "Tanqueray Campari"."""
    if len(matches) != 2:
        return False
    first, second = matches
    is_one_kind = first.ingredient.name.split()[-1] == second.ingredient.name.split()[-1]
    return bool(first.label and second.name.islower()) or bool(is_one_kind and (first.label or second.label))


def _scan(phrase: str, pantry: Pantry) -> tuple[list[Match], list[str]]:
    matches, rest = pantry.scan(phrase, skip=_SMALL_TALK, whole=True)
    return matches, [words for words in rest if not _SMALL_TALK.issuperset(fold(words).split())]
