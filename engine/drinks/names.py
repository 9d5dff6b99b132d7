"""Finding the names of a table inside a label, a menu line or a tasting note."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from engine.drinks.drink import Kind
from engine.drinks.entry import Category, Entry
from engine.files import read_table
from engine.text import fold

_ABBREVIATIONS = {"saint": "st", "ste": "st", "sainte": "st"}


class Mention(Struct, frozen=True):
    """An entry, named by the words from `start` up to `stop`."""

    entry: Entry
    start: int
    stop: int
    everyday: bool = False  # named by a word that may mean something else: "bitter", "rose"


@cache
def label_words() -> dict[str, frozenset[str]]:
    return {row["role"]: frozenset(row["words"].split()) for row in read_table("label_words")}


@lru_cache(maxsize=16)  # One name is read for each kind of drink in turn.
def words_of(text: str) -> tuple[str, ...]:
    return tuple([_ABBREVIATIONS.get(word, word) for word in fold(text).split()])


class Names:
    """Entries by every name that they go by."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        self.by_words: dict[tuple[str, ...], Entry] = {}
        self._everyday: set[tuple[str, ...]] = set()
        self._longest: dict[str, int] = {}  # by first word, so that most words cost one look-up
        for entry in self.entries:
            for name in (entry.name, *entry.aliases):
                words = words_of(name)
                self.by_words[words] = entry
                if len(words) > self._longest.get(words[0], 0):
                    self._longest[words[0]] = len(words)
                if name[0] == "~":
                    self._everyday.add(words)

    def get(self, name: str) -> Entry | None:
        return self.by_words.get(words_of(name))

    def scan(self, words: Sequence[str], starts: Iterable[int] | None = None) -> list[Mention]:
        """Left to right, taking the longest name at each place, or only at each of `starts`."""
        found = []
        resume = 0
        for start in range(len(words)) if starts is None else starts:
            if start < resume or (word := words[start]) not in self._longest:
                continue
            for stop in range(min(start + self._longest[word], len(words)), start, -1):
                name = tuple(words[start:stop])
                if entry := self.by_words.get(name):
                    if not _names_a_cask(entry, words, start, stop):
                        found.append(Mention(entry, start, stop, name in self._everyday))
                    resume = stop
                    break
        return found


def _names_a_cask(entry: Entry, words: Sequence[str], start: int, stop: int) -> bool:
    """Whether this is the "bourbon" of "ex-bourbon" or "bourbon and sherry casks"."""
    if entry.category != Category.STYLE or entry.drink.kind == Kind.BEER:
        return False
    after = list(words[stop : stop + 3])
    if after[:1] in (["and"], ["or"]):
        after = after[2:]
    return (start > 0 and words[start - 1] == "ex") or (bool(after) and after[0] in label_words()["cask"])
