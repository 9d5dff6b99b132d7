"""Recipes and the shelf from Bar Assistant, whose exports hold no ratings."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TypeVar
from zipfile import ZipFile

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_words import name_key
from engine.drinks.instructions import method_in
from engine.drinks.own_ingredients import parse_own
from engine.drinks.pantry import Match
from engine.drinks.recipe import Method, Recipe
from engine.drinks.recipe_lines import Written, read_line
from engine.drinks.recipe_steps import with_toppings
from engine.drinks.recipe_text import to_pours
from engine.drinks.units import measures
from engine.errors import Refusal
from engine.mixing.serving import usual_method
from engine.mixing.shelf import Bottle
from engine.text import fold, printable
from engine.transfer.haul import Haul, Importer
from engine.transfer.labels import tidy
from engine.transfer.limits import check_recipes, check_size

T = TypeVar("T")

_METHODS = {"shake": Method.SHAKEN, "stir": Method.STIRRED, "blend": Method.BLENDED, "layer": Method.POURED}
_TOPS = ("top", "topup", "top up", "fill")
_MOST_LINES = 50
_MOST_HELPINGS = 2
_MOST_ANCESTORS = 8
_LONGEST_STEPS = 4000


class _Thing(Struct):
    """An ingredient, or a recipe's line. Each version of the export gives other fields."""

    id: str | int | None = field(name="_id", default=None)
    parent_id: str | int | None = field(name="_parent_id", default=None)
    name: str = ""
    strength: float | None = None
    category: str | None = None
    amount: float | None = None
    amount_max: float | None = None
    units: str | None = None
    optional: bool | None = None


class _Cocktail(Struct):
    name: str = ""
    instructions: str | None = None
    garnish: str | None = None
    glass: str | None = None
    method: str | None = None
    ingredients: list[_Thing] = []
    recipe: "_Cocktail | None" = None  # In schema draft 2, `ingredients` beside it only describes its lines.


def is_pack(names: Iterable[str]) -> bool:
    return any(map(_part_of_pack, names))


def read_pack(archive: ZipFile, importer: Importer) -> Haul:
    """A datapack, or an archive of recipes in the JSON schema. Its pictures are never opened."""
    members = [(member, part) for member in archive.infolist() if (part := _part_of_pack(member.filename))]
    check_size(sum(member.file_size for member, _ in members))
    check_recipes(sum(part == "cocktails" for _, part in members))
    members.sort(key=lambda entry: entry[0].filename)

    def documents(wanted: str) -> Iterator[bytes]:
        return (archive.read(member) for member, part in members if part == wanted)

    bar = _Bar(importer, [_decode(data, _Thing) for data in documents("ingredients")])
    bar.add_recipes(documents("cocktails"))
    for data in documents("shelf"):
        bar.add_shelf(_decode(data, list[str]))
    return bar.haul


def read_recipes(documents: list[msgspec.Raw], importer: Importer) -> Haul:
    check_recipes(len(documents))
    bar = _Bar(importer, [])
    bar.add_recipes(map(bytes, documents))
    return bar.haul


def _part_of_pack(name: str) -> str:
    match PurePosixPath(name).parts:
        case (*_, "cocktails" | "ingredients" as part, _, "data.json" | "recipe.json"):
            return part
        case (*_, "bar_shelf.json"):
            return "shelf"
    return ""


def _decode(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"That Bar Assistant export is damaged ({error}). Export it again.") from error


class _Bar:
    def __init__(self, importer: Importer, ingredients: list[_Thing]) -> None:
        self.haul = Haul("Bar Assistant")
        self._pantry = importer.pantry
        self._progress = importer.progress
        self._things: dict[object, _Thing] = {thing.id: thing for thing in ingredients if thing.id}
        self._names: dict[tuple[str, float | None], str] = {}

    def add_recipes(self, documents: Iterable[bytes]) -> None:
        for number, data in enumerate(documents, 1):
            self._progress(number)
            cocktail = _decode(data, _Cocktail)
            if cocktail.recipe:
                self._things |= {thing.id: thing for thing in cocktail.ingredients if thing.id}
                cocktail = cocktail.recipe
            try:
                self.haul.belongings.recipes.append(self._recipe(cocktail))
            except Refusal as refusal:
                self.haul.skipped.append((number, f"{tidy(cocktail.name) or 'A recipe'}: {refusal}"))

    def add_shelf(self, slugs: list[str]) -> None:
        check_recipes(len(slugs))
        for number, slug in enumerate(slugs, 1):
            try:
                name = self._known_name(self._things.get(slug) or _Thing(name=slug.replace("-", " ")))
                match = self._pantry.resolve(name, whole=True)
                self.haul.belongings.shelf.append(Bottle(match.ingredient, match.label))
            except Refusal as refusal:
                self.haul.skipped.append((number, f"On the shelf: {refusal}"))

    def _recipe(self, cocktail: _Cocktail) -> Recipe:
        if not fold(cocktail.name):
            raise Refusal("It has no name.")
        if len(cocktail.ingredients) > _MOST_LINES:
            raise Refusal(f"It has more than {_MOST_LINES} ingredients.")
        steps = printable((cocktail.instructions or "")[:_LONGEST_STEPS])
        lines = [self._line(line) for line in cocktail.ingredients]
        lines = with_toppings(lines, steps.replace("\n", ". "), self._pantry)
        pours = tuple(to_pours([line for line in lines if line.match.ingredient.role is not Role.ICE]))
        if sum(pour.ml for pour in pours) < 1:
            raise Refusal("It has nothing to pour.")
        stated = fold(cocktail.method or "")
        method = _METHODS.get(stated) or method_in(steps) or method_in(stated) or usual_method(pours)
        if stated == "build" and method not in (Method.HOT, Method.POURED):
            method = Method.BUILT
        return Recipe(
            tidy(cocktail.name),
            pours,
            method,
            tidy(cocktail.glass or "").lower(),
            tidy(cocktail.garnish or ""),
        )

    def _line(self, line: _Thing) -> Written:
        listed = self._things.get(line.id)
        name, units = self._known_name(listed or line), tidy(line.units or "").lower()
        amount = f"{line.amount:.4f}" if line.amount else ""
        if amount and line.amount_max and line.amount_max > float(amount):
            amount += f"-{line.amount_max:.4f}"
        if units in _TOPS:
            text = f"top with {name}"
        elif amount and units and name_key(units) not in measures():
            text = self._without_measure(amount, units, name)
        else:
            text = f"{amount} {units} {name}" if amount else name
        return replace(read_line(text, self._pantry), optional=bool(line.optional))

    def _without_measure(self, amount: str, units: str, name: str) -> str:
        """The field is free text, so it may hold part of the name ("yolk") or a remark ("strong")."""
        if name_key(f"{name} {units}") in self._pantry.tree.names:
            return f"{amount} {name} {units}"
        if float(amount.partition("-")[0]) > _MOST_HELPINGS:
            raise Refusal(f"I don't know the measure “{units}”.")
        self._note(f"I took one “{units}” of {name} for its usual amount.")
        return f"{amount} whole {name}"

    def _known_name(self, thing: _Thing) -> str:
        """Words that our pantry reads as this ingredient, at the strength that the bar gives it."""
        key = (thing.name, thing.strength)
        if key not in self._names:
            name = tidy(thing.name)
            match = self._pantry.find(name, whole=True) or self._adopt(name, thing)
            if match.correction:
                self._note(match.correction)
            is_other_strength = thing.strength and abs(thing.strength - match.ingredient.abv) >= 0.5
            self._names[key] = f"{name} ({thing.strength:g}%)" if is_other_strength else name
        return self._names[key]

    def _adopt(self, name: str, thing: _Thing) -> Match:
        """What only this bar knows becomes the person's own ingredient, like its parent or category."""
        for kind in self._kinds_of(thing):
            with suppress(Refusal):
                own = self._like(name, kind, thing.strength)
                self._pantry = self._pantry.with_own([own])
                self.haul.belongings.ingredients.append(own)
                return Match(own, correction=f"I added {own.name} as your own kind of {own.parent}.")
        raise self._pantry.unknown(name)

    def _like(self, name: str, kind: str, strength: float | None) -> Ingredient:
        stated = "" if strength is None else f"{strength:g}%"
        return parse_own(f"{name}: {tidy(kind)} {stated}", self._pantry)[0]

    def _kinds_of(self, thing: _Thing) -> Iterator[str]:
        ancestor = thing
        for _ in range(_MOST_ANCESTORS):
            if ancestor.parent_id not in self._things:
                break
            ancestor = self._things[ancestor.parent_id]
            yield ancestor.name
        if thing.category:
            yield thing.category

    def _note(self, note: str) -> None:
        if note not in self.haul.notes:
            self.haul.notes.append(note)
