"""A bar's menu as it is pasted, with its headings, prices and descriptions."""

import re

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.advise.rows import KIND_WORDS
from engine.commands.rate.naming import find_cocktail, find_drink
from engine.commands.session import Session
from engine.drinks.catalogue import identify
from engine.drinks.classics import load_book
from engine.drinks.drink import Drink, Kind
from engine.drinks.ingredient import Role
from engine.drinks.recipe import Pour, Recipe
from engine.errors import Refusal
from engine.mixing.families import family_for, method_for
from engine.mixing.parts import part_of
from engine.text import fold

MAX_LINE = 500  # characters

_NUMBER = r"\d{1,4}(?:[.,]\d{1,2})?"
_BULLET = re.compile(r"^\s*(?:[-–—*•·]+|\d{1,3}[.)](?=\s))")
_LEADER = re.compile(r"(?:\.\.|\. \.|…|\t)[\s.…]*")  # the dots or the tab that lead to a price
_PRICE = re.compile(
    rf"[$£€]\s?{_NUMBER}(?:\s*/\s*{_NUMBER})*|{_NUMBER}\s?(?:[$£€](?!\s?\d)|(?:ml|cl|oz)\b)"
    rf"|(?:…|\s[-–—|]\s){_NUMBER}$|\b\d{{1,3}}(?:[.,]\d\d|(?:[.,]\d\d?)?(?:\s*/\s*{_NUMBER})+)$",
    re.IGNORECASE,
)
_STRENGTH = re.compile(r"\(?(?:abv\s*)?(?<![\d.,])(\d{1,2}(?:[.,]\d{1,2})?)\s*%(?:\s*abv)?\)?", re.IGNORECASE)
_AFTER_NAME = re.compile(r"\s[-–—|]\s|[:(,…]|\s\d+$")
_PADDING = " \t.…,-–—|/"
_HEADINGS = frozenset(
    {"menu", "drinks", "classics", "draught", "draft", "on", "tap", "by", "the", "glass", "list"}
)


class Offer(Struct, frozen=True):
    drink: Drink
    remark: str = ""  # how the line was read, where that is not plain
    command: str = ""  # that shows the drink, where its name alone would not


def lines_of(session: Session, menu: str) -> list[str]:
    """Without headings and prices. In a single line, commas may part the drinks."""
    lines = re.split(r"[;\n]", menu)
    if len(lines) == 1 and not re.search(r":|\s[-–—]\s|\(", menu) and not find_cocktail(session, menu):
        lines = re.split(r",(?!\d)|\s(?:or|vs\.?)\s", menu.rstrip("?"))
    named = [line for line in map(_without_price, lines) if any(map(str.isalpha, line))]
    return [line for line in named if len(named) == 1 or not _is_heading(line)]


def read_offer(session: Session, line: str) -> Offer | None:
    word, colon, rest = line.partition(":")
    kind = KIND_WORDS.get(fold(word)) if colon else None
    stated = _STRENGTH.search(line)
    line = " ".join(_STRENGTH.sub(" ", rest if kind else line).split()).strip(_PADDING)
    name = _AFTER_NAME.split(line)[0].strip()
    if kind in (None, Kind.COCKTAIL):
        if cocktail := find_cocktail(session, line) or find_cocktail(session, name):
            return _with_listed(session, cocktail, line[len(name) :])
        if offer := _from_ingredients(session, name, line):
            return offer
    if drink := find_drink(session, line, kind) or _described(name, line):
        return Offer(replace(drink, abv=float(stated[1].replace(",", "."))) if stated else drink)
    classic = load_book().find(name)
    return Offer(classic.drink, f"for “{name}”") if classic else None


def _described(name: str, line: str) -> Drink | None:
    """A wine, beer or whisky whose line goes on to praise it."""
    drink = identify(line)
    return replace(drink, name=name) if drink and name else drink


def _without_price(line: str) -> str:
    line = " ".join(_LEADER.sub("…", _BULLET.sub("", line).strip()).split())
    if len(line) > MAX_LINE:
        raise Refusal(f"A line of a menu holds at most {MAX_LINE} characters. Give each drink its own line.")
    return " ".join(_PRICE.sub(" ", line).split()).strip(_PADDING)


def _is_heading(line: str) -> bool:
    return line.endswith(":") or all(word in KIND_WORDS or word in _HEADINGS for word in fold(line).split())


def _with_listed(session: Session, cocktail: Drink, description: str) -> Offer:
    """A house version may hold what the book's does not, and that may be what the person avoids."""
    extras = [pour for pour in _pours(session, description) if session.exclusions.forbids(pour.ingredient)]
    if cocktail.recipe and extras:
        return Offer(
            replace(cocktail, recipe=replace(cocktail.recipe, pours=(*cocktail.recipe.pours, *extras)))
        )
    return Offer(cocktail)


def _from_ingredients(session: Session, name: str, line: str) -> Offer | None:
    """A house cocktail, in usual pours. A tasting note also lists fruit, but no spirit, syrup or mixer."""
    description = line[len(name) :]
    pours = _pours(session, description)
    roles = {pour.ingredient.role for pour in pours}
    is_mixed = roles & {Role.SPIRIT, Role.LIQUEUR, Role.AMARO, Role.FIZZ}
    if len(pours) < 2 or not is_mixed or find_drink(session, name):
        return None
    parts = [part_of(pour.ingredient) for pour in pours]
    family = family_for(parts, hot=False, sober=not any(pour.ingredient.abv for pour in pours))
    drink = Drink(Kind.COCKTAIL, name, recipe=Recipe(name, pours, method_for(parts, family)))
    return Offer(drink, "judged by its ingredients", f"/make {', '.join(pour.name for pour in pours)}")


def _pours(session: Session, description: str) -> tuple[Pour, ...]:
    matches, _ = session.pantry.scan(description)
    return tuple(Pour(match.ingredient, match.ingredient.pour) for match in matches if not match.correction)
