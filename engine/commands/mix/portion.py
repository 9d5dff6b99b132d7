"""How much of a drink to make: "for 8", "bottled"."""

import re

from msgspec import Struct

from engine.errors import Refusal
from engine.text import NUMBER_WORDS

MAX_SERVINGS = 500

_COUNT = rf"(-?\d+(?:[.,]\d+)?|{'|'.join(NUMBER_WORDS)})(?![\w.,]*\d)"
_PEOPLE = (
    r"(?:people|persons?|guests?|friends|mates|adults|of (?:us|those|these|them)"
    r"|servings?|serves|glasses|drinks|portions?)"
)
_SERVINGS = re.compile(
    rf"(?<!\w)(?:(?:for|serves|makes|(?:for )?(?:a )?(?:party|group) of)\s+{_COUNT}(?!\s*%)(?:\s*{_PEOPLE})?"
    rf"|[x×]\s?{_COUNT}|{_COUNT}\s*(?:[x×]|{_PEOPLE}))"
    r"(?!\w)",
    re.IGNORECASE,
)
_BOTTLED = re.compile(
    r"\b(?:bottled(?![ -]in[ -]bond| (?:lime|lemon|juice|water))|(?:pre-?)?batched|in a bottle)\b",
    re.IGNORECASE,
)


class Portion(Struct, frozen=True, omit_defaults=True):
    servings: int = 1
    bottled: bool = False  # made ahead, with water in place of melting ice

    @property
    def words(self) -> str:
        return " ".join([f"for {self.servings}"] * (self.servings > 1) + ["bottled"] * self.bottled)


def split_portion(text: str, current: Portion | None = None) -> tuple[Portion, str]:
    """The portion that the text asks for, as a change to the `current` one, and the rest of the text."""
    current = current or Portion()
    servings = current.servings
    if found := _SERVINGS.search(text):
        servings = _servings(next(count for count in found.groups() if count).lower())
        text = f"{text[: found.start()]}, {text[found.end() :]}"
    text, bottled = _BOTTLED.subn(",", text)
    return Portion(servings, current.bottled or bool(bottled)), text.strip(" ,")


def _servings(count: str) -> int:
    if count in NUMBER_WORDS:
        return NUMBER_WORDS.index(count) + 1
    if not count.isdecimal() or len(count) > 6 or not 1 <= int(count) <= MAX_SERVINGS:
        raise Refusal(f"I can scale a recipe to a whole number of servings from 1 to {MAX_SERVINGS}.")
    return int(count)
