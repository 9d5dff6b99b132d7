"""The drink that a row of a table describes."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2s

from msgspec.structs import replace

from engine.drinks import catalogue
from engine.drinks.beers import describe_beer
from engine.drinks.classics import load_book
from engine.drinks.drink import Drink, Kind
from engine.drinks.names import label_words
from engine.drinks.whiskies import describe_whisky
from engine.drinks.wines import describe_wine
from engine.text import fold, printable
from engine.transfer.layouts import Cells, Layout
from engine.transfer.limits import MAX_NAME

_PLACEHOLDERS = frozenset(
    {"Unknown", "unknown", "(n/a)", "(pending)", "n/a", "N/A", "#N/A", "-", "?", "NULL"}
)
_NON_VINTAGE = ("1001", "nv")
_YEAR = re.compile(r"1[789]\d\d|2[01]\d\d")
_NUMBER = re.compile(r"(\d{1,3}(?:[.,]\d+)?) ?(?:%|years?|yrs?|yo)?(?: ?abv| ?vol\.?)?", re.IGNORECASE)
_KIND_WORDS = {
    Kind.COCKTAIL: "cocktail cocktails mocktail",
    Kind.WINE: "wine wines winery grape grapes varietal wein weingut vin vino",
    Kind.BEER: "beer beers brewery brewer bier brauerei biere cerveza birra",
    Kind.WHISKY: "whisky whiskey whiskies whiskeys scotch bourbon dram",
    Kind.OTHER: "spirit spirits liqueur rum gin vodka tequila mezcal brandy cognac sake",
}
_KIND_OF = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
_STATED_KINDS = {f"{kind}{plural}": kind for kind in Kind for plural in ("", "s")}
_ANY_KIND = ("sour", "bitter", "other", "rye")  # Each also names a beer style or a whisky.


def tidy(cell: str) -> str:
    """A cell as a name: on one line, of bounded length, and empty where it only holds the place of one."""
    if not cell or cell in _PLACEHOLDERS:
        return ""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", printable(cell))
    return " ".join(cell.split())[:MAX_NAME]


def beer_of(cells: Cells) -> Drink:
    return describe_beer(
        _label(cells),
        style=cells.style[:MAX_NAME],
        maker=tidy(cells.maker),
        country=tidy(cells.country),
        abv=_abv(cells.abv),
    )


def wine_of(cells: Cells) -> Drink:
    return describe_wine(
        _label(cells),
        grapes=tidy(cells.style),
        place=f"{tidy(cells.region)}, {tidy(cells.locale)}",
        colour=tidy(cells.type),
        maker=tidy(cells.maker),
        country=tidy(cells.country),
        abv=_abv(cells.abv),
    )


def cellared(cells: Cells) -> Drink:
    """A cellar holds wine, and now and then a spirit."""
    return _spirit(cells) if _kind_in(cells.type) in (Kind.OTHER, Kind.WHISKY) else wine_of(cells)


def kinds_by_column(layout: Layout, title: str) -> dict[str, Kind]:
    """The kind that a heading such as "Brewery", or a tab called "Wines", gives a row with that field."""
    headings = [
        (field, layout.heading(field)) for field in ("style", "maker", "name") if field in layout.columns
    ]
    return {field: kind for field, text in [("name", title), *headings] if (kind := _kind_in(text))}


def any_drink(cells: Cells, kinds: Mapping[str, Kind], theirs: Mapping[str, Drink]) -> Drink:
    """From a home-made sheet. What cannot be placed is still a drink, known by its name alone."""
    if cells.abv.startswith("0.") and "%" not in cells.abv:  # A workbook holds 46% as 0.46.
        cells = replace(cells, abv="")
    name = _label(cells)
    kind = _STATED_KINDS.get(cells.type.lower())
    kind = kind or next((kind for field, kind in kinds.items() if getattr(cells, field)), None)
    drink = theirs.get(fold(name)) if theirs else None
    if drink and kind in (None, drink.kind):
        return drink
    if kind in (None, Kind.COCKTAIL):
        classic = load_book().find(name, typos=False)
        if classic and (kind or not catalogue.outshines(name, classic.fame)):
            return classic.drink
    # Only now, since a cocktail's type is often its spirit.
    kind = kind or _kind_in(cells.type) or _kind_in(cells.style) or catalogue.kind_of(name)
    if kind is Kind.WINE:
        return wine_of(cells)
    if kind is Kind.BEER:
        return beer_of(replace(cells, style=cells.style or cells.type))
    if kind is Kind.COCKTAIL:
        return Drink(kind, name)
    return _spirit(cells, is_whisky=kind is Kind.WHISKY)


def _spirit(cells: Cells, *, is_whisky: bool = False) -> Drink:
    name, details = _label(cells), " ".join(map(tidy, (cells.style, cells.type, cells.region)))
    if is_whisky or catalogue.kind_of(f"{name} {tidy(cells.style)}") is Kind.WHISKY:
        drink = describe_whisky(name, style=details)
    else:
        drink = Drink(Kind.OTHER, name, maker=tidy(cells.maker), country=tidy(cells.country))
    abv = _abv(cells.abv)
    return drink if abv is None else replace(drink, abv=abv)


@lru_cache(maxsize=256)
def _kind_in(text: str) -> Kind | None:
    """What a style or a heading points to. "Barley wine" is a beer, and "Wine and beer" no one kind."""
    words = fold(text[:MAX_NAME])
    kinds = {_KIND_OF[word] for word in words.split() if word in _KIND_OF}
    if len(kinds) > 1 or words in _ANY_KIND:
        return None
    return catalogue.kind_of(words) or next(iter(kinds), None)


@lru_cache(maxsize=4096)
def fingerprint(maker: str, name: str, vintage: str, age: str) -> str:
    """Of the row's own words for its drink, which stay the same however we come to read them."""
    words = f"{maker} {name} {_vintage(vintage)} {age}"
    return blake2s((fold(words) or words).encode(), digest_size=8).hexdigest()


def _label(cells: Cells) -> str:
    """Maker, name and year, since drinks are told apart by name and many a brewery has an "IPA"."""
    name, maker = tidy(cells.name), tidy(cells.maker)
    if maker and not all(word in name.lower() for word in _own_words(maker)):
        name = f"{maker} {name}".rstrip()
    number = _vintage(cells.vintage) or (
        age[1] if cells.age and (age := _NUMBER.fullmatch(cells.age)) else ""
    )
    if number and number not in name.split():
        return f"{name[: MAX_NAME - 10]} {number}"
    return name[:MAX_NAME]


@lru_cache(maxsize=4096)
def _own_words(maker: str) -> list[str]:
    words = maker.partition("(")[0].lower().split()
    return [word for word in words if word.rstrip(".,") not in label_words()["maker"]] or [maker.lower()]


@lru_cache(maxsize=256)
def _vintage(cell: str) -> str:
    """A spreadsheet may have made 2019 into "2,019" or "2019.0"."""
    year = fold(cell[:MAX_NAME].removesuffix(".0")).replace(" ", "")
    return year if _YEAR.fullmatch(year) else "NV" if year in _NON_VINTAGE else ""


@lru_cache(maxsize=1024)
def _abv(cell: str) -> float | None:
    """Apps write 0 where they do not know."""
    found = _NUMBER.fullmatch(cell)
    abv = float(found[1].replace(",", ".")) if found else 0
    return abv if 0 < abv <= 100 else None
