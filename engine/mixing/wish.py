"""What a person asks the generator for."""

from functools import cache

from msgspec import Struct

from engine.drinks.exclusions import Exclusions
from engine.drinks.flavours import Flavours, parse_flavours
from engine.drinks.ingredient import Ingredient
from engine.drinks.measures import Unit
from engine.drinks.recipe import Method, Pour
from engine.errors import Refusal
from engine.files import read_table, split_cell
from engine.mixing.parts import Part

NONE_AT_ALL = (0.0, 0.0)  # as a strength


class Wish(Struct, frozen=True, omit_defaults=True):
    asked: tuple[Pour, ...] = ()  # each is in the drink, under its label; the amounts are ours to choose
    strength: tuple[float, float] | None = None  # finished %: (12, 12), (10, 14), or (0, 0) for none at all
    moods: tuple[str, ...] = ()  # names from moods.tsv: flavours, methods and families
    exclusions: Exclusions = Exclusions()
    shelf: tuple[Ingredient, ...] | None = None  # all that may be poured besides `asked`; None for anything
    unit: Unit = Unit.ML


class Impossible(Refusal):
    """A wish that cannot be met, with the nearest one that can, if there is one."""

    def __init__(self, message: str, nearest: Wish | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


class Mood(Struct, frozen=True):
    """A row of moods.tsv."""

    name: str
    words: tuple[str, ...]
    families: tuple[str, ...]
    parts: tuple[Part, ...]
    method: Method | None
    flavours: Flavours
    hallmarks: tuple[str, ...]
    strength: tuple[float, float] | None
    sugar: float
    acid: float


@cache
def load_moods() -> dict[str, Mood]:
    return {row["name"]: _mood(row) for row in read_table("moods")}


@cache
def mood_words() -> dict[str, str]:
    """Every phrase that names a mood, folded, with the mood's name: "tall" gives "long"."""
    return {word: mood.name for mood in load_moods().values() for word in (mood.name, *mood.words)}


def _mood(row: dict[str, str]) -> Mood:
    low, _, high = row["strength"].partition("-")
    return Mood(
        name=row["name"],
        words=split_cell(row["words"]),
        families=split_cell(row["families"]),
        parts=tuple(Part[name.upper().replace(" ", "_")] for name in split_cell(row["parts"])),
        method=Method(row["method"]) if row["method"] else None,
        flavours=parse_flavours(row["flavours"]),
        hallmarks=split_cell(row["hallmarks"]),
        strength=(float(low), float(high)) if low else None,
        sugar=float(row["sugar"] or 0),
        acid=float(row["acid"] or 0),
    )
