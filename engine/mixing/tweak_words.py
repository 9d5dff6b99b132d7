"""What a remark such as "a bit too sweet, more lime" asks to have changed."""

import re
from functools import cache

from msgspec import Struct

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.pantry import Pantry
from engine.files import read_table, split_cell
from engine.text import fold

_CLAUSE = r"[,;!\n]|\.(?!\d)|\b(?:and|but)\b|(?=\b(?:more|less)\s)"
_FILLER = {
    "a", "bit", "little", "touch", "tad", "slightly", "way", "far", "please", "the", "of", "some", "it",
}  # fmt: skip
# The first that matches says which way to go; the rest of the clause says with what.
_DIRECTIONS = (
    (r"\b(?:not enough|too little|too few) (.+)", 1),
    (r"\b(?:not|isnt|wasnt) (.+) enough\b", 1),
    (r"\b(?:too much|too many|too|less|fewer|overly|not so|not as|cut|reduce) (.+)", -1),
    (r"\b(?:more|extra|add|needs|lacks|make it) (.+)", 1),
    (r"\b(?:no|without|drop|skip|remove) (.+)", 0),
)
_COMPARATIVES = {
    ("strong", 1): "stronger", ("strong", -1): "lighter", ("long", 1): "longer", ("long", -1): "shorter",
    ("sweet", 1): "sweeter",
}  # fmt: skip
_SIZES = {
    0.5: r"(?:make it )?(?:a )?(?:half(?: the)?(?: size| amount)?|halve it)",
    2.0: r"(?:make it )?(?:a )?double(?: it| the size)?",
}
_SWAPS = (
    r"\b(?:swap|replace|switch|change) (?P<old>.+) (?:for|with|to) (?P<new>.+)",
    r"(?:\b(?:with|use|try) )?(?P<new>.+) (?:instead of|in place of|rather than) (?P<old>.+)",
)


class Tweak(Struct, frozen=True):
    """More (1), less (-1) or none (0) of a quality or an ingredient; or a strength to finish at."""

    way: int = 0
    quality: str = ""
    ingredient: Ingredient | None = None
    strength: float | None = None
    instead: Ingredient | None = None  # what takes the place of the ingredient, or else of its own like
    size: float = 1

    def __str__(self) -> str:
        if self.strength is not None:
            return f"{self.strength:g}%"
        if self.size != 1:
            return "double" if self.size > 1 else "half size"
        if self.instead:
            return f"with {self.instead.name}"
        if word := _COMPARATIVES.get((self.quality, self.way)):
            return word
        what = self.ingredient.name if self.ingredient else self.quality
        return f"{('no', 'more', 'less')[self.way]} {what}"


class Quality(Struct, frozen=True):
    """A row of tweaks.tsv. Each word has the way that it points."""

    adjectives: dict[str, int]
    comparatives: dict[str, int]
    additions: dict[int, tuple[str, ...]]


@cache
def load_qualities() -> dict[str, Quality]:
    def pointing(up: str, down: str) -> dict[str, int]:
        return dict.fromkeys(split_cell(up), 1) | dict.fromkeys(split_cell(down), -1)

    return {
        row["quality"]: Quality(
            pointing(row["words"], row["opposites"]),
            pointing(row["more"], row["less"]),
            {1: split_cell(row["raise with"]), -1: split_cell(row["lower with"])},
        )
        for row in read_table("tweaks")
    }


def parse_tweaks(text: str, pantry: Pantry) -> tuple[Tweak, ...]:
    """Every change that the text asks for: none, if it is only a remark."""
    clauses = re.split(_CLAUSE, re.sub(r"(?<=\d),(?=\d)", ".", text.lower()))
    found = (_tweak(clause, pantry) for clause in clauses)
    return tuple({str(each): each for each in found if each}.values())


def _tweak(clause: str, pantry: Pantry) -> Tweak | None:
    if percent := re.fullmatch(r"\s*(?:make it |at |to )?(\d{1,3}(?:\.\d+)?)\s*%\s*", clause):
        return Tweak(strength=float(percent[1]))
    folded = fold(clause)
    for swap in filter(None, (re.search(pattern, folded) for pattern in _SWAPS)):
        old, new = (_subject(_telling(swap[side]), 0, pantry) for side in ("old", "new"))
        if old and old.ingredient and new and new.ingredient:
            return Tweak(0, ingredient=old.ingredient, instead=new.ingredient)
    if size := next((size for size, pattern in _SIZES.items() if re.fullmatch(pattern, folded)), None):
        return Tweak(size=size)
    if (match := re.fullmatch(r"(?:make it |try it )?with (.+)", folded)) and (kind := pantry.find(match[1])):
        return Tweak(instead=kind.ingredient) if kind.ingredient.role is not Role.ICE else None
    for pattern, way in _DIRECTIONS:
        if (match := re.search(pattern, folded)) and (found := _subject(_telling(match[1]), way, pantry)):
            return found
    for name, quality in load_qualities().items():
        if pointed := next(filter(None, map(quality.comparatives.get, folded.split())), 0):
            return Tweak(pointed, name)
    return None


def _telling(text: str) -> list[str]:
    return [word for word in text.split() if word not in _FILLER]


def _subject(words: list[str], way: int, pantry: Pantry) -> Tweak | None:
    """What the words start by naming. "Sweet vermouth" is a bottle, and "sweet for me" a quality."""
    for size in range(min(len(words), 4), 0, -1):
        phrase = " ".join(words[:size])
        for name, quality in load_qualities().items():
            if way and phrase in quality.adjectives:
                return Tweak(way * quality.adjectives[phrase], name)
        if phrase in ("alcohol", "booze"):
            return Tweak(strength=0.0)
        match = pantry.find_kind(phrase)
        if match and (not match.correction or size == len(words)):
            return Tweak(way, ingredient=match.ingredient)
    return None
