"""From a table of notes to a calibrated note model."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax

from engine.classify.note_model import DETAIL_MARK, NoteModel, lengths_of
from engine.classify.words import Floats, words_of
from engine.files import Arrays
from engine.training.data.notes import part_of
from engine.training.note_network import Settings, fit_network
from engine.training.note_vocabulary import choose_vocabulary, parts_of_terms
from engine.training.results import Progress

Enrich = Callable[[pd.DataFrame], pd.DataFrame]
"""Given the notes to learn from, returns them with any others that should be learned too."""

OPENING_WORDS = 12
_VALIDATION_PARTS = 7


def opening(text: str) -> str:
    return " ".join(text.split()[:OPENING_WORDS])


def validation_part(notes: pd.DataFrame) -> pd.Series:
    """Divides the training data, for choosing settings and for calibrating odds."""
    return part_of(notes["group"], _VALIDATION_PARTS, salt="v")


def fit_calibrated(
    notes: pd.DataFrame, settings: Settings, progress: Progress, enrich: Enrich = pd.DataFrame
) -> Arrays:
    """Fit without a validation part to see how sure the model may be, then fit on everything."""
    parts = validation_part(notes)
    trials = []
    for part in range(settings.trials):
        arrays = fit(enrich(notes[parts != part]), settings, lambda step: progress(f"trial fit, {step}"))
        trials.append((NoteModel(arrays), notes[parts == part]))
    return fit(enrich(notes), settings, progress) | {"sharpness": best_sharpness(trials)}


def fit(notes: pd.DataFrame, settings: Settings, progress: Progress) -> Arrays:
    """The arrays of a `NoteModel` that is not yet calibrated."""
    progress("reading the notes")
    words = [words_of(text) for text in notes["text"]]
    vocabulary = choose_vocabulary(words, notes["group"], settings.words, settings.pairs)
    classes, names = pd.factorize(notes["label"] + DETAIL_MARK + notes["detail"], sort=True)
    label_of_class, _ = pd.factorize(names.str.partition(DETAIL_MARK).get_level_values(0), sort=True)
    network = fit_network(
        vocabulary.terms(words),
        parts_of_terms(vocabulary),
        classes,
        label_of_class,
        settings,
        lambda epoch: progress(f"pass {epoch} of {settings.epochs}"),
    )
    return network | {
        "words": _packed(vocabulary.words),
        "pairs": vocabulary.pairs,
        "rarity": vocabulary.rarity,
        "classes": _packed(names),
        "lift": -settings.lift * np.log(np.bincount(label_of_class[classes]) / len(notes), dtype=np.float32),
        "sharpness": np.array([1, 0], np.float32),
    }


def best_sharpness(trials: Sequence[tuple[NoteModel, pd.DataFrame]]) -> Floats:
    """The temperature by length that best fits notes which each model has not seen, whole and cut short."""
    scored = []
    for model, notes in trials:
        notes = notes[notes["label"].isin(model.labels)]
        words = [words_of(text) for text in (*notes["text"], *notes["text"].map(opening))]
        truth = np.tile(np.searchsorted(model.labels, notes["label"]), 2)
        scored.append(
            (
                np.log(model.odds(words) + 1e-30, dtype=float),
                lengths_of(model.vocabulary.terms(words)).astype(float),
                truth,
            )
        )

    def loss(sharpness: Floats) -> float:
        factor, power = sharpness
        return -sum(
            log_softmax(logits * (factor * lengths**power)[:, None], axis=1)[
                np.arange(len(truth)), truth
            ].sum()
            for logits, lengths, truth in scored
        )

    return minimize(loss, [1, 0], method="L-BFGS-B", bounds=[(0.1, 10), (-1, 1)]).x.astype(np.float32)


def _packed(lines: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)
