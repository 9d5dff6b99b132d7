"""The cocktail collections, read with the parser that reads what people type."""

import ast
import csv
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from engine.drinks.ingredient import Role
from engine.drinks.instructions import method_in
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Recipe
from engine.drinks.recipe_lines import Written, bare_unit, read_line, to_pour
from engine.drinks.recipe_steps import with_toppings
from engine.drinks.recipe_text import to_pours
from engine.errors import Refusal
from engine.training.data.french import english_line
from engine.training.results import find_file

CRAFT = ("diffords", "barassistant", "iba", "ellington", "barspoon")
ENGLISH = (*CRAFT, "mrboston", "thecocktaildb", "opendrinks")


class Entry(Struct, frozen=True):
    """A recipe as its collection has it."""

    key: str
    name: str
    lines: list[str]
    steps: str = ""
    rating: float | None = None
    votes: int = 0


class Collected(Struct, frozen=True):
    """A recipe from a collection, and how much of it could be read."""

    source: str
    key: str  # what the collection's ratings call it
    recipe: Recipe  # without ice, or lines that could not be read. An amount that is missing is the usual one
    lines: tuple[tuple[str, str], ...]  # each as written, with the ingredient that it names or ""
    measured: bool  # every amount is the author's, apart from fizzy top-ups
    assumed_top: bool  # a fizzy top-up has no amount
    has_method: bool  # if not, `recipe.method` is a guess
    rating: float | None = None  # on the collection's own scale
    votes: int = 0

    @property
    def resolved(self) -> bool:
        return all(name for _, name in self.lines)

    @property
    def complete(self) -> bool:
        return self.resolved and self.measured and len(self.recipe.pours) > 1


class UserRating(Struct, frozen=True):
    user: str
    key: str  # of a Collected
    stars: float  # out of 5
    date: str = ""


@cache
def collection(data: Path, source: str) -> tuple[Collected, ...]:
    """One of ENGLISH, "1001cocktails" or "foodcom"."""
    translate = english_line if source == "1001cocktails" else str
    return tuple(_collect(source, entry, translate) for entry in _READERS[source](data) if entry.lines)


def craft_recipes(data: Path, sources: Iterable[str] = CRAFT) -> list[Collected]:
    return [each for source in sources for each in collection(data, source)]


def rated_recipes(data: Path) -> list[Collected]:
    """1001cocktails, rated from 0 to 5 by its members. It gives no instructions."""
    return list(collection(data, "1001cocktails"))


def foodcom_ratings(data: Path) -> list[UserRating]:
    """Ratings of collection(data, "foodcom"), without the reviews that gave no stars."""
    rows = _table(data, "foodcom_user_ratings.csv.gz", "kaggle.com (Food.com Recipes and Interactions)")
    return [
        UserRating(r["user"], r["item"], float(r["rating"]), r["date"]) for r in rows if float(r["rating"])
    ]


def barspoon_ratings(data: Path) -> list[UserRating]:
    """Ratings of collection(data, "barspoon")."""
    rows = _table(data, "barspoon_user_ratings.csv", "thebarspoon.com")
    return [UserRating(row["user"], row["slug"], float(row["rating"])) for row in rows]


def _collect(source: str, entry: Entry, translate: Callable[[str], str]) -> Collected:
    read = [_read(translate(line)) for line in entry.lines]
    written = [line for line in read if line and line.match.ingredient.role is not Role.ICE]
    written = with_toppings(written, entry.steps, load_pantry())
    assumed = [line.poured.ingredient.role for line in written if line.is_assumed]
    bare = any(line.is_bare_liquid for line in written)
    method = method_in(entry.steps)
    try:
        pours = tuple(to_pours(written))
    except Refusal:  # A bare number that is absurd in the unit of the others.
        pours = ()
    guess = Method.BUILT if any(pour.ingredient.role is Role.FIZZ for pour in pours) else Method.SHAKEN
    names = (line.match.ingredient.name if line else "" for line in read)
    return Collected(
        source=source,
        key=entry.key,
        recipe=Recipe(entry.name, pours, method or guess),
        lines=tuple(zip(entry.lines, names, strict=True)),
        measured=not bare and all(role is Role.FIZZ for role in assumed),
        assumed_top=Role.FIZZ in assumed,
        has_method=method is not None,
        rating=entry.rating,
        votes=entry.votes,
    )


@cache
def _read(line: str) -> Written | None:
    try:
        written = read_line(line, load_pantry())
        to_pour(written, bare_unit([written]))
    except Refusal:
        return None
    return written


def _text(data: Path, name: str, published: str) -> str:
    content = find_file(data, f"cocktails/{name}", published=published).read_bytes()
    return (gzip.decompress(content) if name.endswith(".gz") else content).decode()


def _table(data: Path, name: str, published: str) -> list[dict[str, str]]:
    return list(csv.DictReader(_text(data, name, published).splitlines(keepends=True)))


def _records(data: Path, name: str, published: str) -> list[dict[str, Any]]:
    text = _text(data, name, published)
    return [json.loads(line) for line in text.split("\n") if line] if ".jsonl" in name else json.loads(text)


def _joined(*pieces: object) -> str:
    return " ".join(str(piece).strip() for piece in pieces if piece).strip()


def _diffords(data: Path) -> Iterator[Entry]:
    for row in _table(data, "diffords_recipes_unrated.csv.gz", "diffordsguide.com"):
        lines = [
            # Its shot is an ounce, and the file has "?" for the fraction slash and for every accent.
            _joined(re.sub(r"\?", "/", amount).replace("shot", "oz").replace("fresh", ""), _restored(name))
            for name, amount in ast.literal_eval(row["ingredients"] or "{}").items()
        ]
        yield Entry(row["url"], row["name"], lines, row["step"])


@cache
def _restored(name: str) -> str:
    """Put back the letters that "cr?me" lost, where one known word fits."""

    def restore(word: re.Match[str]) -> str:
        guesses = (word[0].replace("?", letter) for letter in "eacnoui")
        return next((guess for guess in guesses if guess.lower() in _vocabulary()), word[0])

    return re.sub(r"\w*\?[\w?]*", restore, name)


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for key in load_pantry().tree.names for word in key.split())


def _barassistant(data: Path) -> Iterator[Entry]:
    for row in _records(data, "barassistant_cocktails.jsonl.gz", "github.com/bar-assistant/data"):
        lines = [
            _joined(
                *(("top with",) if item["units"] in ("top", "topup") else (item["amount"], item["units"])),
                item["name"],
                "(optional)" * item["optional"],
            )
            for item in row["ingredients"]
        ]
        method = {"Stir": "stirred", "Muddle": "built"}.get(row["method"], row["method"])
        is_built = method in ("Build", "built")
        steps = (
            row["instructions"]
            if is_built and method_in(row["instructions"]) in (Method.HOT, Method.POURED)
            else method
        )
        yield Entry(row["_id"], row["name"], lines, steps or "")


def _iba(data: Path) -> Iterator[Entry]:
    for row in _records(data, "iba_web.json", "github.com/rasmusab/iba-cocktails"):
        lines = [item["direction"] for item in row["ingredients"]]
        yield Entry(row["name"], row["name"], lines, row["method"].partition("Note:")[0])


def _ellington(data: Path) -> Iterator[Entry]:
    for row in _records(data, "ellington_901_rated.json.gz", "Stew Ellington's 901 Very Good Cocktails"):
        # Some recipes have their instructions among the lines.
        steps = [line for line in row["lines"] if line.endswith(".") and not line[0].isnumeric()]
        lines = [line for line in row["lines"] if line not in steps]
        yield Entry(row["id"], row["name"], lines, _joined(*steps, row["description"]), row["rating"], 1)


def _barspoon(data: Path) -> Iterator[Entry]:
    for row in _records(data, "barspoon_recipes.jsonl.gz", "thebarspoon.com"):
        items = row["tables"][0]["rows"]  # Further tables are variations.
        lines = [
            _joined(item["amount"], re.sub(r"\[(.*?)\]\(.*?\)", r"\1", item["ingredient"])) for item in items
        ]
        yield Entry(row["slug"], row["title"], lines, row["method"] or "")


def _mrboston(data: Path) -> Iterator[Entry]:
    recipes = defaultdict(list)
    for row in _table(data, "mrboston_tidytuesday.csv.gz", "github.com/rfordatascience/tidytuesday"):
        name, measure = row["ingredient"], row["measure"]
        # This copy put "oz" after counts of fruit and eggs, and after spoons of sugar.
        if re.match(r"(?i)juice of|(whole )?egg", name):
            measure = measure.removesuffix("oz")
        elif name.lower().endswith("sugar"):
            measure = measure.replace("oz", "tsp")
        line = _joined(name, measure) if measure == "For glass" else _joined(measure, name)
        recipes[row["row_id"], row["name"]].append(line)
    return (Entry(key, name, lines) for (key, name), lines in recipes.items())


def _thecocktaildb(data: Path) -> Iterator[Entry]:
    for row in _records(data, "thecocktaildb.jsonl.gz", "thecocktaildb.com"):
        numbers = [number for number in range(1, 16) if row.get(f"strIngredient{number}")]
        lines = [_joined(row.get(f"strMeasure{number}"), row[f"strIngredient{number}"]) for number in numbers]
        yield Entry(row["idDrink"], row["strDrink"], lines, row.get("strInstructions", ""))


def _opendrinks(data: Path) -> Iterator[Entry]:
    for row in _records(data, "opendrinks.jsonl.gz", "github.com/alfg/opendrinks"):
        lines = [
            _joined(item["quantity"], item["measure"], item["ingredient"]) for item in row["ingredients"]
        ]
        yield Entry(row["slug"], row["name"], [line for line in lines if line], _joined(*row["directions"]))


def _foodcom(data: Path) -> Iterator[Entry]:
    for row in _table(data, "foodcom_recipes.csv.gz", "kaggle.com (Food.com Recipes and Interactions)"):
        steps = ". ".join(ast.literal_eval(row["steps"]))
        yield Entry(row["id"], " ".join(row["name"].split()), ast.literal_eval(row["ingredients"]), steps)


def _1001cocktails(data: Path) -> Iterator[Entry]:
    for row in _records(data, "1001cocktails_rated.jsonl.gz", "1001cocktails.com"):
        lines = [
            f"{item['quantity'] or ''}|{item['unit'] or ''}|{item['name']}" for item in row["ingredients"]
        ]
        yield Entry(str(row["id"]), row["name"], lines, rating=row["rating"], votes=row["votes"])


_READERS: dict[str, Callable[[Path], Iterator[Entry]]] = {
    "diffords": _diffords,
    "barassistant": _barassistant,
    "iba": _iba,
    "ellington": _ellington,
    "barspoon": _barspoon,
    "mrboston": _mrboston,
    "thecocktaildb": _thecocktaildb,
    "opendrinks": _opendrinks,
    "foodcom": _foodcom,
    "1001cocktails": _1001cocktails,
}
