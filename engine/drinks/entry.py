"""One row of the wine, beer and whisky tables."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from engine.drinks.drink import Drink

Row = dict[str, str]


class Category(StrEnum):
    STYLE = "style"  # a grape or blend, a beer style, a type of whisky
    PLACE = "place"  # an appellation, a whisky region or country
    BRAND = "brand"  # a well-known wine or beer, a distillery


class Entry(Struct, frozen=True, kw_only=True):
    name: str
    category: Category
    drink: Drink  # a typical glass of it
    aliases: tuple[str, ...] = ()  # "~bitter" marks a name that is also an everyday word
    fame: int = 0  # 3 in any supermarket, 2 in a good shop, 1 for enthusiasts, 0 never suggested
    parent: str = ""  # the broader style, from which it takes whatever its own row leaves empty
    styles: tuple[str, ...] = ()  # the styles that a wine of this place or brand may be, likeliest first
    colour: str = ""  # a wine's: red, white or rosé, and empty where it comes in several
    abv_range: tuple[float, float] | None = None
    ibu_range: tuple[float, float] | None = None
    examples: tuple[str, ...] = ()  # well-known bottles
    numbers: tuple[str, ...] = ()  # ages and other numbers that follow the name on a label
    shop: str = ""  # what to look for
    food: str = ""


def with_inherited(rows: Iterable[Row], columns: tuple[str, ...]) -> list[Row]:
    """Fill each row's empty `columns` from its parent, which comes earlier in the table."""
    by_name: dict[str, Row] = {}
    for row in rows:
        if row["parent"]:
            parent = by_name[row["parent"]]
            row.update({column: parent[column] for column in columns if not row[column]})
        by_name[row["name"]] = row
    return list(by_name.values())
