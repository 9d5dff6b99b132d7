"""Finding the score among the words of a rating: "Ardbeg 10 9", "6 too sweet", "7,5/10"."""

import re
from itertools import islice

from msgspec import Struct

from engine.errors import Refusal
from engine.text import NUMBER_WORDS, fold

MAX_NOTE = 1000
_MOST_NUMBERS = 12  # that are weighed; any later one is deep in a note

_WORDS = ("zero", *NUMBER_WORDS[:10])
_NUMBER = re.compile(
    r"(?<![\w#.,/$£€-])(?P<number>-?\d{1,9}(?:[.,]\d{1,4})?)(?P<half>\s*½|\s+1/2|\s+and a half)?(?:-?ish|\+)?"
    r"(?:\s*(?:/|out of)\s*(?P<scale>[1-9]\d{0,2})"
    r"|\s*(?P<stars>stars?\b|[★⭐])|\s*(?P<points>points\b|pts\b))?"
    r"(?![\w%/]|[.,]\d|-\w|\s*(?:%|(?:years?|yrs?|yo|y\.o|ml|cl|oz|[ap]m|o['’]clock"
    r"|(?:dram|pint|drop|pound|dollar|euro|time)s?|glasses|dash(?:es)?|quid)\b))",
    re.IGNORECASE,
)
_SPELLED = re.compile(rf"\b({'|'.join(_WORDS)})(?=( and a half)?( out of (ten|10))?[.!]?$)", re.IGNORECASE)
# "I'd give the daiquiri a", "had a Guinness", "Negroni was an", "that was great"
_BEFORE_NAME = re.compile(
    r"(?i)(?:(?:last night|tonight|yesterday|today),? )?(?:(?:i|we)(?:['’]?d|['’]?ve| would)? )?"
    r"(?:just |really |finally )?(?:(?:give|gave|rated?|actually)\b"
    r"|(?:had|tried|drank|tasted|opened|ordered|made|enjoyed|loved|liked|hated)(?= (?!it\b)\S))"
    r"\s*(?:(?:the|an?|some|my)\b\s*)?(?:(?:glass|dram|pint|bottle|can) of (?:the )?)?"
    r"|(?:the|that|this) (?=.+ (?:was|is|gets)\b)"
)
_AFTER_NAME = re.compile(
    r"(?i)(?: (?:was|is|gets))?(?:,? (?:about|maybe|probably|easily))?"
    r"(?:,?(?:^| )an?(?: strong| good| easy)?)?(?:,? solid)?$"
)
_NO_SCORE_AFTER = re.compile(r"(?i)\b(?:the|than|since|with|for|at|bin|vat|no\.) $")  # "better than the 10"
_EITHER = re.compile(r"(?i)(?<![\w.,/-])(\d)(?: or | to | ?[-–] ?)(\d|10)(?![\w%]|[.,]\d)")
_PLURAL = re.compile(
    r" (?!always|needs|tastes|smells|wants|lacks|has|was|its)[a-z]+[^\Wisu]s\b", re.IGNORECASE
)
_SEPARATOR = re.compile(r"(?i)([;\n]|,(?!\d)(?: and\b)?|(?<=\d) and (?!a half))")
_OF_THE_LAST = re.compile(r"(?i)(?:it|that|this|the last)(?: one| drink)?(?:$|(?: was| is|['’]?s)\b\s*)")
_OPINIONS = frozenset(
    "a bit amazing awful bad boring gorgeous superb brilliant but decent delicious drink "  # noqa: SIM905
    "excellent fine good great hated horrible "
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
    is_set_apart: bool  # from the name, as in "Talisker, 10" and "Talisker is a 10"
    is_count: bool  # as in "3 ingredients"

    @property
    def is_score(self) -> bool:
        return self.scale in (0, 10) and 1 <= self.number <= 10

    @property
    def converted(self) -> float | None:
        """Out of 10, a score that looks to be in stars, out of 20 or a critic's points."""
        in_quarters = self.number < 5 and self.number % 0.5 == 0.25  # as Untappd's are
        top = self.scale or (100 if self.number >= 70 else 5 if in_quarters else 0)
        if top not in (5, 20, 100) or not top / 10 <= self.number <= top:
            return None
        from engine.transfer.scales import Scale  # Imports convert in the same way.

        return round(2 * Scale(top, is_points=top == 100).to_ten(self.number)) / 2

    def score(self) -> float:
        if not self.is_score:
            raise Refusal(
                f"{self.said} is not a score: rate from 1 to 10, halves allowed. Nothing was stored."
            )
        if len(self.note) > MAX_NOTE:
            raise Refusal(f"A note holds at most {MAX_NOTE:,} characters. Nothing was stored.")
        return self.number


def readings(text: str) -> list[Reading]:
    """Each number that could be the score. Of two side by side, the first belongs to the name."""
    text = _SPELLED.sub(lambda word: str(_WORDS.index(word[1].casefold())), text)
    numbers = list(islice(_NUMBER.finditer(text), _MOST_NUMBERS))
    starts = {number.start() for number in numbers}
    found = [
        _reading(text, number)
        for number in numbers
        if (number.end() + 1 not in starts or text[number.end()] != " ")
        and not _NO_SCORE_AFTER.search(text, max(number.start() - 8, 0), number.start())
    ]
    return [reading for reading in found if reading.is_marked][:1] or found


def undecided(text: str) -> dict[float, str]:
    """For "Oban 8 or 9", the words with each score that may be meant."""
    found = _EITHER.search(text)
    if found is None or int(found[2]) != int(found[1]) + 1:
        return {}
    before, after = text[: found.start()], text[found.end() :]
    if any(reading.is_score and not reading.name for reading in readings(before)):
        return {}  # "6, needs 2 or 3 more dashes"
    scores = (int(found[1]) + step for step in (0, 0.5, 1))
    return {score: f"{unframed(before.strip(_PADDING))} = {score:g}{after}".strip() for score in scores}


def split_ratings(text: str) -> list[str]:
    """The parts of "negroni 9, lovely; Oban 14 7", each with a score of its own."""
    parts, is_scored = [""], False
    for piece in _SEPARATOR.split(text):
        found = readings(piece)
        if is_scored and any(reading.name for reading in found):
            parts.append("")
        parts[-1] += piece
        is_scored = is_scored or any(reading.is_score for reading in found)
    return [part.rstrip().removesuffix(" and").strip(_PADDING) for part in parts]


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
    name = said if before.rstrip().endswith("=") else unframed(said)
    if about_last := _OF_THE_LAST.match(name):
        name, note = "", f"{name[about_last.end() :]} {note}".strip()
    elif is_opinion(name) and not is_marked:
        name, note = "", f"{name} {note}".strip()
    is_set_off = not name and (not note or after.lstrip()[:1] in _PADDING or is_opinion(note.split()[0]))
    is_apart = not " ".join(before.split()).endswith(name)
    is_framed = name != said or is_set_off or bool(found["stars"] or found["points"])
    is_count = not is_marked and bool(_PLURAL.match(after))
    return Reading(name, number, note, found[0], scale, is_marked, is_framed, is_apart, is_count)


def is_opinion(words: str) -> bool:
    return bool(fold(words)) and _OPINIONS.issuperset(fold(words).split())


def unframed(name: str) -> str:
    """The name alone, from "I'd give the daiquiri a"."""
    opening = _BEFORE_NAME.match(name)
    return _AFTER_NAME.sub("", name[opening.end() if opening else 0 :], count=1)
