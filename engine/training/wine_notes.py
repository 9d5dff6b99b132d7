"""The model behind `/wine`: a grape from a description."""

from pathlib import Path

import numpy as np
import pandas as pd

from engine.classify.note_reader import note_reader
from engine.drinks.drink import Kind
from engine.training.data.notes import outside_wine_notes, wine_notes
from engine.training.note_fitting import train_and_save
from engine.training.note_scoring import Marks, opening, results, scored
from engine.training.note_settings import Settings
from engine.training.note_textbook import textbook_notes
from engine.training.results import SEED, Progress, Result

SETTINGS = Settings(
    kind=Kind.WINE, words=18_000, pairs=12_000, members=2, width=64, hidden=112, epochs=12, linear_share=0.2
)

_WITH_ORIGIN = 0.2  # the share of reviews that are learned again, cut short and saying where the wine is from
_TEXTBOOK_SHARE = 0.1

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
    """Add what people type and critics leave out: where the wine is from, and a wine course's terms."""
    textbook = textbook_notes("textbook_wines", reviews, _TEXTBOOK_SHARE)
    return pd.concat([reviews, _with_origin(reviews), textbook], ignore_index=True)


def _with_origin(reviews: pd.DataFrame) -> pd.DataFrame:
    random = np.random.default_rng(SEED)

    def retold(text: str, origin: str) -> str:
        words, places = text.split(), origin.split(",")
        start = random.integers(len(words) + 1)
        return f"{places[random.integers(len(places))]}, {' '.join(words[start : start + 10])}"

    sample = reviews.sample(frac=_WITH_ORIGIN, random_state=random)
    return sample.assign(text=list(map(retold, sample["text"], sample["origin"])))
