"""The form in which ingredient names are compared, and the words that surround them."""

from functools import cache, lru_cache
from itertools import pairwise

from engine.files import read_table, split_cell
from engine.text import fold


@cache
def _listed(kind: str) -> tuple[str, ...]:
    return tuple(word for row in _rows() if row["kind"] == kind for word in split_cell(row["words"]))


@cache
def _rows() -> list[dict[str, str]]:
    return read_table("ingredient_words")


@cache
def _spellings() -> dict[str, str]:
    return dict(entry.split(">") for entry in _listed("spelling"))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    if word in _spellings():
        return _spellings()[word]
    if word[0].isdigit():
        return word.removesuffix("yo")
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("ches", "shes", "oes", "sses")) else word[:-1]


def name_key(text: str) -> str:
    """Equal for "Maraschino Cherries" and "maraschino cherry", and for "whisky" and "whiskey"."""
    is_plain = text.isascii() and text.replace(" ", "").isalpha()  # as most names are, which is quicker
    return " ".join(map(_stem, (text.lower() if is_plain else fold(text)).split()))


@cache
def words_of(kind: str) -> frozenset[str]:
    """The keys of one kind of word in ingredient_words.tsv."""
    return frozenset(map(name_key, _listed(kind)))


def phrase_in(key: str, kind: str) -> str:
    """A phrase of that kind that `key` holds, or ""."""
    words, phrases = key.split(), words_of(kind)
    pairs = [f"{first} {second}" for first, second in pairwise(words)]
    return next((phrase for phrase in pairs + words if phrase in phrases), "")


def is_filler(word: str) -> bool:
    return word in words_of("filler") or word.isdigit()
