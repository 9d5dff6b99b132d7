"""Figures as people type them ("hoppy=8", "smoky 8/10", "pH: 3,3", "6.5%") and as tables hold them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.classify.fields import TOP_SCORE, Field, Scores, check_together, fields, spelling, spellings
from engine.errors import Refusal
from engine.text import closest, listed

_DIGITS = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
# Left as text, for `re` to compile on first use: most commands never read a score.
_NUMBER = rf"""(?ix)
    (?<![\d.]) (?!(?<=so)2) (?P<value>(?:(?<!\w)-)?{_DIGITS})
    (?:\s*(?:-|–|to)\s*(?P<upper>{_DIGITS}))?
    (?:\s*(?:/|out\ of)\s*(?P<scale>[1-9]\d*)
      |\s*(?P<unit>(?:%|percent)(?:\s*(?:abv|vol)\b(?!\s*[=:]))?|m?g/(?:l|dm3)|ppm|g/(?:ml|cm3)|proof))?
    (?![.,]?\d|\w)
"""
# "Smoky 10 year old" and "51% corn" hold no score.
_COUNTED = r"(?i)[\s-]*(?:years?|yrs?|yo|months?|seconds?|ml|cl|oz|corn|rye|barley|wheat|malted)\b"
_LINK = r"(?i)(?:\s*(?P<sign>[=:])|\s*[-–(]|\s+(?:is|of|at))?\s*(?:about|around|~)?\s*$"
_WORD = r"[^\W_]+"
_LONGEST_NAME = 3  # words
_TYPO_CUTOFF = 80
_BLANKS = ("", "-", "?", "na", "n/a", "nan", "null")

# A typed unit, as a multiple of each field unit that it can be turned into.
_UNITS: dict[str, dict[str, float]] = {
    "%": {"%": 1},
    "proof": {"%": 0.5},
    "g/l": {"g/l": 1, "mg/l": 1000, "g/ml": 0.001},
    "mg/l": {"mg/l": 1, "g/l": 0.001},
    "g/ml": {"g/ml": 1},
}


class Reading(Struct):
    scores: Scores
    rest: str  # the words that were not scores
    corrections: list[str]  # to be said out loud


def parse_scores(text: str, kind: str) -> Reading:
    """Pick the figures out of `text`. Plain prose gives no scores and is left whole in `rest`."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    reading = Reading({}, "", [])
    unused: list[str] = []
    done = searched = 0
    for number in re.finditer(_NUMBER, text):
        start = max(done, searched)
        searched = number.end()
        if re.match(_COUNTED, text[searched : searched + 20]):
            continue
        if claim := _claim(number, start, kind, reading.corrections):
            field, first, last = claim
            value = _value(number, field)
            if reading.scores.setdefault(field.name, value) != value:
                raise Refusal(f"{field.name} is given twice, with different figures. Keep one.")
            reading.rest += text[done:first] + " "
            done = last
        else:
            unused.append(" ".join([*re.findall(_WORD, text[start : number.start()])[-1:], number[0]]))
    reading.rest += text[done:]
    _refuse_stray_keys(reading.rest, kind)
    if reading.scores:
        reading.rest = " ".join(re.sub(r"(?<!\w)[,;.)\s]+(?!\w)", " ", reading.rest).split()).strip(",; ")
    if unused and any(name not in ("abv", "ibu") for name in reading.scores):
        reading.corrections.append(f"Not used: {listed(unused)}. {_known(kind)}")
    check_together(reading.scores)
    return reading


def score_columns(header: Sequence[str], kind: str) -> dict[int, str]:
    """The field that each column holds. Of two columns for one field, the first counts."""
    columns: dict[str, int] = {}
    for index, title in enumerate(header):
        if field := spellings(kind).get(spelling(title.partition("(")[0])):
            columns.setdefault(field.name, index)
    return {index: name for name, index in columns.items()}


def read_scores(cells: Mapping[str, str], kind: str) -> Scores:
    """One row of a table, given as cells by field name. A blank cell is a missing figure."""
    known = fields(kind)
    scores: Scores = {}
    for name, cell in cells.items():
        if (text := cell.strip().lower()) in _BLANKS:
            continue
        if not (number := re.fullmatch(_NUMBER, text)):
            raise Refusal(f"{name} should be a number, not “{text[:30]}”.")
        scores[name] = _value(number, known[name])
    return check_together(scores)


def _claim(
    number: re.Match[str], start: int, kind: str, corrections: list[str]
) -> tuple[Field, int, int] | None:
    """The field that a number belongs to, and the span of text that the two cover."""
    text, known = number.string, spellings(kind)
    start = max(start, number.start() - 60)
    before = text[start : number.start()]
    link = re.search(_LINK, before)
    assert link is not None  # Every part of the pattern is optional.
    names = _endings(before[: link.start()])
    name = next((name for name in names if spelling(name) in known), "")
    field = known.get(spelling(name))
    following = re.match(rf"\s*({_WORD})\b(?!\s*[=:])", text[number.end() : number.end() + 30])
    later = known.get(spelling(following[1])) if following else None

    def ending_in(name: str, field: Field) -> tuple[Field, int, int]:
        return field, start + link.start() - len(name), number.end()

    strength = known["abv"]
    if "%" in _UNITS.get(_unit(number), ()):
        if field and (field is strength or spelling(name) == "alcohol"):
            return ending_in(name, strength)
        if not link["sign"]:
            plausible = _figure(number) * _UNITS[_unit(number)]["%"] <= strength.high
            return (strength, *number.span()) if plausible else None
    # A name may follow its number: "60 IBU" always, "8 smoky" only where it cannot be "Ardbeg 10, smoky".
    if following and later and not link["sign"] and (field is None or field.is_flavour):
        end = number.end() + following.end()
        if not re.search(_WORD, before) or (later.unit and not re.match(r"\s*\d", text[end : end + 5])):
            return later, number.start(), end
    if field:
        if field.is_flavour and spelling(name) == "alcohol":
            corrections.append("Took alcohol as how boozy it tastes. For its strength, add a % sign.")
        return ending_in(name, field)
    for name in names:
        # Few typos are in the first letter: "poppy 8" is no slip for "hoppy 8".
        alike = [other for other in known if other[0] == spelling(name)[:1]]
        if len(name) > 3 and (near := closest(spelling(name), alike, cutoff=_TYPO_CUTOFF, limit=1)):
            corrections.append(f"Read “{name}” as {known[near[0]].name}.")
            return ending_in(name, known[near[0]])
    return None


def _endings(text: str) -> list[str]:
    """The last three words of `text`, the last two and the last one, as far as no punctuation parts them."""
    phrase = re.search(r"[\w\s-]*$", text)
    starts = [word.start() for word in re.finditer(_WORD, phrase[0])] if phrase else []
    return [phrase[0][start:] for start in starts[-_LONGEST_NAME:]] if phrase else []


def _unit(number: re.Match[str]) -> str:
    unit = (number["unit"] or "").lower()
    if unit.startswith(("%", "percent")):
        return "%"
    return unit.replace("dm3", "l").replace("cm3", "ml").replace("ppm", "mg/l")


def _figure(number: re.Match[str]) -> float:
    """The number itself, or the middle of a range such as "7-8"."""
    ends = [float(end.replace(",", ".")) for end in (number["value"], number["upper"]) if end]
    return sum(ends) / len(ends)


def _value(number: re.Match[str], field: Field) -> float:
    factor: float | None = 1
    if number["scale"]:
        factor = TOP_SCORE / float(number["scale"]) if field.is_flavour else None
    elif unit := _unit(number):
        factor = _UNITS[unit].get(field.unit)
    if factor is None:
        wanted = f"in {field.unit}" if field.unit else "as a plain number"
        raise Refusal(f"Give {field.name} {wanted}, not as “{number[0][:30]}”.")
    return field.checked(round(_figure(number) * factor, 6))


def _refuse_stray_keys(rest: str, kind: str) -> None:
    """An equals sign shows that a score was meant, so it is never passed over. "colour=red" is only words."""
    for pair in re.finditer(r"\b(\w+)\s*=\s*([^\s,;]*)", rest):
        name, value = pair[1][:30], pair[2][:30]
        if any(spelling(end) in spellings(kind) for end in _endings(rest[: pair.end(1)][-60:])):
            raise Refusal(f"{name} needs a number after the = sign" + (f", not “{value}”." if value else "."))
        if not value.isalpha():
            raise Refusal(f"I don't know the score “{name}”. {_known(kind)}")


def _known(kind: str) -> str:
    return f"I can use {listed(list(fields(kind)))}."
