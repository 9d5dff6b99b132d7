"""The words that describe a drink, and what a mistyped one was meant to be."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from engine.files import read_table

DRINK, COMMON, OPINION = "drink", "common", "opinion"

_ENDINGS = ("s", "es", "y", "ey", "ish", "ness", "iness", "ed", "ly")
_SHORTEST_TYPO = 4  # letters; anything shorter is one slip away from some word
_SHORTEST_WITH_TWO_SLIPS = 8


class TastingWords:
    """Each word of the table under all its forms: lemon, lemons, lemony."""

    def __init__(self) -> None:
        self.groups = {
            word: row["group"] for row in read_table("tasting_words") for word in row["words"].split()
        }
        self.listed = tuple(self.groups)
        self.bases = {form: word for word in self.listed for form in _forms(word) if form not in self.groups}
        self.groups |= {form: self.groups[word] for form, word in self.bases.items()}

    def is_reason(self, word: str) -> bool:
        return self.groups.get(word, DRINK) not in (DRINK, OPINION)


def _forms(word: str) -> list[str]:
    if word[-1] == "y":
        return [word[:-1] + ending for ending in ("ies", "iness", "ier", "yish")]
    if word[-1] == "e":
        return [word + "s", word + "y", *(word[:-1] + ending for ending in _ENDINGS[2:]), word + "ness"]
    return [word + word[-1] + "y", *(word + ending for ending in _ENDINGS)]


@cache
def tasting_words() -> TastingWords:
    return TastingWords()


class Speller:
    """Few typos are in the first letter, so only words that share it are compared."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._by_initial[word[0]].append(word)

    def meant(self, typed: str) -> str | None:
        """The word that is fewest slips away, and of those the first listed."""
        if len(typed) < _SHORTEST_TYPO or not typed.isalpha():
            return None
        from rapidfuzz import distance, process  # Only a typo pays for this import.

        slips = 2 if len(typed) >= _SHORTEST_WITH_TWO_SLIPS else 1
        alike = self._by_initial[typed[0]]
        match = process.extractOne(typed, alike, scorer=distance.OSA.distance, score_cutoff=slips)
        return match[0] if match else None
