"""The wine quality slides: tuned decision trees, and what their accuracy owes to repeated rows."""

from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectFromModel
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from engine.classify.quality import COLOURS
from engine.training import wine_quality
from engine.training.data.wine_lab import FIGURES, lab_wines
from engine.training.results import SEED, Progress
from engine.training.studies import plots
from engine.training.studies.report import Report, figure_of

TITLE = "Wine quality from lab figures"

Wines = dict[str, pd.DataFrame]  # by colour

_SLIDES_SEED = 3
_RAREST_GRADES = (3, 9)
_PUBLISHED_CASES = {
    "Case 0, baseline": {"red": 0.6415, "white": 0.5848, "both": 0.5993},
    "Case 1, feature selection": {"red": 0.5807, "white": 0.5800, "both": 0.5843},
    "Case 2, depth search": {"red": 0.5430, "white": 0.5684, "both": 0.6003},
    "Case 3, class weights": {"red": 0.5954, "white": 0.5670, "both": 0.5848},
    "Case X, all three": {"red": 0.5828, "white": 0.5807, "both": 0.5580},
}
_PUBLISHED_ACROSS = {("red", "white"): 0.4615, ("white", "red"): 0.2322}
_CORTEZ_SVM = {"red": 0.624, "white": 0.646}


def cases(full: bool) -> dict[str, Any]:
    depths = {"max_depth": list(range(3, 21)) if full else [3, 5, 8, 12, 20]}
    folds = KFold(3, shuffle=True, random_state=_SLIDES_SEED)
    pipelines = [
        _tree(),
        make_pipeline(SelectFromModel(_tree()), _tree()),
        GridSearchCV(_tree(), depths, cv=folds),
        _tree("balanced"),
        make_pipeline(SelectFromModel(_tree()), GridSearchCV(_tree("balanced"), depths, cv=folds)),
    ]
    return dict(zip(_PUBLISHED_CASES, pipelines, strict=True))


def next_steps(full: bool) -> dict[str, Any]:
    svm = SVC(C=3, gamma=0.3)
    grid = {"C": [1, 3, 10], "gamma": [0.03, 0.1, 0.3, 1]}
    search = GridSearchCV(svm, grid, cv=KFold(3, shuffle=True, random_state=SEED))
    return {
        "Decision tree": _tree(),
        "SVM": make_pipeline(StandardScaler(), search if full else svm),
        "Random forest": RandomForestClassifier(500 if full else 40, random_state=SEED),
        "Naive Bayes": GaussianNB(),
    }


def run(data: Path, report: Report, progress: Progress, full: bool) -> None:
    kept = {colour: lab_wines(data, colour) for colour in COLOURS}
    dropped = {colour: wines.drop_duplicates() for colour, wines in kept.items()}
    versions = {"repeats kept": kept, "repeats dropped": dropped}

    progress("decision trees")
    trees = {version: _case_scores(wines, full) for version, wines in versions.items()}
    for case, figures in _PUBLISHED_CASES.items():
        for colour, published in figures.items():
            report.compare(f"{case}: {colour}", trees["repeats kept"].at[case, colour], published)
    for (learned, graded), published in _PUBLISHED_ACROSS.items():
        train, test = _common(kept[learned]), _common(kept[graded])
        accuracy = _tree().fit(train[FIGURES], train["quality"]).score(test[FIGURES], test["quality"])
        report.compare(f"{learned.capitalize()} predicting {graded}", accuracy, published)

    progress("SVM, forest and naive Bayes")
    others = {version: _next_step_scores(wines, full) for version, wines in versions.items()}
    shipped = wine_quality.evaluate(data, progress)
    for colour in COLOURS:
        ours = figure_of(shipped, wine_quality.task_name(colour), "accuracy")
        report.compare(
            f"SVM (Cortez et al.): {colour}", others["repeats kept"].at["SVM", colour], _CORTEZ_SVM[colour]
        )
        for name, accuracy in others["repeats dropped"][colour].items():
            report.compare(f"{name}, repeats dropped: {colour}", accuracy, shipped=ours)

    repeats = " and ".join(f"{len(kept[colour]) - len(dropped[colour])} {colour}" for colour in COLOURS)
    report.section(
        "The slides' decision trees",
        f"Accuracy on a 30% test part, without grades 3 and 9. {repeats} rows repeat another exactly, and a "
        "deep tree that has seen a wine's twin recalls its grade.",
    )
    report.table(_side_by_side(trees))
    report.section(
        "The slides' next steps", "Accuracy by shuffled five-fold cross-validation, on all grades."
    )
    report.table(_side_by_side(others))
    report.plot(plots.bars("Wine quality with and without repeats", _side_by_side(others), "accuracy"))


def _tree(class_weight: str | None = None) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(class_weight=class_weight, random_state=_SLIDES_SEED)


def _common(wines: pd.DataFrame) -> pd.DataFrame:
    return wines[~wines["quality"].isin(_RAREST_GRADES)]


def _case_scores(wines: Wines, full: bool) -> pd.DataFrame:
    scores = {}
    for colour, table in {**wines, "both": pd.concat(wines.values())}.items():
        train, test = train_test_split(_common(table), test_size=0.3, random_state=_SLIDES_SEED)
        scores[colour] = {
            case: pipeline.fit(train[FIGURES], train["quality"]).score(test[FIGURES], test["quality"])
            for case, pipeline in cases(full).items()
        }
    return pd.DataFrame(scores)


def _next_step_scores(wines: Wines, full: bool) -> pd.DataFrame:
    folds = KFold(5, shuffle=True, random_state=SEED)
    scores = {
        colour: {
            name: cross_val_score(pipeline, table[FIGURES], table["quality"], cv=folds).mean()
            for name, pipeline in next_steps(full).items()
        }
        for colour, table in wines.items()
    }
    return pd.DataFrame(scores)


def _side_by_side(versions: dict[str, pd.DataFrame]) -> pd.DataFrame:
    colours = next(iter(versions.values())).columns
    return pd.DataFrame(
        {f"{colour}, {version}": scores[colour] for colour in colours for version, scores in versions.items()}
    )
