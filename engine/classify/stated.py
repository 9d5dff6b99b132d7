"""What a person states outright (a colour, a grape, a place, a style), as opposed to what they taste."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from engine.classify.tasting_words import tasting_words
from engine.classify.words import PAUSE, denial_of
from engine.drinks.names import Mention, Names
from engine.files import read_table

RED, WHITE, ROSE, SPARKLING = "red", "white", "rosé", "sparkling"

_LIKENESS_WITHIN = 3  # words before the name: "reminds me of Chablis"


class Claim(Struct, frozen=True, gc=False):
    """A colour, sparkle, or the name of a catalogue entry."""

    what: str
    is_denied: bool = False
    is_likeness: bool = False  # "like a Chablis" sways less than "Chablis"


class Statement(Struct, frozen=True, gc=False):
    """A claim, made by the words from `start` up to `stop`."""

    claim: Claim
    start: int
    stop: int


@cache
def cues() -> dict[str, frozenset[str]]:
    return {row["role"]: frozenset(row["words"].split()) for row in read_table("note_cues")}


@cache
def _looks() -> dict[str, str]:
    return {word: look for look in (RED, WHITE, ROSE, SPARKLING) for word in cues()[look]}


def wine_looks(words: Sequence[str], named: Sequence[Statement]) -> list[Statement]:
    """The colour or sparkle of the wine itself: "a dry white", but not "white pepper"."""
    looks = _looks()
    return [
        _statement(looks[word], words, at, at + 1)
        for at, word in enumerate(words)
        if word in looks
        and _is_about_the_wine(words, at)
        and not any(name.start <= at < name.stop for name in named)
    ]


def _is_about_the_wine(words: Sequence[str], at: int) -> bool:
    word = words[at]
    before = words[at - 1] if at else PAUSE
    after, beyond, *_ = (*words[at + 1 : at + 3], PAUSE, PAUSE)
    look, shades = _looks()[word], cues()["shade"]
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


def names_stated(words: Sequence[str], names: Names) -> list[Statement]:
    return [
        _statement(mention.entry.name, words, mention.start, mention.stop)
        for mention in names.scan(words)
        if _is_meant(mention, words)
    ]


def _is_meant(mention: Mention, words: Sequence[str]) -> bool:
    """An everyday word is a name only where it stands as one: "a bitter from Kent", but not "bitter"."""
    if not mention.everyday or words[mention.start] in cues()["name"]:
        return True
    is_whole = mention.stop == len(words) or words[mention.stop] in ("with", "from")
    return is_whole and mention.start == 1 and words[0] in ("a", "an")


def _statement(what: str, words: Sequence[str], start: int, stop: int) -> Statement:
    if (negator := denial_of(words, start)) is not None:
        return Statement(Claim(what, is_denied=True), negator, stop)
    before = words[max(0, start - _LIKENESS_WITHIN) : start]
    is_likeness = not cues()["likeness"].isdisjoint(before) or "like" in words[stop : stop + 1]
    return Statement(Claim(what, is_likeness=is_likeness), start, stop)
