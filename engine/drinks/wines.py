"""Grapes and appellations, and what a wine's label says about it."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.drink import Drink, Kind
from engine.drinks.entry import Category, Entry, Row, with_inherited
from engine.drinks.flavours import parse_flavours
from engine.drinks.names import Mention, Names, label_words, words_of
from engine.files import read_table, split_cell

COLOURS = ("rosé", "red", "white")  # rosé first: "Pinot Blanc Rosé" and "Rosso Rosato" are pink
TYPES = ("fortified", "dessert", "sparkling")

# The rows that stand for a whole group, for a wine of which no more is known.
_PLAIN = {
    "": "Wine",
    "red": "Red wine",
    "white": "White wine",
    "rosé": "Rosé",
    "sparkling": "Sparkling Blend",
    "dessert": "Dessert wine",
    "fortified": "Fortified wine",
}


@cache
def wine_names() -> Names:
    rows = with_inherited(read_table("grapes"), ("colour", "type", "abv", "flavours", "shop", "food"))
    grapes = {row["name"]: _grape(row) for row in rows}
    return Names([*grapes.values(), *(_place(row, grapes) for row in read_table("appellations"))])


def _grape(row: Row) -> Entry:
    name = row["name"]
    drink = Drink(
        Kind.WINE,
        name,
        style=name,
        group=row["type"] or row["colour"],
        abv=float(row["abv"]),
        flavours=parse_flavours(row["flavours"]),
    )
    return Entry(
        name=name,
        category=Category.STYLE,
        drink=drink,
        aliases=split_cell(row["aliases"]),
        fame=int(row["fame"]),
        parent=row["parent"],
        styles=(name,),
        colour=row["colour"],
        examples=split_cell(row["examples"]),
        numbers=("10", "20", "30", "40") if row["type"] == "fortified" else (),
        shop=row["shop"],
        food=row["food"],
    )


def _place(row: Row, grapes: dict[str, Entry]) -> Entry:
    styles = split_cell(row["grapes"])
    grape = grapes[styles[0]]
    drink = replace(
        grape.drink,
        name=row["name"],
        group=row["group"] or grape.drink.group,
        country=row["country"],
        region=row["region"],
        abv=float(row["abv"]) if row["abv"] else grape.drink.abv,
        flavours=parse_flavours(row["flavours"]) or grape.drink.flavours,
    )
    return replace(
        grape,
        name=row["name"],
        food=(grapes[_PLAIN["dessert"]] if row["group"] == "dessert" else grape).food,
        category=Category.BRAND if row["brand"] else Category.PLACE,
        drink=drink,
        aliases=split_cell(row["aliases"]),
        fame=int(row["fame"]),
        parent=grape.name,
        styles=styles,
        colour=grape.colour if all(grapes[style].colour == grape.colour for style in styles) else "",
        examples=split_cell(row["examples"]),
    )


def describe_wine(
    name: str,
    *,
    grapes: str = "",
    place: str = "",
    colour: str = "",
    maker: str = "",
    country: str = "",
    abv: float | None = None,
) -> Drink:
    """All that a wine's name and any other fields tell. Each field is free text, as an export gives it."""
    stated, variety, label, origin = _read(colour), _read(grapes), _read(name), _read(place)
    typical = _typical(
        variety.names + label.names + origin.names,
        stated.colour or variety.colour or label.colour or origin.colour,
        stated.type or variety.type or label.type or origin.type,
    )
    return replace(
        typical,
        name=name,
        maker=maker or typical.maker,
        abv=typical.abv if abv is None else abv,
        country=country or typical.country,
    )


class _Said(Struct, frozen=True, gc=False):
    """What one field says."""

    names: tuple[str, ...]  # of entries
    colour: str
    type: str


@lru_cache(maxsize=4096)  # An export repeats its grapes and places.
def _read(text: str) -> _Said:
    words = words_of(text)
    found = wine_names().scan(words)
    left = _words_left(words, found)
    return _Said(tuple([each.entry.name for each in found]), _stated(COLOURS, left), _stated(TYPES, left))


@lru_cache(maxsize=4096)
def _typical(names: tuple[str, ...], shade: str, kind: str) -> Drink:
    """The wine that these grapes and places suggest, in that colour and of that type."""
    found = [_entry(name) for name in names]
    named = [
        entry for entry in found if entry.category == Category.STYLE and entry.name not in _PLAIN.values()
    ]
    places = [entry for entry in found if entry.category != Category.STYLE]
    # Of "Bordeaux Sauternes" or "Alsace Crémant", the narrower name says what is in the bottle.
    origin = min(places, key=lambda entry: (entry.drink.group not in TYPES, len(entry.styles)), default=None)
    grape = named[0] if named else _grape_of(origin, shade)
    plain = max((entry.drink.group for entry in found if entry.name in _PLAIN.values()), default="")

    if origin and grape and (grape.name == origin.parent or origin.drink.group in TYPES):
        drink = origin.drink
    else:
        drink = grape.drink if grape else Drink(Kind.WINE, "")
    group = kind or (drink.group if drink.group in TYPES else shade or drink.group or plain)
    if group != drink.group:
        usual = _entry(_PLAIN[group]).drink
        drink = replace(usual, style=drink.style if named and group != "rosé" else usual.style)
    return replace(
        drink,
        maker=next((entry.name for entry in places if entry.category == Category.BRAND), ""),
        country=origin.drink.country if origin else "",
        region=origin.drink.region if origin else "",
    )


@cache
def _entry(name: str) -> Entry:
    return wine_names().by_words[words_of(name)]


def _grape_of(place: Entry | None, colour: str) -> Entry | None:
    """The place's likeliest grape of that colour: a white Rioja is not Tempranillo."""
    if place is None:
        return None
    grapes = [_entry(style) for style in place.styles]
    return next((grape for grape in grapes if grape.colour == colour), grapes[0])


def _words_left(words: Sequence[str], found: Sequence[Mention]) -> list[str]:
    """Without the names of grapes and places, so that the "blanc" of Sauvignon Blanc states no colour."""
    left = list(words)
    for mention in reversed(found):
        if mention.entry.name not in _PLAIN.values():
            del left[mention.start : mention.stop]
    return left


def _stated(groups: Sequence[str], words: Sequence[str]) -> str:
    for group in groups:
        if not label_words()[group].isdisjoint(words):
            return group
    return ""
