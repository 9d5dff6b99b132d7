"""What a person states outright (a colour, a grape, a place, a style), as opposed to what they taste."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from msgspec import Struct

from engine.classify.tasting_words import tasting_words
from engine.classify.words import PAUSE, denied
from engine.drinks.entry import Category
from engine.drinks.names import Mention, Names
from engine.files import read_table

RED, WHITE, ROSE, SPARKLING = "red", "white", "rosé", "sparkling"

_LIKENESS_WITHIN = 3  # words before the name: "reminds me of Chablis"


class Claim(Struct, frozen=True, gc=False):
    """A colour, sparkle, or the name of a catalogue entry."""

    what: str
    is_denied: bool = False
    is_aside: bool = False  # "like a Chablis" sways less than "Chablis"


class Statement(Struct, frozen=True, gc=False):
    """A claim, made by the words from `start` up to `stop`."""

    claim: Claim
    start: int
    stop: int


@cache
def cues() -> dict[str, frozenset[str]]:
    return {row["role"]: frozenset(row["words"].split()) for row in read_table("note_cues")}


@cache
def looks() -> dict[str, str]:
    return {word: look for look in (RED, WHITE, ROSE, SPARKLING) for word in cues()[look]}


def wine_looks(words: list[str], places: Iterable[int], named: Sequence[Statement]) -> list[Statement]:
    """Of the `looks` at these places, those of the wine itself: "a dry white", but not "white pepper"."""
    return [
        _statement(looks()[words[at]], words, at, at + 1)
        for at in places
        if _is_about_the_wine(words, at) and not any(name.start <= at < name.stop for name in named)
    ]


def _is_about_the_wine(words: Sequence[str], at: int) -> bool:
    word = words[at]
    before = words[at - 1] if at else PAUSE
    after, beyond, *_ = (*words[at + 1 : at + 3], PAUSE, PAUSE)
    look, shades = looks()[word], cues()["shade"]
    if look == SPARKLING:
        return before not in cues()["slightly"]
    if after in cues()["other thing"]:
        return False
    if (after in ("and", "or") and beyond in shades) or (before in ("and", "or") and words[at - 2] in shades):
        return False  # "red and black fruit"
    if word == "rose":  # Without its accent it is mostly the flower.
        is_alone = len(words) == 1 or (
            before in cues()["before rosé"] and not tasting_words().is_reason(after)
        )
        return after == "wine" or is_alone
    if after in cues()[f"{look} thing"]:
        return False
    # "White lemon apple" is a list without commas, but nearly any flavour can be red.
    return look == WHITE or tasting_words().groups.get(after) not in ("fruity", "floral", "spicy", "earth")


class NameFinder:
    """Finds the names of some entries. Its sets of words tell a reader where one may start."""

    def __init__(self, names: Names, wanted: Collection[str]) -> None:
        self._names, self._wanted = names, wanted
        self.words = {word for name in names.by_words for word in name}
        self.whole_names = {
            name[0] for name, entry in names.by_words.items() if len(name) == 1 and entry.name in wanted
        }
        self.first_words = {name[0] for name in names.by_words if len(name) > 1}
        self.second_words = {name[1] for name in names.by_words if len(name) > 1}

    def find(self, words: list[str], starts: Iterable[int]) -> list[Statement]:
        return [
            _statement(each.entry.name, words, each.start, each.stop, is_aside=_is_a_part(each, words))
            for each in self._names.scan(words, starts)
            if each.entry.name in self._wanted and _is_meant(each, words)
        ]


def _is_a_part(mention: Mention, words: Sequence[str]) -> bool:
    """Whether a grape is named as one of several: "with some Tannat", "5% Viognier"."""
    if not mention.start or not mention.entry.colour or mention.entry.category != Category.STYLE:
        return False
    before = words[mention.start - 1]
    return before in cues()["part"] or (before.isdigit() and len(before) < 3)


def _is_meant(mention: Mention, words: Sequence[str]) -> bool:
    """An everyday word is a name only where it stands as one: "a bitter from Kent", but not "bitter"."""
    if not cues()["not a name"].isdisjoint(words[mention.stop : mention.stop + 1]):
        return False
    if not mention.everyday or words[mention.start] in cues()["name"]:
        return True
    is_whole = mention.stop == len(words) or words[mention.stop] in ("with", "from")
    return is_whole and mention.start == 1 and words[0] in ("a", "an")


def _statement(
    what: str, words: Sequence[str], start: int, stop: int, *, is_aside: bool = False
) -> Statement:
    for place, negator in denied(words[:stop]).items():
        if place >= start:
            return Statement(Claim(what, is_denied=True), negator, stop)
    before = words[max(0, start - _LIKENESS_WITHIN) : start]
    is_likeness = not cues()["likeness"].isdisjoint(before) or "like" in words[stop : stop + 1]
    return Statement(Claim(what, is_aside=is_aside or is_likeness), start, stop)
