"""Where one name ends and the next begins in "gin lime simple syrup"."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_names import LONGEST_NAME, exactly, misspelt
from engine.drinks.ingredient_tree import Tree
from engine.drinks.ingredient_words import is_filler, name_key, words_of
from engine.errors import Refusal
from engine.text import fold

MAX_WORDS = 1000
_LONGEST_BRAND = 3

# A word, with any strength that can only be a bottle's: "100 proof rye", "gin (47%)", "2:1 syrup".
_PREFIX = r"\d{1,3}[ -]proof |\d:\d "
_TOKEN = rf"(?i)(?:{_PREFIX})?(?:\d[,/]\d|[^\s,;()+/&])+(?: ?\([^()]*\))?|[,;\n+/&]"


def split_list(text: str, tree: Tree, skip: Collection[str]) -> Iterator[tuple[str, bool]]:
    """Each stretch of the text in turn, and whether it may name an ingredient."""
    tokens = re.findall(_TOKEN, re.sub(r"[^\S\n]+", " ", text))
    if len(tokens) > MAX_WORDS:
        raise Refusal(f"That list is too long: {MAX_WORDS:,} words at most.")
    while tokens:
        clause = takewhile(lambda token: token not in ",;\n+/", tokens[: LONGEST_NAME + _LONGEST_BRAND])
        words = [re.sub(rf"(?i)^(?:{_PREFIX})|\(.*", "", token) for token in clause]
        size = _known(words, tree, skip) or _unfamiliar(words, tree, skip)
        if size or fold(tokens[0]):
            yield " ".join(tokens[: size or 1]), bool(size)
        del tokens[: size or 1]


def _known(words: list[str], tree: Tree, skip: Collection[str]) -> int:
    """How many words the leading name takes. "Tanqueray gin" is one bottle, and "lime gin" is two things."""
    for size in (2, 1):
        if name_key(" ".join(words[:size])) in words_of("zero"):
            length, ingredient = _longest(words[size:], tree, skip)
            if ingredient and ingredient.abv and fold(" ".join(words[:size])) not in skip:
                return size + length
    size, first = _longest(words, tree, skip)
    if first is None:
        return 0
    more, second = _longest(words[size:], tree, skip)
    return size + more if second and second.name in tree.lineage(first) else size


def _longest(words: list[str], tree: Tree, skip: Collection[str]) -> tuple[int, Ingredient | None]:
    keys = [name_key(word) for word in words]
    for size in range(len(words), 0, -1):
        key = " ".join(filter(None, keys[:size]))
        has_extras = any(fold(word) in skip or word[:1].isdigit() for word in words[:size])
        if "&" in words[:size] and not _has_ampersand(key, tree):
            continue
        if keys[0] and keys[size - 1] and (key in tree.names or not has_extras):
            reading = exactly(key.split(), tree)
            if reading:
                return size, reading.ingredient
    return 0, None


def _has_ampersand(key: str, tree: Tree) -> bool:
    """True of "Smith & Cross", while "gin & lime" and "lime & soda" are two things."""
    return key in tree.names and "&" in tree.names[key].text


def _unfamiliar(words: list[str], tree: Tree, skip: Collection[str]) -> int:
    """The length of a misspelt name, or of an unknown brand with the kind of bottle after it."""

    def is_free(word: str) -> bool:
        return word[:1].isalpha() and fold(word) not in skip and fold(word) not in words_of("grammar")

    free = len(list(takewhile(is_free, words[:_LONGEST_BRAND])))
    if not free or is_filler(name_key(words[0])):
        return 0
    for size in range(free, 0, -1):
        if misspelt(name_key(" ".join(words[:size])).split(), tree):
            return size
    for start in range(1, free + 1):
        size, kind = _longest(words[start:], tree, skip)
        if kind:
            return start + size if kind.abv or kind.role is Role.FIZZ else 0
    return 0
