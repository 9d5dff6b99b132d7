"""What a request asks of a wine, beer or whisky: "italian red", "not smoky", "for oysters"."""

import re
from collections.abc import Callable
from functools import cache

from engine.commands.advise.rows import KIND_WORDS
from engine.drinks.catalogue import lookup
from engine.drinks.drink import Drink, Kind
from engine.drinks.entry import Entry
from engine.errors import Refusal
from engine.files import read_table, split_cell
from engine.mixing.wish import load_moods, mood_words
from engine.taste.known import MARKED, known_drinks, known_entries
from engine.text import fold

Test = Callable[[Drink], bool]

_DISH = re.compile(r"(?i)\b(?:for|(?:to |that )?(?:(?:go|goes|pair|drink) )?with) (?:an? |some )?(\D+)$")
_NEGATION = r"\b(?:(?:no|not|nothing|non|without)[\s-]+(?:(?:too|very|from|an?)\s+)?|un(?=peated|oaked))"
_IDLE_WORDS = ("the", "and", "style")

_HINT = 0.3  # of a flavour
_LOW = {Kind.WINE: 9, Kind.BEER: 3}  # % at most
_CASK_STRENGTH = 54  # % at least
_LIGHT = {Kind.WINE: 13, Kind.BEER: 4.2, Kind.WHISKY: 43}  # % at most
_STRONG = {Kind.WINE: 14.5, Kind.BEER: 8, Kind.WHISKY: 46}  # % at least

# What a mood asks of a wine, beer or whisky, where moods.tsv names no flavour for it.
_MOODS: dict[str, Test] = {
    "dry": lambda drink: drink.flavours.get("sweet", 0) == 0,
    "sour": lambda drink: drink.flavours.get("sour", 0) >= MARKED,
    "dessert": lambda drink: drink.flavours.get("sweet", 0) == 1,
    "off dry": lambda drink: 0 < drink.flavours.get("sweet", 0) < MARKED,
    "light": lambda drink: (
        (drink.abv or 0) <= _LIGHT.get(drink.kind, 0) and drink.flavours.get("rich", 0) < MARKED
    ),
    "cask strength": lambda drink: (drink.abv or 0) >= _CASK_STRENGTH,
    "strong": lambda drink: (drink.abv or 0) >= _STRONG[drink.kind],
    "fizzy": lambda drink: drink.group == "sparkling",
    "refreshing": lambda drink: (
        drink.kind is not Kind.WHISKY
        and "rich" not in drink.flavours
        and drink.flavours.get("sweet", 0) < MARKED
    ),
    "low alcohol": lambda drink: (drink.abv or 0) <= _LOW.get(drink.kind, 0),
}


def read_bottle_words(text: str, kind: Kind) -> tuple[list[Test], str]:
    """The tests that the words set, and the words that are left."""
    tests = []

    def take(found: re.Match[str]) -> str:
        negation, word, free = found.groups()
        # "Not smoky" rules out even a hint, which "not too smoky" allows.
        least = _HINT if negation and not {"too", "very"} & {*fold(negation).split()} else MARKED
        test = None if free else _test_for(fold(word), kind, least)
        if test is None:
            return found[0]
        tests.append(lambda drink: test(drink) != bool(negation))
        return ""

    dish = _DISH.search(text)
    if dish and (paired := _paired_with(dish[1], kind)):
        tests.append(lambda drink: drink.name in paired)
        text = text[: dish.start()]
    return tests, _phrases(kind).sub(take, text)


def dish_in(text: str) -> str:
    dish = _DISH.search(text)
    return dish[1].strip() if dish else ""


def mood_test(name: str, kind: Kind, least: float = MARKED) -> Test:
    if name in _MOODS:
        return _MOODS[name]
    if name not in load_moods()[name].flavours:
        raise Refusal(f"“{name.capitalize()}” describes a cocktail, not a {kind}.")
    return lambda drink: drink.flavours.get(name, 0) >= least


def _test_for(word: str, kind: Kind, least: float) -> Test | None:
    if means := _meanings(kind).get(word):
        return lambda drink: any(
            f" {each} " in f" {fold(drink.name)} {_label(drink)} " or drink.flavours.get(each, 0) >= least
            for each in means
        )
    if word in _MOODS or word in mood_words():
        return mood_test(mood_words().get(word, word), kind, least)
    if len(word) < 3 or word in _IDLE_WORDS or word in KIND_WORDS:
        return None
    entry = lookup(word, kind)
    terms = {word, word.removesuffix("s"), fold(entry.name) if entry else ""} & _vocabulary(kind)
    return (lambda drink: not terms.isdisjoint(_label(drink).split())) if terms else None


def _paired_with(dish: str, kind: Kind) -> set[str]:
    """The drinks whose foods share most words with the dish. "Roast" alone is no match for roast duck."""
    wanted = set(_singulars(dish))
    shared = {
        entry.drink.name: max(
            len(wanted.intersection(food)) * (food[-1] in wanted or wanted <= set(food))
            for food in map(_singulars, entry.food.split(","))
        )
        for entry in known_entries(kind)
        if isinstance(entry, Entry) and entry.food
    }
    most = max(shared.values())
    return {name for name, count in shared.items() if count == most > 0}


def _singulars(text: str) -> list[str]:
    return [word.removesuffix("s") for word in fold(text).split() if word not in _IDLE_WORDS]


@cache
def _meanings(kind: Kind) -> dict[str, tuple[str, ...]]:
    rows = [row for row in read_table("bottle_words") if row["kind"] in ("", kind)]
    return {word: split_cell(row["means"]) for row in rows for word in split_cell(row["words"])}


@cache
def _phrases(kind: Kind) -> re.Pattern[str]:
    """Any word, or a known phrase of several, with its "not" before it or its "-free" after."""
    longest_first = sorted((each for each in [*_meanings(kind), *_MOODS] if " " in each), reverse=True)
    phrases = "|".join(each.replace(" ", "[- ]") for each in longest_first)
    return re.compile(rf"({_NEGATION})?({phrases}|[^\W\d_]+)\b([- ]free\b)?", re.IGNORECASE)


@cache
def _vocabulary(kind: Kind) -> set[str]:
    return {word for drink in known_drinks(kind).drinks for word in _label(drink).split()}


def _label(drink: Drink) -> str:
    # A whisky's group is its distillery, and naming one asks for others like it.
    group = "" if drink.kind is Kind.WHISKY else drink.group
    return fold(f"{drink.style} {group} {drink.region} {drink.country}")
