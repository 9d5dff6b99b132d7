"""Trains and measures the model of beer style from flavour scores."""

from pathlib import Path

import numpy as np
import pandas as pd
from msgspec import to_builtins

from engine.classify.beer_scores import MODEL, BeerModel, beer_inputs
from engine.classify.fields import TOP_SCORE, Matrix
from engine.drinks.beers import beer_style
from engine.files import Arrays, save_model
from engine.training.data.beer_profiles import FLAVOURS, all_beers, benchmark_beers, benchmark_folds, without
from engine.training.flavour_scores import half_missing, in_other_hands, label_arrays
from engine.training.metrics import balanced_accuracy, calibration_result, top_k
from engine.training.network import Schedule, fit_network, leave_out
from engine.training.results import Progress, Result

SCHEDULE = Schedule(hidden=(128, 128), members=2, passes=350, weight_decay=0.5)
EVENNESS = 0.85
TEMPERATURES = (0.6, 0.95)  # with no scores given, and with all

TASK = "Beer from flavours and ABV"

_COUNT_NOISE = 0.3  # on the square root of a word count
_LEAST_TOP = 25  # Salt is so seldom mentioned that a word or two would otherwise score 10.
_ANY_IBU = (5.0, 70.0)


def train(data: Path, out: Path, progress: Progress) -> None:
    progress("beer scores: fitting")
    beers = all_beers(data)
    about = {
        "data": f"{len(beers)} BeerAdvocate flavour profiles, collected by Stephen Polozoff (CC BY 4.0)",
        "settings": to_builtins(SCHEDULE),
    }
    save_model(MODEL, fit(beers), about, out)


def evaluate(data: Path, progress: Progress) -> list[Result]:
    beers, folds = all_beers(data), benchmark_folds(benchmark_beers(data))
    parts = []
    for number, (_, test) in enumerate(folds, start=1):
        progress(f"beer scores: fold {number} of {len(folds)}")
        parts.append(held_out_odds(fit(without(beers, test)), test, number))
    truth, whole, half, with_ibu, stated = (np.concatenate(column) for column in zip(*parts, strict=True))

    results = [
        Result(TASK, "balanced", balanced_accuracy(whole, truth), baseline=0.415, target=0.58),
        Result(TASK, "top 1", top_k(whole, truth)),
        Result(TASK, "top 3", top_k(whole, truth, 3)),
        calibration_result(TASK, whole, truth),
        Result(
            task := "Beer from half the scores, rounded, and ABV", "balanced", balanced_accuracy(half, truth)
        ),
        Result(task, "top 1", top_k(half, truth)),
        Result(task, "top 3", top_k(half, truth, 3)),
        calibration_result(task, half, truth),
    ]
    if stated.any():
        before, after = (top_k(odds[stated], truth[stated]) for odds in (whole, with_ibu))
        note = f"{stated.sum()} beers whose brewer states it; the baseline is the same beers without"
        results.append(Result("Beer from flavours, ABV and IBU", "top 1", after, baseline=before, note=note))
    return results


def fit(beers: pd.DataFrame) -> Arrays:
    counts = beers[FLAVOURS].to_numpy(np.float32)
    tops = np.maximum(np.percentile(_levels(counts), 99, axis=0), _LEAST_TOP).astype(np.float32)
    styles, style_of = np.unique(beers["style"].to_numpy(str), return_inverse=True)
    wanted = np.eye(len(styles), dtype=np.float32)
    abv = _abv(beers)
    # Rare labels are drawn more than their share, to be learned well. `style_labels` takes that back.
    sizes = beers.groupby("label").size()
    chances = beers["label"].map(sizes**-0.5).to_numpy()

    def draw(rng: np.random.Generator, count: int) -> tuple[Matrix, Matrix]:
        rows = rng.choice(len(beers), count, p=chances / chances.sum())
        roots = np.sqrt(counts[rows]) + _COUNT_NOISE * rng.standard_normal((count, len(FLAVOURS)))
        flavours = in_other_hands(on_scale(np.maximum(roots, 0) ** 2, tops), rng, share=0.4, blur=0.75)
        strength = abv[rows] * np.exp(0.02 * rng.standard_normal(count))
        values = leave_out(np.column_stack([flavours, strength]), rng, share=0.5)
        return beer_inputs(values[:, :-1], values[:, -1]), wanted[style_of[rows]]

    arrays = label_arrays(on_scale(counts, tops), beers["label"])
    label_of = beers.groupby("style")["label"].first()[styles].to_numpy(str)
    return {
        **arrays,
        **fit_network(draw, len(beers), SCHEDULE),
        "tops": tops,
        "style_labels": (label_of[:, None] == arrays["labels"]) * np.sqrt(sizes.to_numpy(np.float32)),
        "ibu_ranges": np.array([_ibu_range(style) for style in styles], dtype=np.float32),
        "evenness": np.array(EVENNESS, dtype=np.float32),
        "temperatures": np.array(TEMPERATURES, dtype=np.float32),
    }


def on_scale(counts: Matrix, tops: Matrix) -> Matrix:
    """Word counts as scores, where 10 is what only one beer in a hundred reaches."""
    return np.minimum(TOP_SCORE * _levels(counts) / tops, TOP_SCORE)


def held_out_odds(arrays: Arrays, beers: pd.DataFrame, seed: int) -> tuple[Matrix, ...]:
    """The true labels; the odds from all scores, from half, and with IBU; and which beers state an IBU."""
    model = BeerModel(arrays)
    flavours = on_scale(beers[FLAVOURS].to_numpy(np.float32), arrays["tops"])
    # The brewer's own figure for this beer. The table's IBU columns are the style's, and give it away.
    found = beers["description"].str.extract(r"\b(\d{1,3}) ?IBU")[0]
    abv, ibu, no_ibu = _abv(beers), found.to_numpy(np.float32), np.full(len(beers), np.nan)
    rough = half_missing(flavours.round(), len(FLAVOURS), seed)
    asked = [(flavours, abv, no_ibu), (rough, abv, no_ibu), (flavours, abv, ibu)]
    odds = [model.odds_of(np.column_stack(columns)) for columns in asked]
    return beers["label"].map(model.labels.index).to_numpy(), *odds, found.notna().to_numpy()


def _levels(counts: Matrix) -> Matrix:
    """Counts grow with flavour but also with the amount of text, so half of that growth is taken out."""
    return counts * np.sqrt(400 / (counts.sum(axis=1, keepdims=True) + 1))


def _abv(beers: pd.DataFrame) -> Matrix:
    """The tables write 0 where the strength is unknown."""
    return beers["abv"].where(beers["abv"] > 0).to_numpy(np.float32)


def _ibu_range(style: str) -> tuple[float, float]:
    entry = beer_style(style)
    return entry.ibu_range if entry and entry.ibu_range else _ANY_IBU
