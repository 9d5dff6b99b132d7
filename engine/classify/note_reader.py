"""A description as a person types it: mended, checked, and weighed together with what it states."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

import numpy as np
from msgspec import Struct

from engine.classify.note_lexicon import LOOK, MARK_BITS, MISTYPED, NAME, OPENS_NAME, Lexicon
from engine.classify.note_model import NoteModel, load_note_model
from engine.classify.note_register import Register, doubted
from engine.classify.stated import Claim, NameFinder, Statement, wine_looks
from engine.classify.sway import Labels
from engine.classify.tasting_words import COMMON, DRINK, OPINION, tasting_words
from engine.classify.words import PAUSE, Floats, Ints, words_of
from engine.drinks.catalogue import names
from engine.drinks.drink import Kind

_SHORT_NOTE = 20  # words and pauses, up to which a name in a note is taken at its word
_SAINT = r"\b(?:saint|st)\b\.?"  # The catalogue has "St", and its full stop ends no phrase.
_FREE_OF = r"\b(?!alcohol|gluten)(\w+)-free\b"  # Those two name kinds of beer.

# Whether a text is about a drink: each word counts for or against, by the log of how much more notes use it.
_ENOUGH, _ENOUGH_WITHOUT_TASTING_WORDS = 0.9, 3
_TELLING, _WEAK, _NEUTRAL, _UNKNOWN, _OTHER_SUBJECT = 2.5, 1.0, -0.1, -0.5, -2.5
_PLAINLY_A_NOTE = 3  # telling words, past which nothing is counted
_AFTER_A_VERDICT = frozenset({PAUSE, "and", "but", "though", "this"})


class Note(Struct, frozen=True, gc=False):
    typed: list[str]
    words: list[str]  # the same, with typos mended
    numbers: Ints  # of those words in the vocabulary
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
        self._lexicon = Lexicon(model, self._finder)
        self._register = Register(model, self._finder.words) if kind == Kind.WINE else None
        groups = tasting_words().groups
        self._telling = {word for word, group in groups.items() if group not in (COMMON, OPINION)}

    def read(self, text: str) -> Note:
        return self.read_all([text])[0]

    def read_all(self, texts: Iterable[str]) -> list[Note]:
        """Looks every word up in one sweep, and then only at the few that may be a typo, a name or a look."""
        typed = [_typed_words(text) for text in texts]
        codes = np.fromiter(map(self._lexicon.__getitem__, chain.from_iterable(typed)), np.int64)
        marks = codes & (MISTYPED | LOOK | NAME)
        marks[:-1] |= codes[:-1] & codes[1:] >> 1 & OPENS_NAME  # if the next word has GOES_ON_NAME
        places = marks.nonzero()[0]
        marked = zip(places.tolist(), marks[places].tolist(), strict=True)
        numbers, end = codes >> MARK_BITS, (len(codes), 0)

        notes, stop = [], 0
        place, mark = next(marked, end)
        for words in typed:
            start, stop, own = stop, stop + len(words), []
            while place < stop:
                own.append((place - start, mark))
                place, mark = next(marked, end)
            notes.append(self._note(words, numbers[start:stop], own))
        return notes

    def _note(self, typed: list[str], numbers: Ints, marked: list[tuple[int, int]]) -> Note:
        words, starts, looks = typed, [], []
        for at, mark in marked:
            if mark & MISTYPED:
                words = [*words[:at], self._lexicon.meant(typed[at]), *words[at + 1 :]]
            if mark & (NAME | OPENS_NAME):
                starts.append(at)
            if mark & LOOK:
                looks.append(at)
        statements = self._finder.find(words, starts) if starts else []
        if looks and self.kind == Kind.WINE:
            statements += wine_looks(words, looks, statements)
        is_note = self._is_plainly_a_note(words) or self._is_note(typed, words, statements)
        return Note(typed, words, numbers, statements, is_note)

    def odds(self, notes: Sequence[Note]) -> Floats:
        """A row for each note and a column for each of `labels.names`."""
        return self.swayed(self.tasted(notes), notes)

    def tasted(self, notes: Sequence[Note]) -> Floats:
        """The odds from the words alone, whatever they state."""
        words, numbers = [note.words for note in notes], np.concatenate([note.numbers for note in notes])
        terms, counts = self.model.vocabulary.terms(words, numbers), list(map(len, words))
        odds = self._register.odds(terms, counts) if self._register else self.model.odds_of(terms)
        return self.widened(doubted(odds, counts))

    def widened(self, learned: Floats) -> Floats:
        """Odds for the model's labels, as odds for all of `labels.names`."""
        odds = np.zeros((len(learned), len(self.labels.names)), np.float32)
        odds[:, : len(self.model.labels)] = learned + 1e-12
        return odds

    def swayed(self, odds: Floats, notes: Sequence[Note]) -> Floats:
        if rows := [row for row, note in enumerate(notes) if note.statements]:
            sways = np.array([self.labels.sway(notes[row].claims, notes[row].reach) for row in rows])
            moved = odds[rows] * sways[:, 0] + sways[:, 1]
            odds[rows] = moved / moved.sum(axis=1, keepdims=True)
        return odds

    def _is_plainly_a_note(self, words: list[str]) -> bool:
        seen = set()
        for word in filter(self._telling.__contains__, words):
            seen.add(word)
            if len(seen) == _PLAINLY_A_NOTE:
                return True
        return False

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
        if any(
            word in self._telling and word == as_typed and after in _AFTER_A_VERDICT
            for word, as_typed, after in zip(words, typed, [*words, PAUSE][1:], strict=True)
        ):
            return True  # "We found it too sweet" is a note, and "a sweet girl" is not.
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


def _typed_words(text: str) -> list[str]:
    text = text.lower()
    if "saint" in text or "st." in text:
        text = re.sub(_SAINT, "st ", text)
    if "-free" in text:
        text = re.sub(_FREE_OF, r"no \1", text)
    return words_of(text)


@cache
def note_reader(kind: Kind) -> NoteReader:
    return NoteReader(kind, load_note_model(kind))
