"""Trains and measures the model of a whisky's country from flavour scores."""

from pathlib import Path

import numpy as np
import pandas as pd
from msgspec import to_builtins
from sklearn.cluster import KMeans
from sklearn.ensemble import ExtraTreesClassifier

from engine.classify.fields import TOP_SCORE, Matrix
from engine.classify.whisky_scores import MODEL, WhiskyModel, whisky_inputs
from engine.files import Arrays, save_model
from engine.training.data.whisky_profiles import FLAVOURS, distiller_bottles
from engine.training.flavour_scores import half_missing, label_arrays
from engine.training.metrics import balanced_accuracy, calibration_result, top_k
from engine.training.network import Schedule, fit_network, leave_out
from engine.training.results import SEED, Progress, Result

SCHEDULE = Schedule(hidden=(96, 64), members=3, passes=300, weight_decay=0.15)
EVENNESS = 0.8
TEMPERATURES = (0.57, 0.63)  # with no scores given, and with all

TASK = "Whisky from flavours"

_COPIES = 30  # made-up bottles for each real one
_FOREST_WEIGHT = 0.6  # in the odds that the network learns; the rest is the bottle's true country
_FAMILIES = 8
_FEWEST_BOTTLES = 8  # for a distillery's mean to say much


def train(data: Path, out: Path, progress: Progress) -> None:
    progress("whisky scores: fitting")
    bottles = distiller_bottles(data)
    about = {"data": f"{len(bottles)} flavour profiles from Distiller", "settings": to_builtins(SCHEDULE)}
    save_model(MODEL, {**fit(bottles), **_families(bottles), **_distilleries(bottles)}, about, out)


def evaluate(data: Path, progress: Progress) -> list[Result]:
    truth, whole, half, with_abv = held_out_odds(distiller_bottles(data), progress)
    results = [Result(TASK, "balanced", balanced_accuracy(whole, truth), baseline=0.459, target=0.50)]
    results += [Result(TASK, "top 1", top_k(whole, truth)), calibration_result(TASK, whole, truth)]
    for task, odds in (("Whisky from half the scores, rounded", half), (f"{TASK} and ABV", with_abv)):
        results += [
            Result(task, "balanced", balanced_accuracy(odds, truth)),
            Result(task, "top 1", top_k(odds, truth)),
            calibration_result(task, odds, truth),
        ]
    return results


def held_out_odds(bottles: pd.DataFrame, progress: Progress) -> list[Matrix]:
    """The true labels, then the odds from all scores, from half, and with ABV. Folds part distilleries."""
    parts = []
    for fold, test in bottles.groupby("fold"):
        progress(f"whisky scores: fold {fold + 1} of {bottles['fold'].nunique()}")
        model = WhiskyModel(fit(bottles.drop(test.index)))
        with_abv, whole = _values(test), _values(test.assign(abv=np.nan))
        odds = map(model.odds_of, (whole, half_missing(whole.round(), len(FLAVOURS), fold), with_abv))
        parts.append((test["label"].map(model.labels.index).to_numpy(), *odds))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def fit(bottles: pd.DataFrame) -> Arrays:
    """The network learns from bottles with their scores nudged, as judged by a forest and by their label."""
    real = _values(bottles)
    arrays = label_arrays(real[:, :-1], bottles["label"])
    truth = bottles["label"].to_numpy(str)[:, None] == arrays["labels"]

    rng = np.random.default_rng(SEED)
    made_up = np.repeat(real, _COPIES, axis=0)
    nudges = rng.choice([-2, -1, -1, 0, 0, 1, 1, 2], (len(made_up), len(FLAVOURS)))
    made_up[:, :-1] = np.clip(made_up[:, :-1] + nudges, 0, TOP_SCORE)
    made_up[:, 0] = made_up[:, 1]
    has_abv = rng.random(len(made_up)) < 0.3
    made_up[~has_abv, -1] = np.nan

    wanted = (1 - _FOREST_WEIGHT) * np.repeat(truth, _COPIES, axis=0).astype(np.float32)
    for rows, columns in ((has_abv, slice(1, None)), (~has_abv, slice(1, -1))):
        forest = ExtraTreesClassifier(200, min_samples_leaf=2, random_state=SEED)
        forest.fit(real[:, columns], bottles["label"])
        wanted[rows] += _FOREST_WEIGHT * forest.predict_proba(made_up[rows, columns])

    def draw(rng: np.random.Generator, count: int) -> tuple[Matrix, Matrix]:
        rows = rng.integers(len(made_up), size=count)
        return whisky_inputs(leave_out(made_up[rows], rng, share=0.35)), wanted[rows]

    return {
        **arrays,
        **fit_network(draw, len(real), SCHEDULE),
        "evenness": np.array(EVENNESS, dtype=np.float32),
        "temperatures": np.array(TEMPERATURES, dtype=np.float32),
    }


def _values(bottles: pd.DataFrame) -> Matrix:
    return bottles[[*FLAVOURS, "abv"]].to_numpy(np.float32)


def _families(bottles: pd.DataFrame) -> Arrays:
    """Clusters of like shape, however loud, each named after the two flavours in which it stands out."""
    scores = bottles[FLAVOURS]
    shapes = scores.sub(scores.mean(axis=1), axis=0)
    clusters = KMeans(_FAMILIES, n_init=10, random_state=SEED).fit_predict(shapes)
    standing_out = (shapes.groupby(clusters).mean() - shapes.mean()).drop(columns="peaty")
    leading = [row.nlargest(2).index for _, row in standing_out.iterrows()]
    return {
        "families": np.array([" and ".join(pair).replace("body", "full-bodied") for pair in leading]),
        "families_leading": np.array([scores.columns.isin(pair) for pair in leading]),
        "families_profiles": scores.groupby(clusters).mean().to_numpy(np.float32),
    }


def _distilleries(bottles: pd.DataFrame) -> Arrays:
    groups = bottles.groupby("distillery")[FLAVOURS]
    means = groups.mean()[groups.size() >= _FEWEST_BOTTLES]
    return {"distilleries": means.index.to_numpy(str), "distilleries_profiles": means.to_numpy(np.float32)}
