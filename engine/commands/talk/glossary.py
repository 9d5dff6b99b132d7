"""The bar words of `glossary.tsv`."""

from functools import cache

from engine.files import read_table, split_cell
from engine.text import fold


def meaning_of(words: str) -> str:
    """A sentence or two, or "" for words that are not a term."""
    return _meanings().get(fold(words), "")


@cache
def _meanings() -> dict[str, str]:
    return {
        fold(word): row["meaning"]
        for row in read_table("glossary")
        for word in (row["term"], *split_cell(row["words"]))
    }
