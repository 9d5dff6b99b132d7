"""Tasting notes as weighted words and word pairs. Training and serving both read notes through this."""

import unicodedata
from collections.abc import Sequence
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
        self.pairs = pairs  # sorted codes, from `pair_codes`
        self.rarity = rarity  # each term's inverse document frequency
        self.index = dict(zip(words, range(len(words)), strict=True))

    def numbered(self, notes: Sequence[Sequence[str]]) -> tuple[Ints, Ints, Ints]:
        """For every word of every note: its note, its place there, and its number (-1 if unknown)."""
        lengths = np.fromiter(map(len, notes), np.int64, len(notes))
        word = np.fromiter(map(self.index.get, chain.from_iterable(notes), repeat(-1)), np.int64)
        note = np.arange(len(notes)).repeat(lengths)
        return note, np.arange(len(word)) - (lengths.cumsum() - lengths)[note], word

    def pair_codes(self, place: Ints, word: Ints) -> tuple[Ints, Ints]:
        """Where two known words stand together (the index of the second), and a code for each such pair."""
        ends = ((word[:-1] >= 0) & (word[1:] >= 0) & (place[1:] > 0)).nonzero()[0] + 1
        return ends, word[ends - 1] * len(self.words) + word[ends]

    def has_pair(self, first: str, second: str) -> bool:
        if first not in self.index or second not in self.index:
            return False
        return self.index[first] * len(self.words) + self.index[second] in self.pairs

    def terms(self, notes: Sequence[Sequence[str]]) -> Terms:
        note, place, word = self.numbered(notes)
        is_denied = np.zeros(len(word), np.int64)
        start = 0
        for words in notes:
            for at in denied(words):
                is_denied[start + at] = 1
            start += len(words)

        ends, codes = self.pair_codes(place, word)
        pair = self.pairs.searchsorted(codes)
        # "not sweet cherry" must not count as sweet cherry.
        found = (self.pairs.take(pair, mode="clip") == codes) & (is_denied[ends - 1] == 0)
        ends, known = ends[found], (word >= 0).nonzero()[0]

        # One integer holds note, term, denial and place, so that a plain sort finds the repeats.
        key = note << 32 | place
        word_keys = key[known] | word[known] << 11 | is_denied[known] << 10
        keys = np.concatenate((word_keys, key[ends] | (pair[found] + len(self.words)) << 11))
        keys.sort()
        first = np.ones(len(keys), bool)
        first[1:] = keys[1:] >> 11 != keys[:-1] >> 11
        keys = keys[first]
        term = keys >> 11 & (1 << 21) - 1
        weight = self.rarity[term]
        weight[keys & 1 << 10 != 0] *= DENIED_WEIGHT
        return Terms(len(notes), keys >> 32, term, keys & MAX_WORDS, weight)
