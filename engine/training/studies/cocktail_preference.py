"""The cocktail paper: ratings from ingredients, for the crowd and for one person, and then new recipes."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from engine.classify.fields import Matrix
from engine.drinks.drink import Drink, Rating
from engine.mixing.physics import finish
from engine.taste.menu import Menu
from engine.taste.palate import Palate
from engine.training.data.raters import barspoon_panel, cocktail_crowd, foodcom_panel
from engine.training.results import SEED, Progress
from engine.training.studies import plots
from engine.training.studies.cocktail_recipes import compare_recipes
from engine.training.studies.report import Report
from engine.training.taste_benchmark import crowd_gain
from engine.training.taste_trials import histories

TITLE = "Cocktail preference"

# Each adds to the one before: the largest group of ingredients that is a feature, and whether ABV is one.
FEATURES = {"single": (1, False), "with ABV": (1, True), "pairs": (2, True), "triples": (3, True)}

_FEWEST_VOTES = 10
_REVEALED = 10  # of a person's ratings; the paper's tasters gave about 13, and four fifths were learned from
_PERSONAL_PENALTY = 10
_PUBLISHED = {"single": 0.099, "pairs": 0.27}  # warm-started, on the paper's own tasters
_SHIPPED = "Tipple"
_CUT = "share of the mean's squared error that is saved (higher is better)"


def features(drinks: Sequence[Drink], largest: int, with_abv: bool) -> list[dict[str, float]]:
    rows = []
    for drink in drinks:
        assert drink.recipe is not None
        names = sorted({pour.ingredient.name for pour in drink.recipe.pours})
        row = {" + ".join(group): 1.0 for size in range(largest) for group in combinations(names, size + 1)}
        rows.append(row | {"ABV": finish(drink.recipe).abv / 10} if with_abv else row)
    return rows


def rating_model(kind: str, full: bool) -> Any:
    largest, with_abv = FEATURES[kind]
    penalties = {"alpha": np.logspace(0, 3, 13) if full else [10, 30, 100, 300]}
    return make_pipeline(
        FunctionTransformer(partial(features, largest=largest, with_abv=with_abv)),
        DictVectorizer(),
        GridSearchCV(Ridge(), penalties, scoring="neg_mean_squared_error", cv=_folds()),
    )


def run(data: Path, report: Report, progress: Progress, full: bool) -> None:
    progress("reading the recipes")
    rated, means, votes = cocktail_crowd(data)
    drinks, scores = (
        [rated[row] for row in np.flatnonzero(votes >= _FEWEST_VOTES)],
        means[votes >= _FEWEST_VOTES],
    )
    panels = {"Food.com": foodcom_panel(data).split()[1], "Barspoon": barspoon_panel(data)}

    progress("the crowd's ratings")
    crowd = _crowd_gains(drinks, scores, full)
    crowd[_SHIPPED] = crowd_gain(data).value
    for kind in FEATURES:
        report.compare(f"Crowd, {kind}: MSE cut", crowd[kind], shipped=crowd[_SHIPPED])
    report.section(
        "The crowd",
        f"The MSE cut is the share by which a model's squared error is below the mean's, over "
        f"{len(drinks):,} recipes with {_FEWEST_VOTES} votes or more, by five-fold cross-validation.",
    )
    report.plot(plots.bars("Predicting the crowd", crowd.to_frame(), _CUT))

    models = {kind: rating_model(kind, full).fit(drinks, scores) for kind in FEATURES}
    people = {}
    for source, panel in panels.items():
        progress(f"{source} raters")
        raters = histories(panel, None)
        gains = _personal_gains(raters, models, draws=(1000 if full else 100) // len(raters) + 1)
        people[f"{source}, {len(raters)} people"] = gains
        for model, gain in gains.drop(_SHIPPED).items():
            published = _PUBLISHED.get(model.removeprefix("warm, "))
            report.compare(f"{source}, {model}: MSE cut", gain, published, gains[_SHIPPED])
    report.section(
        "One person",
        f"Each person reveals {_REVEALED} ratings at random, and the rest are predicted. A cold model starts "
        "from weights of zero, and a warm one from the crowd's. The baseline is the mean of those revealed.",
    )
    report.plot(plots.bars("Predicting one person", pd.DataFrame(people), _CUT))

    progress("mixing recipes")
    compare_recipes(drinks, models["pairs"], report, each=100 if full else 10)


def _folds() -> KFold:
    return KFold(5, shuffle=True, random_state=SEED)


def _crowd_gains(drinks: list[Drink], scores: Matrix, full: bool) -> pd.Series:
    def error(model: Any) -> float:
        return np.mean((cross_val_predict(model, drinks, scores, cv=_folds()) - scores) ** 2)

    baseline = error(DummyRegressor())
    return pd.Series({kind: 1 - error(rating_model(kind, full)) / baseline for kind in FEATURES})


def _personal_gains(raters: list[list[Rating]], crowd_models: dict[str, Any], draws: int) -> pd.Series:
    random = np.random.default_rng(SEED)
    trials = []
    for history in raters:
        drinks, scores = [each.drink for each in history], np.array([each.score for each in history])
        orders = [np.split(random.permutation(len(history)), [_REVEALED]) for _ in range(draws)]
        errors: dict[str, list[float]] = {}
        for kind, model in crowd_models.items():
            table = DictVectorizer(sparse=False).fit_transform(features(drinks, *FEATURES[kind]))
            # A ridge fit to what the crowd's weights miss is one that is pulled towards them, not to zero.
            for start, left in (("cold", scores), ("warm", scores - model.predict(drinks))):
                errors[f"{start}, {kind}"] = [_ridge_error(table, left, *order) for order in orders]
        for shown, hidden in orders:
            palate = Palate.fit([history[place] for place in shown])
            guesses = {
                _SHIPPED: palate.means(Menu(drinks, palate.prior))[hidden],
                "mean": scores[shown].mean(),
            }
            for name, guess in guesses.items():
                errors.setdefault(name, []).append(np.mean((guess - scores[hidden]) ** 2))
        trials.append(pd.DataFrame(errors))
    means = pd.concat(trials).mean()
    ordered = [f"{start}, {kind}" for start in ("cold", "warm") for kind in FEATURES]
    return 1 - means[[*ordered, _SHIPPED]] / means["mean"]


def _ridge_error(table: Matrix, scores: Matrix, shown: Matrix, hidden: Matrix) -> float:
    guesses = Ridge(_PERSONAL_PENALTY).fit(table[shown], scores[shown]).predict(table)
    return np.mean((guesses - scores)[hidden] ** 2)
