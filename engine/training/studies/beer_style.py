"""The beer write-up: six model families on flavour profiles, and what its 0.866 owes to the IBU columns."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from engine.training import beer_scores
from engine.training.data.beer_profiles import FLAVOURS, IBU_RANGE, benchmark_beers, benchmark_folds
from engine.training.results import SEED, Progress
from engine.training.studies import plots
from engine.training.studies.report import Report, figure_of
from engine.training.studies.scoring import averaged_scores, most_confused

TITLE = "Beer style from flavour profiles"

WITHOUT_IBU = ["abv", *FLAVOURS]
WITH_IBU = [*IBU_RANGE, *WITHOUT_IBU]
ROUNDS = 500

_MEASURE = "balanced_accuracy"
_PUBLISHED = {
    "precision": (0.861, 0.869, 0.864),
    "recall": (0.861, 0.861, 0.861),
    "F1": (0.861, 0.861, 0.860),
}


def published_trees() -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(learning_rate=0.04, max_depth=8, max_iter=ROUNDS, random_state=SEED)


def families(full: bool) -> dict[str, tuple[Any, dict[str, list[Any]]]]:
    """Each family's pipeline and grid."""
    components = {"pca__n_components": [4, 6]}
    penalised = {**components, "model__C": [0.01, 1, 100, 10_000] if full else [100]}
    kernels = {"model__kernel": ["rbf", "linear"] if full else ["rbf"]}
    forest = {"max_depth": [4, 8, 16], "n_estimators": [100, 500], "min_samples_split": [2, 8]}
    trees: dict[str, list[Any]] = {"learning_rate": [0.01, 0.04], "max_depth": [4, 8], "max_iter": [250, 500]}
    few_trees = {**trees, "learning_rate": [0.3], "max_iter": [15], "l2_regularization": [1]}
    lasso = LogisticRegression(l1_ratio=1, solver="saga", max_iter=1000 if full else 30, random_state=SEED)
    return {
        "Logistic regression": (_reduced(LogisticRegression(C=np.inf)), components),
        "Logistic regression, L1": (_reduced(lasso), penalised),
        "Logistic regression, L2": (_reduced(LogisticRegression()), penalised),
        "Support vectors": (_reduced(SVC(max_iter=1000)), {**penalised, **kernels}),
        "Random forest": (
            RandomForestClassifier(40, random_state=SEED),
            forest if full else {"max_depth": [8, 16]},
        ),
        "Boosted trees": (published_trees(), trees if full else few_trees),
    }


def run(data: Path, report: Report, progress: Progress, full: bool) -> None:
    beers = benchmark_beers(data)
    shipped = beer_scores.evaluate(data, progress)
    _describe(beers, report)
    _compare_families(beers, report, progress, full)

    progress("boosted trees, with the IBU range")
    leaky, leaky_importance = _held_out(beers, WITH_IBU, full)
    progress("boosted trees, without it")
    honest, honest_importance = _held_out(beers, WITHOUT_IBU, full)
    scores, honest_scores = (averaged_scores(beers["label"], guess) for guess in (leaky, honest))

    report.compare("Balanced accuracy, with the IBU range", scores.at["recall", "macro"], 0.866)
    for measure, published in _PUBLISHED.items():
        for average, figure in zip(scores.columns, published, strict=True):
            report.compare(f"… {measure}, {average}", scores.at[measure, average], figure)
    for what, average, metric in (("Balanced accuracy", "macro", "balanced"), ("Accuracy", "micro", "top 1")):
        ours = figure_of(shipped, beer_scores.TASK, metric)
        report.compare(f"{what}, flavours and ABV only", honest_scores.at["recall", average], shipped=ours)

    report.section(
        "The leak",
        "The IBU columns hold the range of the beer's style, not a measurement of the beer, so they give the "
        "label away. Importance is the balanced accuracy lost when a column is shuffled, on the first fold. "
        "The table scores the boosted trees without those columns.",
    )
    importance = pd.DataFrame({"with the IBU range": leaky_importance, "without": honest_importance})
    importance = importance.sort_values("with the IBU range", ascending=False)
    report.plot(plots.bars("Permutation importance", importance, "balanced accuracy lost"))
    report.table(honest_scores)
    for title, guess in (("with the IBU range", leaky), ("without it", honest)):
        report.section(f"Most confused styles, {title}", "Counted over all five test folds.")
        report.table(most_confused(beers["label"], guess))


def _reduced(model: Any) -> Pipeline:
    return Pipeline([("scaler", StandardScaler()), ("pca", PCA()), ("model", model)])


def _describe(beers: pd.DataFrame, report: Report) -> None:
    styles = beers["label"].value_counts()
    report.section("The data", f"{len(beers):,} beers in {len(styles)} styles. Flavours are word counts.")
    report.plot(plots.heatmap("Correlations", beers[WITH_IBU].corr()))
    profiles = beers.groupby("label")[FLAVOURS].mean().loc[styles.index[:12]]
    report.plot(plots.radars("The commonest styles", profiles))


def _compare_families(beers: pd.DataFrame, report: Report, progress: Progress, full: bool) -> None:
    outer, inner = (
        StratifiedKFold(n, shuffle=True, random_state=SEED) for n in ((10, 3) if full else (3, 2))
    )
    scores: dict[str, dict[str, float]] = {"with the IBU range": {}, "without": {}}
    for name, (pipeline, grid) in families(full).items():
        progress(f"nested cross-validation: {name}")
        search = GridSearchCV(pipeline, grid, scoring=_MEASURE, cv=inner)
        for found, columns in zip(scores.values(), (WITH_IBU, WITHOUT_IBU), strict=True):
            found[name] = cross_val_score(
                search, beers[columns], beers["label"], scoring=_MEASURE, cv=outer
            ).mean()
    report.section(
        "Model families",
        f"Balanced accuracy by nested cross-validation, on {outer.n_splits} folds of {inner.n_splits}.",
    )
    report.table(pd.DataFrame(scores))
    report.plot(plots.bars("Model families", pd.DataFrame(scores), "balanced accuracy"))


def _held_out(beers: pd.DataFrame, columns: list[str], full: bool) -> tuple[pd.Series, pd.Series]:
    """Every beer's label by boosted trees that have not seen it, and each column's importance."""
    folds = benchmark_folds(beers)
    fits = [(published_trees().fit(train[columns], train["label"]), test) for train, test in folds]
    guesses = pd.concat(pd.Series(trees.predict(test[columns]), test.index) for trees, test in fits)
    trees, test = fits[0]
    shuffled = permutation_importance(
        trees, test[columns], test["label"], scoring=_MEASURE, n_repeats=10 if full else 2, random_state=SEED
    )
    return guesses.sort_index(), pd.Series(shuffled.importances_mean, columns)
