"""Allows for notes that are not a reviewer's paragraph: a few words, a list, or flavours amid chatter."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from engine.classify.network import softmax
from engine.classify.note_model import NoteModel
from engine.classify.tasting_words import tasting_words
from engine.classify.words import PAUSE, Floats, Terms
from engine.files import read_table

# The share of a note's words that end one of the critics' own word pairs. Nine in ten reviews pass 0.33.
_PROSE, _NO_PROSE = 0.3, 0.15

# Each counts in full for a note with no prose. They were chosen on held-out reviews, retold in both ways.
_HUSH = 0.5  # taken off words that name no taste or place: they tell which critic wrote, and here none did
_TOWARDS_DRINKERS = 0.4  # how far the odds before any word move to what people drink
_COOLING = 0.2  # taken off the log odds

_LEAST_PERCENT = 0.5  # added to every grape's share, since the sample of drinkers is small

_DOUBT, _DOUBTED_SHARPNESS = 0.1, 0.3
_FEW_WORDS, _ENOUGH_WORDS = 10, 20  # with pauses


def doubted(odds: Floats, word_counts: list[int]) -> Floats:
    """However typical, a few words give no certainty: a part of a sure answer's odds is spread out."""
    if min(word_counts) >= _ENOUGH_WORDS:
        return odds
    doubt = np.interp(word_counts, (_FEW_WORDS, _ENOUGH_WORDS), (_DOUBT, 0)).astype(np.float32)
    doubt *= odds.max(axis=1) ** 4  # Lower odds are borne out on held-out notes.
    flat = odds**_DOUBTED_SHARPNESS
    return odds + doubt[:, None] * (flat / flat.sum(axis=1, keepdims=True) - odds)


class Register:
    """The wine model learned from critics alone, so it leans less on them for a note unlike theirs."""

    def __init__(self, model: NoteModel, name_words: Collection[str]) -> None:
        self._model, self._name_words = model, name_words
        vocabulary = model.vocabulary
        self._halves = np.array(np.divmod(vocabulary.pairs, len(vocabulary.words)))
        is_phrase = (self._halves != vocabulary.index.get(PAUSE, -1)).all(axis=0)
        self._is_phrase = np.concatenate((np.zeros(len(vocabulary.words), bool), is_phrase))

    def odds(self, terms: Terms, word_counts: list[int]) -> Floats:
        """The model's odds, and for a critic's prose exactly those."""
        prose = np.bincount(terms.note, self._is_phrase[terms.term], terms.notes) / np.add(word_counts, 1)
        if prose.min() >= _PROSE:
            return self._model.odds_of(terms)
        informal = ((_PROSE - prose) / (_PROSE - _NO_PROSE)).clip(0, 1).astype(np.float32)
        hushed = terms.weight * (1 - informal[terms.note] * self._hush[terms.term])
        odds = self._model.odds_of(replace(terms, weight=hushed))
        rows = informal.nonzero()[0]
        part = informal[rows, None]
        logits = np.log(odds[rows] + 1e-20) + part * self._towards_drinkers
        odds[rows] = softmax(logits * (1 - _COOLING * part))
        return odds

    @cached_property
    def _hush(self) -> Floats:
        index, tasting = self._model.vocabulary.index, tasting_words()
        telling = [*filter(tasting.is_reason, index.keys() & tasting.groups), *self._name_words]
        hush = np.full(len(index), _HUSH, np.float32)
        hush[[index[word] for word in telling if word in index]] = 0
        return np.concatenate((hush, hush[self._halves].min(axis=0)))

    @cached_property
    def _towards_drinkers(self) -> Floats:
        percents = {row["label"]: float(row["percent"]) for row in read_table("wine_shares")}
        drunk = np.array(
            [percents.get(label, 0) + _LEAST_PERCENT for label in self._model.labels], np.float32
        )
        return _TOWARDS_DRINKERS * np.log(drunk / self._model.odds([[]])[0])
