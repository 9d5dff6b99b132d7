"""From the words of a tasting note to calibrated odds: one small network each for wine, beer and whisky."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from engine.classify.network import softmax
from engine.classify.words import Floats, Terms, Vocabulary
from engine.files import Arrays, load_model

Words = Sequence[str]

DETAIL_MARK = "|"  # between a label and its finer class: "Wheat Beer|Witbier"
_QUIET = 20  # added to a note's squared length, so that two words do not speak as loudly as twenty
_NOTES_AT_ONCE = 8  # their vectors fit in the processor's cache


def lengths_of(terms: Terms) -> Floats:
    """How much each note says."""
    squares = np.bincount(terms.note, terms.weight * terms.weight, terms.notes)
    return np.sqrt(squares + _QUIET, dtype=np.float32)


class NoteModel:
    """Sums a note's term vectors. Small networks each read a part of the sum, and the rest is a linear model.

    The networks score finer classes (a grape in a region, a sub-style), which add up to the labels.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.vocabulary = Vocabulary(_lines(arrays, "words"), arrays["pairs"], arrays["rarity"])
        self.leans = arrays["leans"]  # how much each word belongs to notes rather than to everyday English
        self._classes = [name.partition(DETAIL_MARK)[::2] for name in _lines(arrays, "classes")]
        self.labels = sorted({label for label, _ in self._classes})
        columns = [self.labels.index(label) for label, _ in self._classes]
        self._to_labels = np.eye(len(self.labels), dtype=np.float32)[columns]
        self._vectors = arrays["vectors"]  # int8, each row to be multiplied by its scale
        self._scales = arrays["scales"]

    @cached_property
    def other_words(self) -> frozenset[str]:
        """Everyday English words that notes do not use."""
        return frozenset(_lines(self._arrays, "other_words"))

    def odds(self, notes: Sequence[Words]) -> Floats:
        """A row for each note and a column for each label."""
        return self.odds_of(self.vocabulary.terms(notes))

    def odds_of(self, terms: Terms) -> Floats:
        arrays = self._arrays
        lengths = lengths_of(terms)[:, None]
        summed = self._summed(terms) / lengths
        logits = np.log(self._class_odds(summed) @ self._to_labels + 1e-20)
        logits += summed[:, -len(self.labels) :] * arrays["linear_scale"] + arrays["label_bias"]
        logits += arrays["caution"] / lengths  # On a word or two, the common label is the better bet.
        factor, power = arrays["sharpness"].tolist()  # the inverse temperature, which depends on length
        return softmax(logits * (factor * lengths**power))

    def details(self, words: Words, label: str) -> dict[str, float]:
        """The odds of each finer class, given that the note has this label."""
        terms = self.vocabulary.terms([words])
        odds = self._class_odds(self._summed(terms) / lengths_of(terms)[:, None])[0].tolist()
        within = {
            detail: p for (of, detail), p in zip(self._classes, odds, strict=True) if of == label and detail
        }
        total = sum(within.values())
        return {detail: p / total for detail, p in within.items() if p}

    def _class_odds(self, summed: Floats) -> Floats:
        arrays = self._arrays
        members, width, _ = arrays["hidden"].shape
        inputs = summed[:, : members * width]
        hidden = inputs.reshape(-1, members, width).swapaxes(0, 1) @ arrays["hidden"] + arrays["hidden_bias"]
        active = np.maximum(hidden, 0).swapaxes(0, 1).reshape(len(summed), -1)
        return softmax(active @ arrays["output"] + inputs @ arrays["direct"] + arrays["output_bias"])

    def _summed(self, terms: Terms) -> Floats:
        weights = terms.weight * self._scales[terms.term]
        if terms.notes == 1:
            return weights[None] @ self._vectors.take(terms.term, axis=0).astype(np.float32)
        # Without sparse matrices, the quickest sum is a product of padded blocks, of notes of like length.
        counts = np.bincount(terms.note, minlength=terms.notes)
        starts, order = counts.cumsum() - counts, counts.argsort()
        summed = np.empty((terms.notes, self._vectors.shape[1]), np.float32)
        for first in range(0, terms.notes, _NOTES_AT_ONCE):
            block = order[first : first + _NOTES_AT_ONCE]
            steps = np.arange(counts[block[-1]])
            inside = steps < counts[block, None]
            entries = (starts[block, None] + steps) * inside
            vectors = self._vectors.take(terms.term[entries], axis=0).astype(np.float32)
            summed[block] = ((weights[entries] * inside)[:, None] @ vectors)[:, 0]
        return summed


def _lines(arrays: Arrays, name: str) -> list[str]:
    return arrays[name].tobytes().decode().split("\n")


@cache
def load_note_model(kind: str) -> NoteModel:
    return NoteModel(load_model(f"{kind}_notes"))
