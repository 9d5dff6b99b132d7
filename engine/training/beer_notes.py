"""The model behind `/beer`: a style from a description."""

from pathlib import Path

import pandas as pd

from engine.classify.note_reader import note_reader
from engine.drinks.drink import Kind
from engine.training.data.notes import beer_notes
from engine.training.note_fitting import train_and_save
from engine.training.note_scoring import Marks, results, scored
from engine.training.note_settings import Settings
from engine.training.note_textbook import textbook_notes
from engine.training.results import Progress, Result

SETTINGS = Settings(
    kind=Kind.BEER,
    words=26_000,
    pairs=18_000,
    members=2,
    width=48,
    hidden=160,
    epochs=7,
    hidden_dropout=0.35,
    lift=0.6,
    caution=4,
    term_dropout=0.4,
    fragments=0.2,
)

_TEXTBOOK_SHARE = 0.06
_MARKS: Marks = {"top 1": (0.442, None), "top 3": (0.702, 0.73), "balanced": (0.334, 0.39)}


def train(data: Path, out: Path, progress: Progress) -> None:
    progress("beer notes: loading")
    notes = beer_notes(data).query("split == 'train'")
    source = "BeerAdvocate members' reviews, training split; textbook_beers.tsv"
    train_and_save(notes, SETTINGS, enriched, source, out, progress)


def evaluate(data: Path, progress: Progress) -> list[Result]:
    progress("beer notes: scoring")
    notes = beer_notes(data).query("split == 'test'")
    return results("beer notes", *scored(note_reader(Kind.BEER), notes), _MARKS)


def enriched(reviews: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([reviews, textbook_notes("textbook_beers", reviews, _TEXTBOOK_SHARE)], ignore_index=True)
