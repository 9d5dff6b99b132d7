"""Beer styles and well-known beers."""

from functools import cache, lru_cache

from msgspec.structs import replace

from engine.drinks.drink import Drink, Kind
from engine.drinks.entry import Category, Entry, Row, with_inherited
from engine.drinks.flavours import parse_flavours
from engine.drinks.names import Names, words_of
from engine.files import read_table, split_cell

_ANY_BEER = "Beer"
_ALCOHOL_FREE = "Low Alcohol Beer"


@cache
def beer_names() -> Names:
    rows = with_inherited(read_table("beer_styles"), ("abv", "ibu", "flavours", "shop", "food"))
    styles = {row["name"]: _style(row) for row in rows}
    return Names([*styles.values(), *(_beer(row, styles[row["style"]]) for row in read_table("beers"))])


def _range(cell: str) -> tuple[float, float]:
    low, high = cell.split("-")
    return float(low), float(high)


def _style(row: Row) -> Entry:
    name = row["name"]
    low, high = _range(row["abv"])
    drink = Drink(
        Kind.BEER,
        name,
        style=name,
        group=row["parent"] or name,
        abv=round((low + high) / 2, 1),
        flavours=parse_flavours(row["flavours"]),
    )
    return Entry(
        name=name,
        category=Category.STYLE,
        drink=drink,
        aliases=split_cell(row["aliases"]),
        fame=int(row["fame"]),
        parent=row["parent"],
        abv_range=(low, high),
        ibu_range=_range(row["ibu"]),
        examples=split_cell(row["examples"]),
        shop=row["shop"],
        food=row["food"],
    )


def _beer(row: Row, style: Entry) -> Entry:
    drink = replace(
        style.drink,
        name=row["name"],
        maker=row["brewery"] or row["name"],
        country=row["country"],
        abv=float(row["abv"]),
    )
    return replace(
        style,
        name=row["name"],
        category=Category.BRAND,
        drink=drink,
        aliases=split_cell(row["aliases"]),
        fame=int(row["fame"]),
        parent=style.name,
        examples=(),
    )


@cache
def _style_words() -> list[tuple[frozenset[str], Entry]]:
    return [
        (frozenset(words), entry)
        for words, entry in beer_names().by_words.items()
        if entry.category == Category.STYLE and entry.name != _ANY_BEER
    ]


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for words, _ in _style_words() for word in words)


@lru_cache(maxsize=1024)
def beer_style(text: str) -> Entry | None:
    """The style that a catalogue means, in any word order: "Stout - Imperial / Double"."""
    head = beer_names().get(text.partition(" - ")[0])
    return _closest_style(_vocabulary().intersection(words_of(text)), head.drink.group if head else "")


@lru_cache(maxsize=1024)
def _closest_style(words: frozenset[str], family: str) -> Entry | None:
    fits = [(name, entry) for name, entry in _style_words() if name <= words]

    def closeness(fit: tuple[frozenset[str], Entry]) -> tuple[bool, bool, bool, int, float]:
        name, entry = fit
        alcohol_free = entry.name == _ALCOHOL_FREE
        return alcohol_free, entry.drink.group == family, bool(entry.parent), len(name), entry.drink.abv or 0

    return max(fits, key=closeness)[1] if fits else None


def describe_beer(
    name: str, *, style: str = "", maker: str = "", country: str = "", abv: float | None = None
) -> Drink:
    """All that a beer's name and any other fields tell. Each field is free text, as an export gives it."""
    stated = beer_style(style)
    drink = stated.drink if stated else _by_name(name)
    return replace(
        drink,
        name=name,
        maker=maker or drink.maker,
        country=country or drink.country,
        abv=drink.abv if abv is None else abv,
    )


def _by_name(name: str) -> Drink:
    words = words_of(name)
    found = beer_names().scan(words)
    brands = [mention for mention in found if mention.entry.category == Category.BRAND]
    brand = max(brands, key=lambda mention: mention.stop - mention.start, default=None)
    if brand is None:
        plain = beer_style(name)
        return plain.drink if plain else Drink(Kind.BEER, name)
    # A brewery's name stands for its best-known beer, unless the rest names another: "Sierra Nevada Stout".
    drink = brand.entry.drink
    other = beer_style(" ".join(words[: brand.start] + words[brand.stop :]))
    if other and other.name not in (drink.style, drink.group):
        drink = replace(other.drink, maker=drink.maker, country=drink.country)
    return drink
