"""The model behind `/whisky`: a country from a description."""

from pathlib import Path

import numpy as np
import pandas as pd

from engine.classify.note_model import NoteModel
from engine.classify.note_reader import NoteReader
from engine.drinks.drink import Kind
from engine.text import fold
from engine.training.data.notes import advocate_notes, whisky_notes
from engine.training.note_fitting import Enrich, fit_calibrated, train_and_save
from engine.training.note_scoring import Marks, results, scored
from engine.training.note_settings import Settings
from engine.training.note_textbook import textbook_notes
from engine.training.results import Progress, Result

SETTINGS = Settings(
    kind=Kind.WHISKY,
    words=6000,
    pairs=10_000,
    members=2,
    width=16,
    hidden=32,
    epochs=6,
    batch=64,
    naive_bayes=True,
    linear_share=0.6,
    lift=1.15,
    caution=3,
    trials=4,
)

_MAKERS_SHARING_A_WORD = 3  # "Old" and "Glen" begin many makers' names, so they name none
_TEXTBOOK_SHARE = 0.4
# What one note counts for, against one of Distiller's.
_ADVOCATE_WEIGHT, _TEXTBOOK_WEIGHT = 0.3, 0.2
_MARKS: Marks = {"top 1": (0.706, None), "balanced": (0.523, 0.60)}


def train(data: Path, out: Path, progress: Progress) -> None:
    bottles = whisky_notes(data)
    source = "Distiller's notes; Whisky Advocate's reviews; textbook_whiskies.tsv"
    train_and_save(bottles, SETTINGS, with_advocate(bottles, advocate_notes(data)), source, out, progress)


def evaluate(data: Path, progress: Progress) -> list[Result]:
    """The whole recipe, calibration included, is refitted without each fold's distilleries."""
    bottles = whisky_notes(data)
    enrich = with_advocate(bottles, advocate_notes(data))
    folds = []
    for number, held in bottles.groupby("fold"):
        progress(f"whisky notes: fold {number + 1} of {bottles['fold'].nunique()}")
        arrays = fit_calibrated(bottles.drop(held.index), SETTINGS, enrich, lambda step: None)
        folds.append(scored(NoteReader(Kind.WHISKY, NoteModel(arrays)), held))
    odds, truth = (np.concatenate(parts) for parts in zip(*folds, strict=True))
    return results("whisky notes", odds, truth, _MARKS)


def with_advocate(bottles: pd.DataFrame, advocate: pd.DataFrame) -> Enrich:
    """Adds textbook notes, and Whisky Advocate's reviews except of the makers that are being held out."""
    brands = bottles["name"].map(_plain).str.split()
    sharing = bottles["group"].groupby(brands.str[0]).transform("nunique")
    brands = brands.str[0].where(sharing < _MAKERS_SHARING_A_WORD, brands.str[:2].str.join(" "))
    names = " " + advocate["name"].map(_plain) + " "

    def enrich(notes: pd.DataFrame) -> pd.DataFrame:
        held = ~bottles["group"].isin(notes["group"])
        makers = {f" {maker} " for maker in (*bottles["group"][held].map(_plain), *brands[held])}
        overlaps = names.map(lambda name: any(maker in name for maker in makers))
        textbook = textbook_notes("textbook_whiskies", notes, _TEXTBOOK_SHARE)
        sources = ((notes, 1), (advocate[~overlaps], _ADVOCATE_WEIGHT), (textbook, _TEXTBOOK_WEIGHT))
        return pd.concat([_weighted(*source) for source in sources], ignore_index=True)

    return enrich


def _weighted(notes: pd.DataFrame, mean: float) -> pd.DataFrame:
    """Every country weighs the same, and a maker with many bottles does not speak for all of it."""
    weights = notes.groupby("group")["text"].transform("size") ** -0.5
    weights /= weights.groupby(notes["label"]).transform("sum")
    return notes.assign(weight=mean * weights / weights.mean())


def _plain(name: str) -> str:
    return fold(name).removeprefix("the ")
