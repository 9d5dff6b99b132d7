"""How note models are measured: through the same reader that answers people."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from msgspec.structs import replace

from engine.classify.note_reader import NoteReader
from engine.classify.words import Floats, Ints
from engine.training.metrics import balanced_accuracy, calibration_result, top_k
from engine.training.results import Result

OPENING_WORDS = 12
_NOTES_AT_ONCE = 2000

Marks = dict[str, tuple[float | None, float | None]]
"""The baseline and the target, by the name of a measure."""


def opening(text: str) -> str:
    return " ".join(text.split()[:OPENING_WORDS])


def odds_for(reader: NoteReader, texts: Iterable[str]) -> Floats:
    """A row for each text and a column for each of the reader's labels. A declined text has only zeros."""
    notes = reader.read_all(texts)
    starts = range(0, len(notes), _NOTES_AT_ONCE)
    odds = np.vstack([reader.odds(notes[start : start + _NOTES_AT_ONCE]) for start in starts])
    odds[[not note.describes_a_drink for note in notes]] = 0
    return odds


def scored(reader: NoteReader, notes: pd.DataFrame) -> tuple[Floats, Ints]:
    """Odds and truth. Three leading columns take the declined notes, so that those count as wrong."""
    columns = {label: column for column, label in enumerate(reader.labels.names)}
    notes = notes[notes["label"].isin(columns)]
    odds = np.pad(odds_for(reader, notes["text"]), ((0, 0), (3, 0)))
    return odds, notes["label"].map(columns).to_numpy() + 3


def results(task: str, odds: Floats, truth: Ints, marks: Marks, *, calibrated: bool = True) -> list[Result]:
    values = {
        "top 1": top_k(odds, truth),
        "top 3": top_k(odds, truth, 3),
        "balanced": balanced_accuracy(odds, truth),
    }
    answered = odds.any(axis=1)
    note = f"{len(truth):,} notes, {1 - answered.mean():.1%} declined"
    found = [
        Result(task, name, value, *marks.get(name, (None, None)), note=note if name == "top 1" else "")
        for name, value in values.items()
    ]
    calibration = calibration_result(task, odds[answered], truth[answered])
    return [*found, calibration if calibrated else replace(calibration, target=None)]
