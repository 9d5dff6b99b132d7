"""ingredients.tsv as a family tree."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.flavours import Flavours, parse_flavours
from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_words import name_key
from engine.drinks.units import millilitres
from engine.files import read_table, split_cell

_INHERITED = ("role", "abv", "sugar", "acid", "fat", "pour", "piece", "flavours", "allergens", "contains")


class Name(Struct, frozen=True):
    """One way to write an ingredient."""

    text: str
    ingredient: str
    abv: float = 0.0  # a bottle's own strength, where it is far from that of its kind

    @property
    def is_brand(self) -> bool:
        return self.text[0].isupper()


class Tree(Struct, frozen=True):
    ingredients: Mapping[str, Ingredient]
    groups: frozenset[str]  # headings that nobody pours
    means: Mapping[str, str]  # what a bare word stands for: lime juice for lime
    names: Mapping[str, Name]  # by name_key

    def named(self, name: Name) -> Ingredient:
        ingredient = self.ingredients[name.ingredient]
        return replace(ingredient, abv=name.abv) if name.abv else ingredient

    def lineage(self, ingredient: Ingredient) -> tuple[str, ...]:
        """Its own name, then each broader kind."""
        parent = self.ingredients.get(ingredient.parent or "")
        return (ingredient.name, *(self.lineage(parent) if parent else ()))

    def traces(self, ingredient: Ingredient) -> set[str]:
        """Every kind that it is or is made with."""
        found = set(self.lineage(ingredient))
        for name in ingredient.contains:
            if name in self.ingredients:
                found |= self.traces(self.ingredients[name])
        return found

    def adding(self, own: Iterable[Ingredient]) -> "Tree":
        added = {ingredient.name: ingredient for ingredient in own}
        names = {name_key(name): Name(name, name) for name in added}
        return replace(self, ingredients={**self.ingredients, **added}, names={**self.names, **names})


@cache
def load_tree() -> Tree:
    rows: dict[str, dict[str, str]] = {}
    for row in read_table("ingredients"):
        if parent := rows.get(row["parent"]):
            row.update({column: parent[column] for column in _INHERITED if not row[column]})
        rows[row["name"]] = row
    return Tree(
        ingredients={name: _ingredient(row) for name, row in rows.items()},
        groups=frozenset(name for name, row in rows.items() if row["group"]),
        means={name: row["means"] for name, row in rows.items() if row["means"]},
        names={name_key(name.text): name for row in rows.values() for name in _names(row)},
    )


def _names(row: Mapping[str, str]) -> Iterator[Name]:
    for alias in (*split_cell(row["aliases"]), row["name"]):
        text, _, abv = alias.partition(" @")
        yield Name(text, row["name"], float(abv or 0))


# Most cells are inherited, so reading each distinct one once shortens every start.
@cache
def _flavours(cell: str) -> Flavours:
    return parse_flavours(cell.strip("-"))


@cache
def _values(cell: str) -> tuple[str, ...]:
    return split_cell(cell.strip("-"))


def _ingredient(row: Mapping[str, str]) -> Ingredient:
    amount, _, unit = row["pour"].partition(" ")
    ingredient = Ingredient(
        name=row["name"],
        role=Role(row["role"]),
        parent=row["parent"] or None,
        abv=float(row["abv"]),
        sugar=float(row["sugar"]),
        acid=float(row["acid"]),
        fat=float(row["fat"] or 0),
        pour=float(amount),
        piece=float(row["piece"] or 0),
        flavours=_flavours(row["flavours"]),
        allergens=_values(row["allergens"]),
        contains=_values(row["contains"]),
    )
    if not unit:
        return ingredient
    counted = replace(ingredient, count=ingredient.pour, unit=unit)
    return replace(counted, pour=millilitres(counted.count, unit, counted))
