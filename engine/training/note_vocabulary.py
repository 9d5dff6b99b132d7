"""Which words and pairs a note model knows, and what they share while it learns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from engine.classify.words import Vocabulary
from engine.files import read_table

_FEWEST_GROUPS = 3  # a word that only one winery's or beer's reviews use is a name, and teaches nothing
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
    everyday = {word for word, means in everyday_words().items() if common.intersection(means)}
    vocabulary = Vocabulary(sorted(common | everyday), np.empty(0, np.int64), np.empty(0, np.float32))

    _, place, word = vocabulary.numbered(notes)
    codes, counts = np.unique(vocabulary.pair_codes(place, word)[1], return_counts=True)
    vocabulary.pairs = np.sort(codes[np.argsort(-counts, kind="stable")[:most_pairs]])

    vocabulary.rarity = np.ones(len(vocabulary.words) + len(vocabulary.pairs), np.float32)
    frequency = np.bincount(vocabulary.terms(notes).term, minlength=len(vocabulary.rarity))
    vocabulary.rarity[:] = (np.log(len(notes) / (frequency + 1)) + 1) ** _RARITY_POWER
    vocabulary.rarity[len(vocabulary.words) :] *= _PAIR_WEIGHT
    return vocabulary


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

    meanings = [(term, term, 1.0) for term in range(size)]
    for word, means in everyday_words().items():
        known = [vocabulary.index[meant] for meant in means if meant in vocabulary.index]
        meanings += [(vocabulary.index[word], meant, 1 / len(known)) for meant in known]
    return _matrix(meanings) @ _matrix(cells)


def _matrix(cells: list[tuple[int, int, float]]) -> sparse.csr_array:
    rows, columns, values = zip(*cells, strict=True)
    return sparse.csr_array((values, (np.int32(rows), np.int32(columns))), dtype=np.float32)
