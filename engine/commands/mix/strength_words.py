"""The strength that a request asks for: "12%", "10 to 14%", "under 8%", "alcohol-free"."""

import re

from engine.errors import Refusal
from engine.mixing.wish import NONE_AT_ALL

Strength = tuple[float, float]

STRONGEST_MIXED = 40.0  # where "at least 25%" ends

_NUMBER = r"(\d{1,4}(?:[.,]\d{1,4})?|\.\d{1,4})"
_PERCENT = r"\s*(?:[%％]|per ?cent\b|abv\b)(?:\s*(?:abv|alcohol|vol)\b)?"
_BELOW = r"under|below|less than|at most|no more than|up to|max(?:imum)?|<=?|≤"
_ABOVE = r"over|above|more than|at least|min(?:imum)?|>=?|≥"
# A figure in brackets is the strength of a bottle, as in "gin (47%)", and is left alone.
_STRENGTH = re.compile(
    rf"(?<![\w(.])(?<!\( )(?:(?P<below>{_BELOW})|(?P<above>{_ABOVE})|between|about|around|at|~)?"
    r"\s*(?P<minus>(?<!\w)-)?"
    rf"(?:{_NUMBER}(?:{_PERCENT})?\s*(?:[-–—]|to|and)\s*)?{_NUMBER}{_PERCENT}(?!\s*\))",
    re.IGNORECASE,
)
_ABV_FIRST = re.compile(r"\babv\s*[=:]?\s*(\d[\d.,-]*\d|\d)\s*%?", re.IGNORECASE)
_NO_ALCOHOL = re.compile(
    r"\b(?:alcohol[- ]?free|non[- ]?alcoholic|(?:no|without|zero) (?:alcohol|booze)|zero[- ]proof"
    r"|mocktails?|virgin|(?:who )?not drink(?:ing)?(?: alcohol|(?=\W*$|,))"
    r"|soft drink|booze[- ]free|not (?:alcoholic|alcohol)|(?:for )?(?:kids?|child(?:ren)?|teenagers?|drivers?"
    r"|non[- ]?drinkers?|pregnant|teetotal(?:l?ers?)?))\b",
    re.IGNORECASE,
)


def split_strength(text: str) -> tuple[Strength | None, str]:
    """The strength, if the text gives one, and the rest of the text."""
    text = _ABV_FIRST.sub(r"\1%", text)
    asked = {_strength(found) for found in _STRENGTH.finditer(text)}
    text, alcohol_free = _NO_ALCOHOL.subn(",", _STRENGTH.sub(",", text))
    if alcohol_free:
        asked.add(NONE_AT_ALL)
    if len(asked) > 1:
        raise Refusal(
            "That gives two strengths. Give one for the finished drink, or a range such as 10-14%. "
            "A bottle's own strength goes in brackets: gin (47%)."
        )
    return next(iter(asked), None), text


def strength_words(strength: Strength) -> str:
    low, high = strength
    return f"{low:g}%" if low == high else f"{low:g}-{high:g}%"


def _strength(found: re.Match[str]) -> Strength:
    numbers = sorted(float(number.replace(",", ".")) for number in found.groups()[3:] if number)
    low, high = numbers[0], numbers[-1]
    if found["minus"] or high > 100:
        raise Refusal("A strength lies between 0% and 100%. Most cocktails finish between 8% and 30%.")
    if found["below"] and low == high:
        return high / 2, high
    if found["above"] and low == high:
        return low, max(low, STRONGEST_MIXED)
    return low, high
