"""Text as people type it."""

import re
import unicodedata
from collections.abc import Collection, Sequence

# Control characters other than tab and newline, bidi overrides, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_DROPPED = re.compile("[\u0300-\u036f'’`]")
_WORD = re.compile(r"[^\W_]+")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o"})

NUMBER_WORDS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


def printable(text: str) -> str:
    """Remove what a terminal would obey instead of showing."""
    return _UNPRINTABLE.sub("", text)


def fold(text: str) -> str:
    """The form in which names are compared: "Bee's-Knées!" becomes "bees knees"."""
    lowered = text.casefold()
    if not lowered.isascii():
        lowered = unicodedata.normalize("NFKD", lowered).translate(_LIGATURES)
    return " ".join(_WORD.findall(_DROPPED.sub("", lowered)))


def closest(name: str, known: Collection[str], *, cutoff: float = 70, limit: int = 3) -> list[str]:
    """The known names most like `name`, best first, for "did you mean"."""
    from rapidfuzz import fuzz, process  # Only a typo pays for this import.

    matches = process.extract(name, list(known), scorer=fuzz.ratio, score_cutoff=cutoff, limit=limit)
    return [match for match, _, _ in matches]


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """Join words as a sentence would: "gin, lime and soda"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(count: float, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 rating", "1,200 ratings"."""
    return f"{count:,g} {noun if count == 1 else plural or noun + 's'}"
