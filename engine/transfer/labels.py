"""The drink that a row of a table describes."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from engine.drinks import catalogue
from engine.drinks.beers import describe_beer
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
_NON_VINTAGE = ("1001", "nv", "n.v.")
_YEAR = re.compile(r"(1[789]\d\d|2[01]\d\d)(?:\.0)?")
_NUMBER = re.compile(r"(\d{1,3}(?:[.,]\d+)?) ?(?:%|years?|yrs?|yo)?(?: ?abv| ?vol\.?)?", re.IGNORECASE)
_KIND_WORDS = {
    Kind.COCKTAIL: "cocktail cocktails mocktail",
    Kind.WINE: "wine wines winery grape grapes varietal wein weingut vin vino",
    Kind.BEER: "beer beers brewery brewer bier brauerei biere cerveza birra",
    Kind.WHISKY: "whisky whiskey whiskies whiskeys scotch bourbon dram",
    Kind.OTHER: "other spirit spirits liqueur rum gin vodka tequila mezcal brandy cognac sake",
}
_KIND_OF = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}


def tidy(cell: str) -> str:
    """A cell as a name: on one line, of bounded length, and empty where it only holds the place of one."""
    if not cell or cell in _PLACEHOLDERS:
        return ""
    return " ".join((cell if cell.isprintable() else printable(cell)).split())[:MAX_NAME]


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


def kind_of_table(layout: Layout, title: str) -> Kind | None:
    """The kind that a heading such as "Brewery", or a tab called "Wines", gives to every row."""
    headings = [layout.heading(field) for field in ("name", "maker", "style") if field in layout.columns]
    return next(filter(None, map(_kind_in, [*headings, title])), None)


def any_drink(cells: Cells, usual: Kind | None, theirs: Mapping[str, Drink]) -> Drink:
    """From a home-made sheet. What cannot be placed is still a drink, known by its name alone."""
    name = _label(cells)
    kind = _kind_in(cells.type) or usual
    drink = theirs.get(fold(name))
    if drink and kind in (None, drink.kind):
        return drink
    if kind in (None, Kind.COCKTAIL):
        from engine.drinks.classics import load_book

        classic = load_book().find(name, typos=False)
        if classic and (kind or not catalogue.outshines(name, classic.fame)):
            return classic.drink
    if kind is None:
        details = (catalogue.kind_of(text) for text in (tidy(cells.style), tidy(cells.type), name) if text)
        kind = next(filter(None, details), None)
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
    """The one kind that the words name. "Barley wine" names a beer, and "Wine and beer" none."""
    kinds = {_KIND_OF[word] for word in fold(text[:MAX_NAME]).split() if word in _KIND_OF}
    if len(kinds) != 1:
        return None
    return catalogue.kind_of(text[:MAX_NAME]) or kinds.pop()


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


def _vintage(cell: str) -> str:
    if not cell:
        return ""
    year = _YEAR.fullmatch(cell)
    return year[1] if year else "NV" if cell.lower() in _NON_VINTAGE else ""


@lru_cache(maxsize=1024)
def _abv(cell: str) -> float | None:
    """Apps write 0 where they do not know."""
    found = _NUMBER.fullmatch(cell)
    abv = float(found[1].replace(",", ".")) if found else 0
    return abv if 0 < abv <= 100 else None
