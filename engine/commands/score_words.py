"""Finding the score among the words of a rating: "Ardbeg 10 9", "6 too sweet", "7,5/10"."""

import re

from msgspec import Struct

from engine.errors import Refusal
from engine.text import fold

MAX_NOTE = 1000

_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER = re.compile(
    r"(?<![\w#.,/-])(?P<number>-?\d{1,9}(?:[.,]\d{1,4})?)(?P<half>\s*½|\s+1/2|\s+and a half)?"
    r"(?:\s*(?:/|out of)\s*(?P<scale>\d{1,3})|\s*(?P<stars>stars?\b|[★⭐])|\s*(?P<points>points\b|pts\b))?"
    r"(?![\w%/]|[.,]\d|-\w|\s*(?:%|(?:years?|yrs?|yo|y\.o)\b))",
    re.IGNORECASE,
)
_SPELLED = re.compile(rf"\b({'|'.join(_WORDS)})(?=( and a half)?( out of (ten|10))?[.!]?$)", re.IGNORECASE)
# "I'd give the daiquiri a", "had a Guinness", "Negroni was an", "that was great"
_BEFORE_NAME = re.compile(
    r"(?i)(?:i(?:['’]?d|['’]?ve| would)? )?(?:just )?"
    r"(?:(?:give|gave|rated?)\b|(?:had|tried|drank)(?= \S))\s*(?:(?:the|an?|some)\b\s*)?"
)
_AFTER_NAME = re.compile(r"(?i)(?: (?:was|is|gets))?(?:(?:^| )an?(?: solid| strong| good)?)?$")
_OF_THE_LAST = re.compile(r"(?i)(?:it|that|this|the last)(?: one| drink)?(?:$|(?: was| is|['’]?s)\b\s*)")
_OPINIONS = frozenset(
    "a bit amazing awful bad brilliant but decent delicious drink excellent fine good great hated horrible "  # noqa: SIM905
    "it liked love loved lovely meh nice not ok okay perfect pretty quite really so tasty very yum".split()
)
_PADDING = " \n\t,;:=.!-–—"


class Reading(Struct, frozen=True):
    """One way to split the words: a name (or none), a number, and a note (or none)."""

    name: str
    number: float
    note: str
    said: str  # the number as it was typed
    scale: int  # what it is out of: 0 where that was not said
    is_marked: bool  # as in "8/10" or "= 8", so it cannot be part of a name
    is_framed: bool  # as in "I'd give it an 8" or "8, lovely", so the sentence is a rating

    @property
    def is_score(self) -> bool:
        return self.scale in (0, 10) and 1 <= self.number <= 10

    def score(self) -> float:
        if not self.is_score:
            tenths = (
                f" Out of 10, that is {10 * self.number / self.scale:g}."
                if self.scale == 5 >= self.number >= 0.5
                else ""
            )
            raise Refusal(
                f"{self.said} is not a score: rate from 1 to 10, halves allowed.{tenths} Nothing was stored."
            )
        if len(self.note) > MAX_NOTE:
            raise Refusal(f"A note holds at most {MAX_NOTE:,} characters. Nothing was stored.")
        return self.number


def readings(text: str) -> list[Reading]:
    """Each number that could be the score. Of two side by side, the first belongs to the name."""
    text = _SPELLED.sub(lambda word: str(_WORDS.index(word[1].casefold())), text)
    numbers = list(_NUMBER.finditer(text))
    starts = {number.start() for number in numbers}
    found = [
        _reading(text, number)
        for number in numbers
        if number.end() + 1 not in starts or text[number.end()] != " "
    ]
    return [reading for reading in found if reading.is_marked][:1] or found


def read_score(text: str) -> tuple[float, str]:
    """A score that comes first, and the note after it."""
    first = next(iter(readings(text)), None)
    if first is None or first.name:
        raise Refusal("Give a score from 1 to 10, then any note.")
    return first.score(), first.note


def _reading(text: str, found: re.Match[str]) -> Reading:
    before, after = text[: found.start()], text[found.end() :]
    number = float(found["number"].replace(",", ".")) + (0.5 if found["half"] else 0)
    scale = int(found["scale"] or 0) or (5 if found["stars"] else 100 if found["points"] else 0)
    is_marked = scale == 10 or before.rstrip().endswith("=")
    note = after.strip() if after.strip() == "-" else after.lstrip(_PADDING).strip()
    said = " ".join(before.strip(_PADDING).split())
    name = said if before.rstrip().endswith("=") else _unframed(said)
    if about_last := _OF_THE_LAST.match(name):
        name, note = "", f"{name[about_last.end() :]} {note}".strip()
    elif _is_opinion(name) and not is_marked:
        name, note = "", f"{name} {note}".strip()
    is_set_off = not name and (not note or after.lstrip()[:1] in _PADDING or _is_opinion(note.split()[0]))
    return Reading(name, number, note, found[0], scale, is_marked, name != said or is_set_off)


def _is_opinion(words: str) -> bool:
    return bool(fold(words)) and _OPINIONS.issuperset(fold(words).split())


def _unframed(name: str) -> str:
    opening = _BEFORE_NAME.match(name)
    return _AFTER_NAME.sub("", name[opening.end() if opening else 0 :], count=1)
