"""Reviewers' words against everyday English, which tells a tasting note from other text."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np
from spellchecker import SpellChecker

from engine.classify.words import PAUSE, Floats

_NEUTRAL = 250  # The commonest words of English are in any text. That critics never write "I" means nothing.
_COMMON = 2000
_FAMILIAR = 20_000  # These are words in their own right, and never a slip for another.
_MOST_LEAN = 2.5
_SMOOTHING = 2e-7


@cache
def _english() -> Counter[str]:
    """Word counts from film subtitles, as pyspellchecker ships them."""
    counts: Counter[str] = Counter()
    for word, count in SpellChecker().word_frequency.items():
        counts[word.replace("'", "")] += count
    return counts


def leans(words: Sequence[str], notes: Sequence[Sequence[str]]) -> Floats:
    """For each word, the log of how much more often notes use it than people in general do."""
    english, ours = _english(), Counter(chain.from_iterable(notes))
    neutral = {PAUSE, *(word for word, _ in english.most_common(_NEUTRAL))}
    shares = [np.array([counts[word] for word in words]) / counts.total() for counts in (ours, english)]
    lean = np.log((shares[0] + _SMOOTHING) / (shares[1] + _SMOOTHING)).clip(-_MOST_LEAN, _MOST_LEAN)
    lean[[word in neutral or not word.isalpha() for word in words]] = 0
    return lean.astype(np.float32)


def common_words(count: int, random: np.random.Generator) -> list[str]:
    """Everyday words, drawn at random, and the commoner more often."""
    words, counts = zip(*_english().most_common(_COMMON), strict=True)
    odds = np.array(counts) ** 0.7
    return random.choice(words, count, p=odds / odds.sum()).tolist()


def is_english(word: str) -> bool:
    return word in _english()


def other_words(words: Sequence[str]) -> list[str]:
    """Familiar English words that are not among `words`."""
    return sorted({word for word, _ in _english().most_common(_FAMILIAR) if word.isascii()} - set(words))
