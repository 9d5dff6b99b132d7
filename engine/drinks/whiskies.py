"""Types of whisky, where it is made, and its distilleries."""

from functools import cache

from msgspec.structs import replace

from engine.drinks.drink import Drink, Kind
from engine.drinks.entry import Category, Entry, Row
from engine.drinks.flavours import parse_flavours
from engine.drinks.names import Names, words_of
from engine.files import read_table, split_cell

_ANY_WHISKY = "Whisky"


@cache
def whisky_names() -> Names:
    styles = {row["name"]: _style(row) for row in read_table("whisky_styles")}
    return Names([*styles.values(), *(_distillery(row, styles) for row in read_table("whiskies"))])


def _style(row: Row) -> Entry:
    name = row["name"]
    drink = Drink(
        Kind.WHISKY,
        f"{name} whisky" if name == row["region"] else name,
        style=row["type"] or name,
        country=row["country"],
        region=row["region"],
        abv=float(row["abv"]),
        flavours=parse_flavours(row["flavours"]),
    )
    return Entry(
        name=name,
        category=Category.PLACE if row["type"] else Category.STYLE,
        drink=drink,
        aliases=split_cell(row["aliases"]),
        fame=int(row["fame"]),
        parent=row["type"],
        examples=split_cell(row["examples"]),
        shop=row["shop"],
        food=row["food"],
    )


def _distillery(row: Row, styles: dict[str, Entry]) -> Entry:
    name, bottlings = row["name"], split_cell(row["bottlings"])
    region = styles.get(row["region"])
    like = region if region and region.parent == row["type"] else styles[row["type"]]
    examples = tuple([f"{name} {bottling}" for bottling in bottlings]) or (name,)
    drink = Drink(
        Kind.WHISKY,
        examples[0],
        style=row["type"],
        group=name,
        country=row["country"],
        region=row["region"],
        abv=float(row["abv"]),
        flavours=parse_flavours(row["flavours"]) or like.drink.flavours,
    )
    return replace(
        like,
        name=name,
        category=Category.BRAND,
        drink=drink,
        aliases=split_cell(row["aliases"]),
        fame=int(row["fame"]),
        parent=row["type"],
        examples=examples,
        numbers=tuple([word for bottling in bottlings for word in bottling.split() if word.isdigit()]),
    )


def describe_whisky(name: str, *, style: str = "") -> Drink:
    """All that a whisky's name tells, with its type or region where that is given apart."""
    found = [mention.entry for text in (name, style) for mention in whisky_names().scan(words_of(text))]
    brand, place, kind = (
        next(
            (entry.drink for entry in found if entry.category == category and entry.name != _ANY_WHISKY), None
        )
        for category in (Category.BRAND, Category.PLACE, Category.STYLE)
    )
    # In "Scotch, Islay" the region says more than the country.
    regional = next(
        (entry.drink for entry in found if entry.category == Category.PLACE and entry.drink.region), None
    )
    drink = brand or regional or place or kind or Drink(Kind.WHISKY, name)
    if kind and kind.style not in drink.style:  # "Bulleit Rye", but a peated malt stays peated
        drink = replace(drink, style=kind.style, flavours=kind.flavours)
    return replace(drink, name=name)
