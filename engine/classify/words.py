"""Tasting notes as weighted words and word pairs. Training and serving both read notes through this."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

PAUSE = ","  # stands for any punctuation that ends a phrase
MAX_WORDS = 1023  # a longer note is read up to here

NEGATORS = frozenset(
    {"no", "not", "non", "without", "zero", "never", "nothing", "lacks", "lacking", "hardly", "barely"}
    | {"neither", "isnt", "wasnt", "doesnt", "didnt", "dont", "cant", "couldnt", "arent"}
    | {"low", "less"}
)
# What may stand between a negator and the thing denied: "not too sweet", "doesn't taste of oak".
FILLERS = frozenset(
    {"a", "an", "the", "any", "at", "all", "too", "very", "so", "that", "as", "much", "many", "lot", "of"}
    | {"real", "really", "overly", "super", "especially", "particularly", "obvious", "noticeable", "new"}
    | {
        "hint",
        "trace",
        "sign",
        "taste",
        "smell",
        "get",
        "have",
        "feel",
        "detect",
        "like",
        "in",
        "on",
        "being",
    }
)
DENIED_WEIGHT = -0.3  # "no oak" counts a little against whatever oak counts for

_SLOTS = 1 << 18

# In UTF-8: apostrophes, the bytes of an accent, and all but the first byte of any other character.
_DROPPED = b"'`\xcc\xcd" + bytes(range(0x80, 0xC0))
_SPACING = bytes(
    ord(PAUSE) if code > 127 or chr(code) in ",.;:!?()\n" else code if chr(code).isalnum() else ord(" ")
    for code in range(256)
)


def words_of(text: str) -> list[str]:
    """Lower-case, unaccented words and pauses. Several times faster than `fold`, which whole files need."""
    text = text.casefold()
    if not text.isascii():
        # Of all accents only this one matters: it tells the wine from the flower.
        text = unicodedata.normalize("NFKD", text).replace("rose\u0301", "rosado").replace("’", "")
    spaced = text.encode(errors="replace").translate(_SPACING, _DROPPED).decode()
    return spaced.replace(PAUSE, f" {PAUSE} ").split()[:MAX_WORDS]


def denied(words: Sequence[str]) -> dict[int, int]:
    """The place of each denied word, and of its negator: oak and butter in "no oak or butter, just lemon"."""
    if NEGATORS.isdisjoint(words):
        return {}
    places: dict[int, int] = {}
    negator = None
    for place, word in enumerate(words):
        if word in NEGATORS:
            negator = place
        elif word in ("or", "nor") and place - 1 in places:
            negator = places[place - 1]
        elif negator is not None and word not in FILLERS:
            if word != PAUSE:
                places[place] = negator
            negator = None
    return places


class Terms(Struct, frozen=True):
    """The distinct known words and pairs of some notes, as parallel arrays in order of note."""

    notes: int
    note: Ints
    term: Ints
    place: Ints  # where the term first ends in its note
    weight: Floats


class Vocabulary:
    """Numbers the words, and after them the pairs of neighbouring words."""

    def __init__(self, words: Sequence[str], pairs: Ints, rarity: Floats) -> None:
        self.words = words
        self.pairs = pairs  # sorted codes: the first word's number times len(words), plus the second's
        self.rarity = rarity  # each term's inverse document frequency
        self.index = dict(zip(words, range(len(words)), strict=True))

    def numbers(self, notes: Sequence[Sequence[str]]) -> Ints:
        """The number of every word of every note, or -1 if it is unknown."""
        return np.fromiter(map(self.index.get, chain.from_iterable(notes), repeat(-1)), np.int64)

    def has_pair(self, first: str, second: str) -> bool:
        return len(self._pairs_along(self.numbers([[first, second]]))[0]) > 0

    def _pairs_along(self, word: Ints) -> tuple[Ints, Ints]:
        """Where a known pair ends, and its term."""
        # With an unknown word the code is negative, and so is no pair's.
        codes = word[:-1] * len(self.words) + word[1:] | word[1:] >> 63
        guesses = self._slots.take(codes & _SLOTS - 1)
        starts = (guesses >= 0).nonzero()[0]
        codes, pair = codes[starts], guesses[starts].astype(np.int64)
        if len(shared := (self.pairs[pair] != codes).nonzero()[0]):
            pair[shared] = self.pairs.searchsorted(codes[shared])
            found = self.pairs.take(pair, mode="clip") == codes
            starts, pair = starts[found], pair[found]
        return starts + 1, pair + len(self.words)

    @cached_property
    def _slots(self) -> NDArray[np.int32]:
        """A pair by the last bits of its code, or -1. Only codes that share a slot need a search."""
        slots = np.full(_SLOTS, -1, np.int32)
        slots[self.pairs & _SLOTS - 1] = np.arange(len(self.pairs))
        return slots

    def terms(self, notes: Sequence[Sequence[str]], numbers: Ints | None = None) -> Terms:
        """A caller that has the words' `numbers` already can save looking them up again."""
        word = self.numbers(notes) if numbers is None else numbers
        # One integer holds note, term, denial and place, so that a plain sort finds the repeats.
        offsets, denials, start = [], [], 0
        for note, words in enumerate(notes):
            offsets.append((note << 32) - start)
            for at in denied(words):
                denials.append(start + at)
            start += len(words)
        key = np.arange(start) + np.array(offsets, np.int64).repeat(list(map(len, notes)))

        ends, pair = self._pairs_along(word)
        is_whole = key[ends] & MAX_WORDS != 0  # Else it would join two notes.
        word_keys = key | word << 11
        if denials:
            word_keys[denials] |= 1 << 10
            is_whole &= word_keys[ends - 1] & 1 << 10 == 0  # "Not sweet cherry" is no sweet cherry.
        keys = np.concatenate((word_keys.compress(word >= 0), (key[ends] | pair << 11)[is_whole]))
        keys.sort()
        first = np.ones(len(keys), bool)
        first[1:] = keys[1:] >> 11 != keys[:-1] >> 11
        keys = keys.compress(first)
        term = keys >> 11 & (1 << 21) - 1
        weight = self.rarity[term]
        weight[keys & 1 << 10 != 0] *= DENIED_WEIGHT
        return Terms(len(notes), keys >> 32, term, keys & MAX_WORDS, weight)
