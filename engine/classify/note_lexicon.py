"""All that reading needs to know of a word, worked out once, so that a note costs one look-up a word."""

from functools import cached_property

from engine.classify.note_model import NoteModel
from engine.classify.stated import NameFinder, looks
from engine.classify.tasting_words import Speller, tasting_words
from engine.classify.words import FILLERS, NEGATORS

# The low bits of a word's code. The rest is the vocabulary's number for it, or -1.
MISTYPED, LOOK, NAME, OPENS_NAME, GOES_ON_NAME = 1, 2, 4, 8, 16
MARK_BITS = 5

_MOST_WORDS = 60_000  # Past this it starts afresh, so that memory stays flat.
_SHORTEST_NAME_TO_MEND = 5


class Lexicon(dict[str, int]):
    """From a word as typed to the code of the word that was meant."""

    def __init__(self, model: NoteModel, finder: NameFinder) -> None:
        self._model, self._finder = model, finder
        self._marked = {
            LOOK: looks().keys(),
            NAME: finder.whole_names,
            OPENS_NAME: finder.first_words,
            GOES_ON_NAME: finder.second_words,
        }

    def __missing__(self, typed: str) -> int:
        if len(self) >= _MOST_WORDS:
            self.clear()
        word = self.meant(typed)
        code = self._model.vocabulary.index.get(word, -1) << MARK_BITS | MISTYPED * (word != typed)
        for mark, words in self._marked.items():
            if word in words:
                code |= mark
        self[typed] = code
        return code

    def meant(self, word: str) -> str:
        model, named, tasting = self._model, self._finder.words, tasting_words()
        if word in model.vocabulary.index or word in named or word in NEGATORS or word in FILLERS:
            return word
        if word in tasting.groups:
            return tasting.bases.get(word, word)
        if word.endswith("s") and word[:-1] in named and len(word) > 3:
            return word[:-1]
        return word if word in model.other_words else self._speller.meant(word) or word

    @cached_property
    def _speller(self) -> Speller:
        tasting = tasting_words()
        index, rarity = self._model.vocabulary.index, self._model.vocabulary.rarity
        # Of two words that are equally near, the commoner wins: "ceder" is cedar in wine and cider in beer.
        used = sorted(
            (word for word in tasting.groups if word in index), key=lambda word: rarity[index[word]]
        )
        named = sorted(word for word in self._finder.words if len(word) >= _SHORTEST_NAME_TO_MEND)
        return Speller([*used, *named, *(word for word in tasting.listed if word not in index)])
