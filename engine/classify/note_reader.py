"""A description as a person types it: mended, checked, and weighed together with what it states."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from msgspec import Struct

from engine.classify.note_model import NoteModel, load_note_model
from engine.classify.stated import Claim, Statement, names_stated, wine_looks
from engine.classify.sway import Labels
from engine.classify.tasting_words import COMMON, OPINION, Speller, tasting_words
from engine.classify.words import FILLERS, NEGATORS, PAUSE, Floats, words_of
from engine.drinks.catalogue import names
from engine.drinks.drink import Kind

_SHORT_NOTE = 20  # words and pauses, up to which a name in a note is taken at its word
_SHORTEST_NAME_TO_MEND = 5
_SAINT = r"(?i)\b(?:saint|st)\b\.?"  # The catalogue has "St", and its full stop ends no phrase.
_PLAINLY_A_NOTE = 3  # tasting words
_RARE = 0.85  # of the rarest word's rarity: reviewers hardly use it, so it speaks of something else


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
        return min(1, round((_SHORT_NOTE / max(len(self.words), 1)) ** 0.5, 1))


class NoteReader:
    def __init__(self, kind: Kind, model: NoteModel) -> None:
        self.kind, self.model = kind, model
        self.labels = Labels(kind, model.labels)
        self._names = names(kind)
        self._name_words = {word for name in self._names.by_words for word in name}
        self._known = {*model.vocabulary.words, *self._name_words, *NEGATORS, *FILLERS}
        groups = tasting_words().groups
        self._telling = {word for word, group in groups.items() if group not in (COMMON, OPINION)}
        self._mended = lru_cache(maxsize=50_000)(self._mend)

    def read(self, text: str) -> Note:
        words = typed = words_of(text)
        present = set(words)
        if "st" in present or "saint" in present:
            words = typed = words_of(re.sub(_SAINT, "st ", text))
        if unknown := present - self._known:
            words = [self._mended(word) if word in unknown else word for word in typed]
        statements = [
            statement
            for statement in names_stated(words, self._names)
            if (entry := self.labels.named(statement.claim)) and self.labels.of(entry)
        ]
        is_note = len(present & self._telling) >= _PLAINLY_A_NOTE or self._is_note(typed, words, statements)
        if self.kind == Kind.WINE:
            statements += wine_looks(words, statements)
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
        return self._speller.meant(word) or word

    @cached_property
    def _speller(self) -> Speller:
        tasting = tasting_words()
        forms = (form for form in tasting.bases if form in self._known)
        named = sorted(word for word in self._name_words if len(word) >= _SHORTEST_NAME_TO_MEND)
        return Speller([*tasting.listed, *forms, *named])

    def _is_note(self, typed: list[str], words: list[str], names: list[Statement]) -> bool:
        """Whether the words for drinks outweigh those for other things."""
        groups, vocabulary = tasting_words().groups, self.model.vocabulary
        rare = _RARE * vocabulary.rarity.max()
        named = {at for name in names for at in range(name.start, name.stop)}
        telling = weak = plain = foreign = 0
        for at, word in enumerate(words):
            if at in named or word in self._telling:
                telling += 1
            elif word in groups:
                weak += 1
            elif word in vocabulary.index and vocabulary.rarity[vocabulary.index[word]] < rare:
                plain += word != PAUSE and word not in FILLERS and word not in NEGATORS
            else:
                foreign += not word.isdigit()
        if not names and groups.keys().isdisjoint(typed) and plain + foreign >= telling + weak:
            return False  # It all rests on guesses at typos.
        if telling:
            return 2 * telling + weak > foreign
        return weak > 0 and weak >= plain + 2 * foreign


@cache
def note_reader(kind: Kind) -> NoteReader:
    return NoteReader(kind, load_note_model(kind))
