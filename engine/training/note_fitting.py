"""From a table of notes to a calibrated note model."""

from collections.abc import Callable, Sequence
from itertools import compress
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
from scipy.optimize import minimize

from engine.classify.network import softmax
from engine.classify.note_model import DETAIL_MARK, NoteModel, lengths_of
from engine.classify.note_reader import NoteReader
from engine.classify.words import Floats, words_of
from engine.drinks.drink import Kind
from engine.files import Arrays, save_model
from engine.training.data.notes import part_of
from engine.training.note_english import leans, other_words
from engine.training.note_linear import as_inputs, logistic, naive_bayes
from engine.training.note_network import fit_network
from engine.training.note_scoring import opening
from engine.training.note_settings import Settings
from engine.training.note_vocabulary import choose_vocabulary, meanings_of_terms, parts_of_terms
from engine.training.results import SEED, Progress

Enrich = Callable[[pd.DataFrame], pd.DataFrame]
"""Given the notes to learn from, returns them with any others that should be learned too."""

_VALIDATION_PARTS = 7


def validation_part(notes: pd.DataFrame) -> pd.Series:
    """Divides the training data, for choosing settings and for calibrating odds."""
    return part_of(notes["group"], _VALIDATION_PARTS, salt="v")


def train_and_save(
    notes: pd.DataFrame, settings: Settings, enrich: Enrich, source: str, out: Path, progress: Progress
) -> None:
    arrays = fit_calibrated(notes, settings, enrich, lambda step: progress(f"{settings.kind} notes: {step}"))
    about = {"data": source, "notes": len(notes), "settings": msgspec.to_builtins(settings), "seed": SEED}
    save_model(f"{settings.kind}_notes", arrays, about, out)


def fit_calibrated(notes: pd.DataFrame, settings: Settings, enrich: Enrich, progress: Progress) -> Arrays:
    """Fit without a validation part to see how sure the model may be, then fit on everything."""
    parts = validation_part(notes)
    trials = []
    for part in range(settings.trials):
        arrays = fit(enrich(notes[parts != part]), settings, lambda step: progress(f"trial fit, {step}"))
        trials.append(_Trial(settings.kind, arrays, notes[parts == part]))
    return fit(enrich(notes), settings, progress) | {"sharpness": _best_sharpness(trials)}


def fit(notes: pd.DataFrame, settings: Settings, progress: Progress) -> Arrays:
    """The arrays of a `NoteModel` that is not yet calibrated."""
    progress("reading the notes")
    words = [words_of(text) for text in notes["text"]]
    vocabulary = choose_vocabulary(words, notes["group"], settings.words, settings.pairs)
    terms = vocabulary.terms(words)
    classes, names = pd.factorize(notes["label"] + DETAIL_MARK + notes["detail"], sort=True)
    label_of_class, _ = pd.factorize(names.str.partition(DETAIL_MARK).get_level_values(0), sort=True)
    labels = label_of_class[classes]

    def on_epoch(epoch: int) -> None:
        progress(f"pass {epoch} of {settings.epochs}")

    network = fit_network(terms, parts_of_terms(vocabulary), classes, label_of_class, settings, on_epoch)
    progress("the linear model")
    fit_linear = naive_bayes if settings.naive_bayes else logistic
    weights, biases = fit_linear(as_inputs(terms, len(vocabulary.rarity)), notes)
    weights = (meanings_of_terms(vocabulary) @ weights).astype(np.float32)
    shares = np.log(np.bincount(labels) / len(labels), dtype=np.float32)
    is_plain = notes.reindex(columns=["has_chatter"])["has_chatter"].isna()
    # The network's log odds count once, and calibration takes care of the overall scale.
    network_share = 1 - settings.linear_share
    return (
        network
        | _in_bytes(network["vectors"], weights * (settings.linear_share / network_share))
        | {
            "label_bias": (settings.linear_share * biases - settings.lift * shares) / network_share,
            "caution": settings.caution * shares / network_share,
            "sharpness": np.array([network_share, 0], np.float32),
            "words": _packed(vocabulary.words),
            "pairs": vocabulary.pairs,
            "rarity": vocabulary.rarity,
            "leans": leans(vocabulary.words, list(compress(words, is_plain))),
            "other_words": _packed(other_words(vocabulary.words)),
            "classes": _packed(names),
        }
    )


def _in_bytes(vectors: Floats, weights: Floats) -> Arrays:
    """A row for each term: the network's vector and then the linear weights, brought to a like size."""
    linear_scale = weights.std() / vectors.std()
    rows = np.hstack([vectors, weights / linear_scale])
    scales = np.abs(rows).max(axis=1) / 127 + 1e-12
    return {
        "vectors": np.rint(rows / scales[:, None]).astype(np.int8),
        "scales": scales,
        "linear_scale": linear_scale,
    }


def _packed(lines: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


class _Trial:
    """A model's answers for notes that it has not seen, both whole and cut short."""

    def __init__(self, kind: Kind, arrays: Arrays, notes: pd.DataFrame) -> None:
        self._reader = reader = NoteReader(kind, NoteModel(arrays))
        notes = notes[notes["label"].isin(reader.model.labels)]
        self._notes = reader.read_all([*notes["text"], *notes["text"].map(opening)])
        self._truth = np.tile(np.searchsorted(reader.model.labels, notes["label"]), 2)
        words = [note.words for note in self._notes]
        with np.errstate(divide="ignore"):
            self._logits = np.log(reader.widened(reader.model.odds(words))) / arrays["sharpness"][0]
        self._lengths = lengths_of(reader.model.vocabulary.terms(words))

    def loss(self, factor: float, power: float) -> float:
        """How far the odds of each top answer are from whether it is right."""
        tasted = softmax(self._logits * (factor * self._lengths**power)[:, None]) + 1e-12
        odds = self._reader.swayed(tasted.astype(np.float32), self._notes)
        return float(((odds.max(axis=1) - (odds.argmax(axis=1) == self._truth)) ** 2).sum(dtype=float))


def _best_sharpness(trials: Sequence[_Trial]) -> Floats:
    best = minimize(
        lambda sharpness: sum(trial.loss(*sharpness) for trial in trials),
        [0.6, 0.1],
        method="Nelder-Mead",
        bounds=[(0.02, 5), (-1, 1)],
        options={"xatol": 0.005, "fatol": 0.1},
    )
    return best.x.astype(np.float32)
