"""A description as a person types it: mended, checked, and weighed together with what it states."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from msgspec import Struct

from engine.classify.note_model import NoteModel, load_note_model
from engine.classify.stated import Claim, NameFinder, Statement, wine_looks
from engine.classify.sway import Labels
from engine.classify.tasting_words import COMMON, DRINK, OPINION, Speller, tasting_words
from engine.classify.words import FILLERS, NEGATORS, PAUSE, Floats, words_of
from engine.drinks.catalogue import names
from engine.drinks.drink import Kind

_SHORT_NOTE = 20  # words and pauses, up to which a name in a note is taken at its word
_SHORTEST_NAME_TO_MEND = 5
_SAINT = r"(?i)\b(?:saint|st)\b\.?"  # The catalogue has "St", and its full stop ends no phrase.
_FREE_OF = r"(?i)\b(?!alcohol|gluten)(\w+)-free\b"  # Those two name kinds of beer.

# Whether a text is about a drink: each word counts for or against, by the log of how much more notes use it.
_ENOUGH, _ENOUGH_WITHOUT_TASTING_WORDS = 0.9, 3
_TELLING, _WEAK, _NEUTRAL, _UNKNOWN, _OTHER_SUBJECT = 2.5, 1.0, -0.1, -0.5, -2.5
_PLAINLY_A_NOTE = 3  # telling words, past which nothing is counted


class Note(Struct, frozen=True, gc=False):
    typed: list[str]
    words: list[str]  # the same, with typos mended
    statements: list[Statement]
    describes_a_drink: bool

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple([statement.claim for statement in self.statements])

    @property
    def reach(self) -> float:
        """How fully its statements count. Rounded, so that notes can share their sway."""
        return min(1, round((_SHORT_NOTE / max(len(self.words), 1)) ** 0.7, 1))


class NoteReader:
    def __init__(self, kind: Kind, model: NoteModel) -> None:
        self.kind, self.model = kind, model
        self.labels = Labels(kind, model.labels)
        catalogue = names(kind)
        wanted = {entry.name for entry in catalogue.entries if self.labels.of(entry)}
        self._finder = NameFinder(catalogue, wanted)
        self._name_words = {word for name in catalogue.by_words for word in name}
        self._also_known = {*self._name_words, *NEGATORS, *FILLERS}
        groups = tasting_words().groups
        self._telling = {word for word, group in groups.items() if group not in (COMMON, OPINION)}
        self._mended = lru_cache(maxsize=50_000)(self._mend)

    def read(self, text: str) -> Note:
        words = typed = words_of(text)
        present = set(words)
        if "st" in present or "saint" in present or "free" in present:
            words = typed = words_of(re.sub(_FREE_OF, r"no \1", re.sub(_SAINT, "st ", text)))
            present = set(words)
        unknown = present.difference(self.model.vocabulary.index) - self._also_known
        if mended := {word: meant for word in unknown if (meant := self._mended(word)) != word}:
            words = [mended.get(word, word) for word in typed]
            present.update(mended.values())
        statements = self._finder.find(words, present)
        if self.kind == Kind.WINE:
            statements += wine_looks(words, present, statements)
        is_note = len(present & self._telling) >= _PLAINLY_A_NOTE or self._is_note(typed, words, statements)
        return Note(typed, words, statements, is_note)

    def odds(self, notes: Sequence[Note]) -> Floats:
        """A row for each note and a column for each of `labels.names`."""
        return self.swayed(self.tasted([note.words for note in notes]), notes)

    def tasted(self, notes: Sequence[Sequence[str]]) -> Floats:
        """The odds from the words alone, whatever they state."""
        odds = np.zeros((len(notes), len(self.labels.names)), np.float32)
        odds[:, : len(self.model.labels)] = self.model.odds(notes) + 1e-12
        return odds

    def swayed(self, odds: Floats, notes: Sequence[Note]) -> Floats:
        if rows := [row for row, note in enumerate(notes) if note.statements]:
            sways = np.array([self.labels.sway(notes[row].claims, notes[row].reach) for row in rows])
            moved = odds[rows] * sways[:, 0] + sways[:, 1]
            odds[rows] = moved / moved.sum(axis=1, keepdims=True)
        return odds

    def _mend(self, word: str) -> str:
        tasting = tasting_words()
        if word in tasting.groups:
            return tasting.bases.get(word, word)
        if word.endswith("s") and word[:-1] in self._name_words and len(word) > 3:
            return word[:-1]
        return word if word in self.model.other_words else self._speller.meant(word) or word

    @cached_property
    def _speller(self) -> Speller:
        tasting = tasting_words()
        index, rarity = self.model.vocabulary.index, self.model.vocabulary.rarity
        # Of two words that are equally near, the commoner wins: "ceder" is cedar in wine and cider in beer.
        used = sorted(
            (word for word in tasting.groups if word in index), key=lambda word: rarity[index[word]]
        )
        named = sorted(word for word in self._name_words if len(word) >= _SHORTEST_NAME_TO_MEND)
        return Speller([*used, *named, *(word for word in tasting.listed if word not in index)])

    def _is_note(self, typed: list[str], words: list[str], statements: list[Statement]) -> bool:
        named = {
            at
            for statement in statements
            if self.labels.named(statement.claim) or words[statement.start - 1] == "a"
            for at in range(statement.start, statement.stop)
        }
        groups = [tasting_words().groups.get(word) for word in words if word in self._telling]
        if (named or DRINK in groups) and len(groups) + bool(named) > 1:
            return True  # However much else is said, "it tasted of apples" is a note.
        total = sum(
            (_TELLING if at in named else self._lean(word)) * (1 if word == typed[at] else 0.6)
            for at, word in enumerate(words)
        )
        is_tasted = named or not tasting_words().groups.keys().isdisjoint(words)
        return total >= (_ENOUGH if is_tasted else _ENOUGH_WITHOUT_TASTING_WORDS)

    def _lean(self, word: str) -> float:
        if word in self._telling:
            return _TELLING
        index = self.model.vocabulary.index.get(word)
        if index is None:
            return _OTHER_SUBJECT if word in self.model.other_words else _UNKNOWN * word.isalpha()
        lean = float(self.model.leans[index])
        if word in tasting_words().groups:
            return min(max(lean, _WEAK), 1.5 * _WEAK) if tasting_words().is_reason(word) else _WEAK
        return max(lean, _OTHER_SUBJECT) if lean or word == PAUSE else _NEUTRAL


@cache
def note_reader(kind: Kind) -> NoteReader:
    return NoteReader(kind, load_note_model(kind))
