"""Which words and pairs a note model knows, and what they share while it learns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from engine.classify.tasting_words import Speller, tasting_words
from engine.classify.words import Vocabulary
from engine.drinks.catalogue import KINDS, names
from engine.files import read_table
from engine.training.note_english import is_english

_FEWEST_GROUPS = 3  # a word that only one winery's or beer's reviews use is a name, and teaches nothing
_MOST_WHO_MISSPELL = 0.015  # of the groups
_LONG_NAME = 8  # letters
_RARITY_POWER = 0.6
_PAIR_WEIGHT = 0.4
_STEM_LETTERS, _PIECE_LETTERS = 5, 4


def everyday_words() -> dict[str, list[str]]:
    return {
        word: row["means"].split() for row in read_table("everyday_words") for word in row["words"].split()
    }


def choose_vocabulary(
    notes: Sequence[Sequence[str]], groups: Iterable[str], most_words: int, most_pairs: int
) -> Vocabulary:
    """The words and pairs that the most groups use, and the everyday words for them."""
    used: dict[str, set[str]] = defaultdict(set)
    for words, group in zip(notes, groups, strict=True):
        used[group].update(words)
    spread = Counter(word for words in used.values() for word in sorted(words))
    common = {word for word, count in spread.most_common(most_words) if count >= _FEWEST_GROUPS}
    common -= _misspelt(word for word in common if spread[word] < _MOST_WHO_MISSPELL * len(used))
    everyday = {word for word, means in everyday_words().items() if common.intersection(means)}
    vocabulary = Vocabulary(sorted(common | everyday), np.empty(0, np.int64), np.empty(0, np.float32))

    word = np.insert(vocabulary.numbers(notes), np.cumsum([len(words) for words in notes]), -1)
    neighbours = (word[:-1] * len(vocabulary.words) + word[1:])[(word[:-1] >= 0) & (word[1:] >= 0)]
    codes, counts = np.unique(neighbours, return_counts=True)
    vocabulary.pairs = np.sort(codes[np.argsort(-counts, kind="stable")[:most_pairs]])

    vocabulary.rarity = np.ones(len(vocabulary.words) + len(vocabulary.pairs), np.float32)
    frequency = np.bincount(vocabulary.terms(notes).term, minlength=len(vocabulary.rarity))
    vocabulary.rarity[:] = (np.log(len(notes) / (frequency + 1)) + 1) ** _RARITY_POWER
    vocabulary.rarity[len(vocabulary.words) :] *= _PAIR_WEIGHT
    return vocabulary


def _misspelt(words: Iterable[str]) -> set[str]:
    """Reviewers' typos. Left out of the vocabulary, they are mended like anyone else's."""
    tasting = tasting_words()
    named = {word for kind in KINDS for name in names(kind).by_words for word in name}
    speller = Speller([*tasting.listed, *(word for word in named if len(word) >= _LONG_NAME)])
    return {
        word
        for word in words
        if word not in tasting.groups and word not in named and not is_english(word) and speller.meant(word)
    }


def parts_of_terms(vocabulary: Vocabulary) -> sparse.csr_array:
    """A row for each term, saying which learned parts add up to its vector.

    A word is itself, its stem and its runs of letters, so "lemony" learns from "lemon". An everyday word is
    also what it means. The sums are saved, so that serving needs none of this.
    """
    size = len(vocabulary.rarity)
    columns: dict[str, int] = {}
    cells = [(term, term, 1.0) for term in range(size)]
    for term, word in enumerate(vocabulary.words):
        marked = f"<{word}>"
        pieces = [marked[start : start + _PIECE_LETTERS] for start in range(len(marked) - _PIECE_LETTERS + 1)]
        shares = {f"{word[:_STEM_LETTERS]}-": 1.0} | {piece: len(pieces) ** -0.5 for piece in pieces}
        cells += [
            (term, columns.setdefault(part, size + len(columns)), share) for part, share in shares.items()
        ]
    return meanings_of_terms(vocabulary) @ _matrix(cells)


def meanings_of_terms(vocabulary: Vocabulary) -> sparse.csr_array:
    """A row for each term, with itself and, for an everyday word, the reviewers' words that it means."""
    meanings = [(term, term, 1.0) for term in range(len(vocabulary.rarity))]
    for word, means in everyday_words().items():
        known = [vocabulary.index[meant] for meant in means if meant in vocabulary.index]
        meanings += [(vocabulary.index[word], meant, 1 / len(known)) for meant in known]
    return _matrix(meanings)


def _matrix(cells: list[tuple[int, int, float]]) -> sparse.csr_array:
    rows, columns, values = zip(*cells, strict=True)
    return sparse.csr_array((values, np.array([rows, columns], np.int32)), dtype=np.float32)
