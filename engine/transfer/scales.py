"""Other people's scales, brought to ours of 1 to 10."""

import re
from collections.abc import Collection

from msgspec import Struct

from engine.errors import Refusal
from engine.transfer.haul import Question

_NUMBER = r"\d{1,3}(?:[.,]\d*)?|[.,]\d+"
_SCORE = re.compile(
    rf"(?P<number>{_NUMBER})(?:\s*[-–]\s*(?P<upper>{_NUMBER}))?(?P<half>\s*½|\s+1/2)?\s*[+-]?\s*"
    r"(?:(?:/|out of|of)\s*(?P<top>[1-9]\d{0,2})(?:[.,]0)?\s*(?:stars|points|pts)?"
    r"|(?P<stars>stars?|[★⭐*])|(?P<percent>%)|points|pts?\.?|p)?"
)
_PLAIN = str.maketrans("．，／", ".,/", "\ufe0f")  # The last asks for a star in colour.
_STARS = re.compile(r"(?P<full>[★⭐*]+)(?P<half>½?)(?P<empty>☆*)")
_TOP_IN_HEADING = re.compile(r"(?:/|\bof|\b[01]\s*(?:-|–|to)|\bmax|\()\s*(\d{1,3})\b(?!\s*[-–])")


class Scale(Struct, frozen=True):
    """Scores that run evenly up to `top`, unless they are a critic's points."""

    top: int
    is_points: bool = False

    @property
    def label(self) -> str:
        if self.top == 100:
            return "100 points" if self.is_points else "percent"
        return f"out of {self.top}"

    def holds(self, number: float) -> bool:
        # Among points, an 8 is a score from another scale sooner than a dreadful wine.
        return number <= self.top and (number > 10 or not self.is_points)

    def to_ten(self, number: float) -> float:
        if not self.is_points:
            return max(1.0, round(number * 10 / self.top, 2))
        # Points start at 50, and nearly all lie above 80, so that stretch gets half of our scale.
        return max(1.0, round(5 + (number - 80) / (4 if number >= 80 else 7.5), 2))


STARS, TEN, TWENTY, PERCENT, POINTS = Scale(5), Scale(10), Scale(20), Scale(100), Scale(100, is_points=True)


class Score(Struct, frozen=True):
    number: float
    scale: Scale | None = None  # where the cell itself says, as "4/5" does


def read_score(cell: str) -> Score | None:
    """Reads "7,5", "4/5", "★★★½", "92 pts" and "91-93"."""
    cell = cell.lower().translate(_PLAIN)
    if stars := _STARS.fullmatch(cell.replace(" ", "")):
        full, half, empty = map(len, stars.groups())
        return Score(full + half / 2, Scale(full + half + empty) if empty else STARS if full <= 5 else TEN)
    found = _SCORE.fullmatch(cell)
    if found is None:
        return None
    low, high = (
        float(text.replace(",", ".")) for text in (found["number"], found["upper"] or found["number"])
    )
    if not low <= high <= low + 4:  # Not a range. "8-10" may well mean 8 out of 10, too.
        return None
    if low != high and high in (5, 10) and high - low > 1:
        return None
    number = (low + high) / 2 + (0.5 if found["half"] else 0)
    if found["top"]:
        return Score(number, _up_to(int(found["top"])))
    return Score(number, STARS if found["stars"] else PERCENT if found["percent"] else None)


def parse_scale(answer: str) -> Scale:
    if answer.lower() in ("percent", "%"):
        return PERCENT
    if not (answer.isdecimal() and len(answer) <= 3 and int(answer)):
        raise Refusal("Give the top score, as in scale=5, scale=10 or scale=100, or say scale=percent.")
    return _up_to(int(answer))


def choose_scale(heading: str, numbers: Collection[float], answer: str) -> Scale:
    """The scale of a home-made column's bare numbers. Asks unless only one is likely."""
    # In a workbook, the answer may be about another tab.
    if answer and any(map(parse_scale(answer).holds, numbers)):
        return parse_scale(answer)
    if stated := _TOP_IN_HEADING.search(heading.lower().replace("_", " ")):
        return _up_to(int(stated[1]) or 10)
    if "%" in heading:
        return PERCENT
    usual = sorted(number for number in numbers if number <= 100)
    small = [number for number in usual if number <= 10]
    middling = [number for number in usual if 10 < number < 50]
    # A stray number is a slip of the finger: it costs its own row, and decides nothing.
    is_past_five = bool(small) and 8 * sum(number > 5 for number in small) >= len(small)
    if not usual or (
        is_past_five and 3 * len(small) >= 2 * len(usual) and len(middling) <= 1 + len(usual) // 50
    ):
        return TEN
    if len(middling) <= len(usual) // 50 and len(usual) >= 3 * len(small):
        return POINTS
    if "star" in heading.lower() and usual[-1] <= 5:
        return STARS
    typical = usual[len(usual) // 2]
    likely = [scale for scale in (STARS, TEN, TWENTY, POINTS, PERCENT) if typical <= scale.top]
    raise Question(
        f"The scores under “{heading}” go up to {usual[-1]:g}. What scale are they on?",
        {
            scale.label.capitalize(): f"scale={'percent' if scale is PERCENT else scale.top}"
            for scale in (likely[:2] if usual[-1] <= 5 else likely)
        },
    )


def _up_to(top: int) -> Scale:
    return POINTS if top == 100 else Scale(top)
