"""Trains and measures the model of wine quality from lab figures.

A forest and two kernel models grade best, but they keep the training rows in all but name and take no
missing figures. So they grade many made-up wines, and a small network learns to answer as they do.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from msgspec import to_builtins
from scipy.special import ndtr
from sklearn.ensemble import ExtraTreesRegressor, VotingRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import KFold

from engine.classify.fields import Matrix
from engine.classify.quality import (
    COLOURS,
    MODEL,
    QualityModel,
    lab_features,
    likely_range,
    quality_inputs,
    standard_features,
)
from engine.files import Arrays, save_model
from engine.training.data.wine_lab import FIGURES, lab_wines
from engine.training.flavour_scores import half_missing
from engine.training.metrics import calibration_result, top_k
from engine.training.network import Schedule, fit_network, leave_out
from engine.training.results import SEED, Progress, Result

SCHEDULE = Schedule(hidden=(96, 48), members=2, passes=240, weight_decay=0.02)
TEMPERATURE = 0.88
GRADES = np.arange(3, 10)

_COPIES = 14  # made-up wines for each real one
_PANEL_SCATTER = 0.58  # grades
_FOLDS_AT_ONCE = 3  # Trees, kernels and matrix products all let other threads run.
_GOALS = {"red": (0.504, 0.60), "white": (0.443, 0.565)}  # baseline and target


def train(data: Path, out: Path, progress: Progress) -> None:
    progress("wine quality: fitting")
    tables = _distinct_wines(data)
    about = {
        "data": f"{sum(map(len, tables))} distinct Vinho Verde wines, Cortez et al. 2009 (CC BY 4.0)",
        "settings": to_builtins(SCHEDULE),
    }
    save_model(MODEL, fit(tables), about, out)


def evaluate(data: Path, progress: Progress) -> list[Result]:
    tables = _distinct_wines(data)
    odds = held_out_odds(tables, progress)
    both = np.vstack([whole for whole, _ in odds])
    results = [calibration_result(task_name("both colours"), both, _grade_columns(pd.concat(tables)))]
    for colour, table, (whole, half) in zip(COLOURS, tables, odds, strict=True):
        truth = _grade_columns(table)
        low, high = np.array([likely_range(odds) for odds in whole]).T
        task, rough_task = task_name(colour), f"{task_name(colour)}, half the figures"
        results += [
            Result(task, "accuracy", top_k(whole, truth), *_GOALS[colour]),
            Result(task, "grade within the range", float(np.mean((low <= truth) & (truth <= high)))),
            calibration_result(task, whole, truth),
            Result(rough_task, "accuracy", top_k(half, truth)),
            calibration_result(rough_task, half, truth),
        ]
    return results


def task_name(colour: str) -> str:
    return f"Wine quality, {colour}"


def held_out_odds(tables: list[pd.DataFrame], progress: Progress) -> list[Matrix]:
    """For each colour, every wine's odds from all its figures and from half, by five-fold refitting."""
    odds = [np.zeros((2, len(table), len(GRADES)), dtype=np.float32) for table in tables]
    folds = list(zip(*map(KFold(5, shuffle=True, random_state=SEED).split, tables), strict=True))

    def refit(number: int) -> None:
        progress(f"wine quality: fold {number} of {len(folds)}")
        fold = folds[number - 1]
        model = QualityModel(fit([table.iloc[rows] for table, (rows, _) in zip(tables, fold, strict=True)]))
        for colour, table, (_, test), held_out in zip(COLOURS, tables, fold, odds, strict=True):
            values = table.iloc[test][FIGURES].to_numpy(np.float32)
            held_out[0, test] = model.odds_of(colour, values)
            held_out[1, test] = model.odds_of(colour, half_missing(values, len(FIGURES), number))

    with ThreadPoolExecutor(_FOLDS_AT_ONCE) as pool:
        list(pool.map(refit, range(1, len(folds) + 1)))
    return odds


def fit(tables: list[pd.DataFrame]) -> Arrays:
    """One network for both colours, since the reds are few and learn from the whites."""
    real = [table[FIGURES].to_numpy() for table in tables]
    scales = _scales(real)

    def features(wines: list[Matrix]) -> Matrix:
        return np.vstack([standard_features(values, colour, scales) for colour, values in enumerate(wines)])

    rng = np.random.default_rng(SEED)
    made_up = [_wines_like(values, rng) for values in real]
    grades = _grade_columns(pd.concat(tables))
    wanted = _teachers_odds(features(real), grades, features(made_up))
    values, reds = np.vstack(made_up), len(made_up[0])

    def draw(rng: np.random.Generator, count: int) -> tuple[Matrix, Matrix]:
        rows = np.sort(rng.integers(len(values), size=count))  # Reds first, as `features` takes them.
        by_colour = np.split(leave_out(values[rows], rng, share=0.35), [np.searchsorted(rows, reds)])
        order = rng.permutation(count)
        return quality_inputs(features(by_colour)[order]), wanted[rows[order]]

    temperature = np.array(TEMPERATURE, dtype=np.float32)
    return {
        **scales,
        **fit_network(draw, len(grades), SCHEDULE),
        "grades": GRADES,
        "temperature": temperature,
    }


def _distinct_wines(data: Path) -> list[pd.DataFrame]:
    return [lab_wines(data, colour).drop_duplicates() for colour in COLOURS]


def _grade_columns(wines: pd.DataFrame) -> np.ndarray:
    return wines["quality"].to_numpy() - GRADES[0]


def _scales(wines: list[Matrix]) -> Arrays:
    medians = np.array([np.median(values, axis=0) for values in wines])
    features = [lab_features(values, median) for values, median in zip(wines, medians, strict=True)]
    return {
        "medians": medians,
        "lowest": np.array([values.min(axis=0) for values in wines]),
        "highest": np.array([values.max(axis=0) for values in wines]),
        "means": np.array([columns.mean(axis=0) for columns in features]),
        "deviations": np.array([columns.std(axis=0) for columns in features]),
    }


def _wines_like(values: Matrix, rng: np.random.Generator) -> Matrix:
    """Copies of each wine, moved in the directions in which real wines vary, so density still fits sugar."""
    offset = 0.1 * np.median(values, axis=0)
    logs = np.log(values + offset)
    copies = np.repeat(logs, _COPIES, axis=0)
    moves = rng.multivariate_normal(np.zeros(logs.shape[1]), np.cov(logs.T), len(copies))
    return np.exp(copies + 0.65 * rng.random((len(copies), 1)) * moves) - offset


def _teachers_odds(features: Matrix, grades: Matrix, asked: Matrix) -> Matrix:
    """The forest takes each grade as a class. The kernels take grades as points on a line."""
    forest = ExtraTreesRegressor(150, max_features=5, min_samples_leaf=2, random_state=SEED)
    by_forest = forest.fit(features, np.eye(len(GRADES))[grades]).predict(asked)
    kernels = VotingRegressor(
        [
            ("sharp", KernelRidge(alpha=0.7, kernel="laplacian", gamma=0.06)),
            ("smooth", KernelRidge(alpha=1, kernel="rbf", gamma=0.06)),
        ]
    ).fit(features, (grades - grades.mean()).astype(np.float32))
    points = np.concatenate([kernels.predict(part) for part in np.array_split(asked, 200)]) + grades.mean()
    edges = np.array([-np.inf, *np.arange(0.5, len(GRADES) - 1), np.inf])
    by_kernels = np.diff(ndtr((edges - points[:, None]) / _PANEL_SCATTER))
    return ((by_forest + by_kernels) / 2).astype(np.float32)
