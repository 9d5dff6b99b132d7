"""The whisky write-up: flavour clusters, and a whisky's country by four kinds of classifier."""

from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.cluster import KMeans
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, PredefinedSplit, StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from engine.training import whisky_scores
from engine.training.data.whisky_profiles import (
    FLAVOURS,
    distiller_bottles,
    meta_critic_whiskies,
    wishart_distilleries,
)
from engine.training.results import SEED, Progress
from engine.training.studies import plots
from engine.training.studies.report import Report, figure_of
from engine.training.studies.scoring import averaged_scores, confusions

TITLE = "Whisky origin from flavour"

_CLUSTERS = 6
_PUBLISHED = {"precision": 0.40, "recall": 0.44}


def classifiers(full: bool) -> dict[str, Any]:
    """Each classifier, with a grid search around it when `full`."""
    even = {"class_weight": "balanced", "random_state": SEED}
    costs = {"C": [0.1, 1, 10]}
    candidates = {
        "naive Bayes": (GaussianNB(var_smoothing=0.01), {"var_smoothing": [1e-9, 1e-4, 0.01, 0.1]}),
        "neighbours": (KNeighborsClassifier(), {"n_neighbors": [1, 3, 5, 9, 15]}),
        "decision tree": (DecisionTreeClassifier(max_depth=6, **even), {"max_depth": [3, 6, 9, None]}),
        "random forest": (
            RandomForestClassifier(50, min_samples_leaf=5, **even),
            {"min_samples_leaf": [1, 5, 15]},
        ),
        "linear SVM": (SVC(kernel="linear", **even), costs),
        "RBF SVM": (SVC(**even), costs),
        "polynomial SVM": (SVC(kernel="poly", coef0=1, **even), {**costs, "degree": [2, 3, 4]}),
    }
    inner = StratifiedKFold(3, shuffle=True, random_state=SEED)
    return {
        name: GridSearchCV(model, grid, scoring="balanced_accuracy", cv=inner) if full else model
        for name, (model, grid) in candidates.items()
    }


def run(data: Path, report: Report, progress: Progress, full: bool) -> None:
    wishart, whiskies, bottles = (
        wishart_distilleries(data),
        meta_critic_whiskies(data),
        distiller_bottles(data),
    )
    _cluster(wishart, report)

    leaky = whiskies.drop(columns="label")
    # The R clusters are given only to American whiskey, and Class and Type name bourbon and rye outright.
    honest = leaky.drop(columns=["Class", "Type"]).replace({"Cluster": r"R\d"}, "none", regex=True)
    shuffled, by_distillery = (
        StratifiedKFold(5, shuffle=True, random_state=SEED),
        PredefinedSplit(bottles["fold"]),
    )
    tasks = {
        "Write-up's table, all columns": (leaky, whiskies["label"], shuffled),
        "Write-up's table, no leaks": (honest, whiskies["label"], shuffled),
        "Distiller, flavours and type": (bottles[[*FLAVOURS, "type"]], bottles["label"], by_distillery),
        "Distiller, flavours only": (bottles[FLAVOURS], bottles["label"], by_distillery),
    }
    guesses, scores = {}, {}
    for task, (columns, labels, folds) in tasks.items():
        for name, classifier in classifiers(full).items():
            progress(f"{task}: {name}")
            guesses[task, name] = cross_val_predict(_encoded(classifier), columns, labels, cv=folds)
            scores[task, name] = averaged_scores(labels, guesses[task, name])["macro"]
    macro = pd.DataFrame(scores)
    recalls = pd.DataFrame({task: macro[task].loc["recall"] for task in tasks})
    best = recalls.idxmax()

    *others, flavours_only = tasks
    for task in others:
        for measure, published in _PUBLISHED.items():
            figure = macro.at[measure, (task, best[task])]
            report.compare(f"{task}: {measure}", figure, published if task != others[-1] else None)
    shipped = figure_of(whisky_scores.evaluate(data, progress), whisky_scores.TASK, "balanced")
    for name, recall in recalls[flavours_only].items():
        report.compare(f"{flavours_only}: recall, {name}", recall, shipped=shipped)

    report.section(
        "Country of origin",
        "Macro recall, which is balanced accuracy, over five countries and Other, by five-fold "
        "cross-validation. Distiller's folds keep each distillery on one side. Where the summary names no "
        "classifier, it gives the best of that column, which flatters the reproduction a little.",
    )
    report.table(recalls)
    report.plot(plots.bars("Whisky origin with and without leaks", recalls, "balanced accuracy"))
    counts = confusions(bottles["label"], guesses[flavours_only, best[flavours_only]])
    report.section(
        "Confusions", f"By {best[flavours_only]} on flavours alone, as shares of each true country."
    )
    report.plot(plots.heatmap("Countries taken for one another", counts.div(counts.sum(axis=1), axis=0)))


def _encoded(classifier: Any) -> Any:
    """Unscaled columns are what make a polynomial kernel take hours."""
    words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    numbers = (StandardScaler(), make_column_selector(dtype_include="number"))
    return make_pipeline(make_column_transformer(numbers, remainder=words), classifier)


def _cluster(flavours: pd.DataFrame, report: Report) -> None:
    pca = PCA(2).fit(flavours)
    loadings = pd.DataFrame(pca.components_, pca.explained_variance_ratio_, flavours.columns)
    axes = [
        f"from {weights.idxmin()} to {weights.idxmax()} ({share:.0%} of variance)"
        for share, weights in loadings.iterrows()
    ]
    points = pd.DataFrame(pca.transform(flavours), flavours.index, axes)
    clusters = KMeans(_CLUSTERS, n_init=10, random_state=SEED).fit_predict(flavours)
    lead = flavours.groupby(clusters).transform("mean") - flavours.mean()
    leading = lead.apply(lambda row: ", ".join(row.nlargest(2).index), axis=1)
    names = pd.Series(clusters + 1, flavours.index).astype(str) + ": " + leading
    outermost = pd.Index([*points.idxmin(), *points.idxmax()])

    report.section(
        "Flavour clusters", f"PCA and k-means on Wishart's scores for {len(flavours)} distilleries."
    )
    report.plot(plots.scatter("Scottish distilleries by flavour", points, names, outermost))
    report.plot(plots.radars("Cluster profiles", flavours.groupby(names).mean()))
