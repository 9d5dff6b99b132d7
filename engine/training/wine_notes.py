"""The model behind `/wine`: a grape from a description."""

from pathlib import Path

import msgspec
import numpy as np
import pandas as pd

from engine.files import read_table, save_model, split_cell
from engine.training.data.notes import wine_notes
from engine.training.note_fitting import fit_calibrated
from engine.training.note_network import Settings
from engine.training.results import SEED, Progress

SETTINGS = Settings(words=14_000, pairs=12_000, members=2, width=80, hidden=128, epochs=10)

_WITH_ORIGIN = 0.2  # the share of reviews that are learned again, cut short and saying where the wine is from
_TEXTBOOK_SHARE = 0.08


def train(data: Path, out: Path, progress: Progress) -> None:
    progress("wine notes: loading")
    notes = wine_notes(data).query("split == 'train'")
    arrays = fit_calibrated(notes, SETTINGS, lambda step: progress(f"wine notes: {step}"), enriched)
    about = {
        "data": "Wine Enthusiast reviews (non-commercial), training split; textbook_wines.tsv",
        "notes": len(notes),
        "settings": msgspec.to_builtins(SETTINGS),
        "seed": SEED,
    }
    save_model("wine_notes", arrays, about, out)


def enriched(reviews: pd.DataFrame) -> pd.DataFrame:
    """Add what people type and critics leave out: where the wine is from, and a wine course's terms."""
    random = np.random.default_rng(SEED)
    return pd.concat([reviews, _with_origin(reviews, random), _textbook(reviews, random)], ignore_index=True)


def _with_origin(reviews: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    def retold(text: str, origin: str) -> str:
        words, places = text.split(), origin.split(",")
        start = random.integers(len(words) + 1)
        return f"{places[random.integers(len(places))]}, {' '.join(words[start : start + 10])}"

    sample = reviews.sample(frac=_WITH_ORIGIN, random_state=random)
    return sample.assign(text=list(map(retold, sample["text"], sample["origin"])))


def _textbook(reviews: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """Notes of a few phrases each. They borrow a real review's region and group."""
    rows = read_table("textbook_wines")
    each = _TEXTBOOK_SHARE * len(reviews) / sum(int(row["weight"]) for row in rows)
    drawn = []
    for row in rows:
        real, phrases = reviews[reviews["label"] == row["label"]], split_cell(row["phrases"])
        if len(real):
            sample = real.sample(round(each * int(row["weight"])), replace=True, random_state=random)
            texts = [", ".join(random.permutation(phrases)[: random.integers(2, 8)]) for _ in sample.index]
            drawn.append(sample.assign(text=texts))
    return pd.concat(drawn)
