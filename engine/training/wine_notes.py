"""The model behind `/wine`: a grape from a description."""

from pathlib import Path

import pandas as pd

from engine.classify.note_reader import note_reader
from engine.drinks.drink import Kind
from engine.training.data.notes import outside_wine_notes, wine_notes
from engine.training.note_fitting import train_and_save
from engine.training.note_scoring import Marks, opening, results, scored
from engine.training.note_settings import Settings
from engine.training.note_textbook import textbook_notes
from engine.training.results import Progress, Result
from engine.training.wine_retelling import in_everyday_words, with_origin

SETTINGS = Settings(
    kind=Kind.WINE, words=18_000, pairs=12_000, members=2, width=64, hidden=112, epochs=10, linear_share=0.2
)

# How many notes of each sort are added, as a share of the reviews.
_WITH_ORIGIN, _TEXTBOOK, _EVERYDAY = 0.15, 0.08, 0.6

_WHOLE: Marks = {"top 1": (0.558, 0.58), "top 3": (0.792, 0.81), "balanced": (0.380, 0.43)}
_OPENING: Marks = {"top 1": (0.365, None), "top 3": (0.605, 0.64), "balanced": (0.227, None)}
_OUTSIDE: dict[str, tuple[str, Marks]] = {
    "vivino_amateur": (
        "Vivino members' notes",
        {"top 1": (0.281, None), "top 3": (0.428, 0.55), "balanced": (0.298, None)},
    ),
    "winecom_winery_blurb": (
        "winery blurbs",
        {"top 1": (0.458, None), "top 3": (0.695, 0.73), "balanced": (0.225, None)},
    ),
}


def train(data: Path, out: Path, progress: Progress) -> None:
    progress("wine notes: loading")
    notes = wine_notes(data).query("split == 'train'")
    source = "Wine Enthusiast reviews (non-commercial), training split; textbook_wines.tsv"
    train_and_save(notes, SETTINGS, enriched, source, out, progress)


def evaluate(data: Path, progress: Progress) -> list[Result]:
    progress("wine notes: scoring")
    reader, notes = note_reader(Kind.WINE), wine_notes(data).query("split == 'test'")
    openings = notes.assign(text=notes["text"].map(opening))
    found = results("wine notes", *scored(reader, notes), _WHOLE)
    found += results("first 12 words", *scored(reader, openings), _OPENING)
    for source, outside in outside_wine_notes(data).groupby("source"):
        task, marks = _OUTSIDE[source]
        found += results(task, *scored(reader, outside), marks, calibrated=False)
    return found


def enriched(reviews: pd.DataFrame) -> pd.DataFrame:
    """Add what people type and critics do not: a wine's origin, a course's terms, and everyday words."""
    added = [
        with_origin(reviews, _WITH_ORIGIN),
        textbook_notes("textbook_wines", reviews, _TEXTBOOK),
        in_everyday_words(reviews, _EVERYDAY),
    ]
    return pd.concat([reviews, *added], ignore_index=True)
