"""Trials of the personal model: a real person reveals a few ratings, and the rest are predicted."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import ArrayLike
from scipy.stats import rankdata

from engine.drinks.drink import Rating
from engine.taste.menu import Menu
from engine.taste.palate import HIGHEST, LOWEST, Palate
from engine.taste.prior import Floats, Prior
from engine.training.data.raters import Panel
from engine.training.results import SEED

History = list[Rating]

FEWEST_RATINGS = 20
LEVEL_RATINGS = 3  # the baseline's estimate of a person's level is shrunk as if by this many average ratings
_RESAMPLES = 2000
_MOMENT = datetime(2000, 1, 1, tzinfo=UTC)


class Trials(Struct, frozen=True):
    """Each array has a row for each person or drink, and a column for each number of revealed ratings."""

    error: Floats  # the model's mean squared error
    own_mean_error: Floats  # of always guessing the mean of the revealed ratings
    level_error: Floats  # of the crowd's view plus the person's level
    coverage: Floats  # the share of ratings within the 80% range
    correlation: Floats  # Spearman's, within the person; NaN where all their ratings are equal
    crowd_correlation: Floats


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float

    def interval(self, form: str = ".3f") -> str:
        return f"95% interval {self.low:{form}} to {self.high:{form}}"


def histories(panel: Panel, crowd_scores: Floats | None) -> list[History]:
    """Each keen rater's ratings. `crowd_scores` has one for each rating, or is None to withhold them."""

    def rating(place: int) -> Rating:
        crowd = None if crowd_scores is None else float(crowd_scores[place])
        return Rating(
            replace(panel.drinks[panel.drink[place]], crowd=crowd), float(panel.score[place]), _MOMENT
        )

    return [[rating(place) for place in places] for places in panel.histories(FEWEST_RATINGS)]


def shuffles(history: History, draws: int, random: np.random.Generator) -> Iterator[History]:
    for _ in range(draws):
        yield [history[place] for place in random.permutation(len(history))]


def run_trials(people: Sequence[History], prior: Prior, sizes: Sequence[int], draws: int) -> Trials:
    """With a row for each person."""
    random = np.random.default_rng(SEED)
    figures = [
        _mean([_trial(order, prior, sizes).mean(axis=0) for order in shuffles(history, draws, random)])
        for history in people
    ]
    return Trials(*np.transpose(figures, (2, 0, 1)))


def run_trials_by_drink(history: History, prior: Prior, sizes: Sequence[int], draws: int) -> Trials:
    """For a single person, with a row for each drink, over the draws in which it was held out."""
    random = np.random.default_rng(SEED)
    figures = np.full((draws, len(history), len(sizes), len(Trials.__struct_fields__)), np.nan)
    for draw in figures:
        order = random.permutation(len(history))
        draw[order[max(sizes) :]] = _trial([history[place] for place in order], prior, sizes)
    return Trials(*np.transpose(_mean(figures), (2, 0, 1)))


def _trial(history: History, prior: Prior, sizes: Sequence[int]) -> Floats:
    """Held-out drinks by sizes by figures. Every size is scored on the drinks beyond the largest."""
    revealed, hidden = history[: max(sizes)], history[max(sizes) :]
    menu, truth = menu_and_scores(hidden, prior)
    revealed_menu, scores = menu_and_scores(revealed, prior)
    figures = []
    for size in sizes:
        palate = Palate.fit(revealed[:size], prior)
        means, (low, high) = palate.means(menu), palate.ranges(menu)
        level = (scores - revealed_menu.consensus)[:size].sum() / (size + LEVEL_RATINGS)
        own_mean = scores[:size].mean() if size else np.nan
        guesses = (means, own_mean, (menu.consensus + level).clip(LOWEST, HIGHEST))
        errors = [(guess - truth) ** 2 for guess in guesses]
        correlations = [rank_correlation(guess, truth) for guess in (means, menu.consensus)]
        figures.append(np.broadcast_arrays(*errors, (low <= truth) & (truth <= high), *correlations))
    return np.transpose(figures, (2, 0, 1))


def _mean(draws: ArrayLike) -> Floats:
    return np.ma.masked_invalid(draws).mean(axis=0).filled(np.nan)


def menu_and_scores(history: History, prior: Prior) -> tuple[Menu, Floats]:
    return Menu([rating.drink for rating in history], prior), np.array([rating.score for rating in history])


def rank_correlation(guesses: Floats, truth: Floats) -> float:
    if np.ptp(truth) == 0:
        return np.nan
    return float(np.corrcoef(rankdata([guesses, truth], axis=1))[0, 1]) if np.ptp(guesses) else 0.0


def mean_of(values: Floats) -> Estimate:
    """The mean over people or drinks, with an interval from resampling them."""
    values = values[~np.isnan(values)]
    return Estimate(float(values.mean()), *np.quantile(_resampled(values), [0.025, 0.975]).tolist())


def reduction(errors: Floats, baseline: Floats) -> Estimate:
    """The share by which the mean error lies below the baseline's, on the same people."""
    resampled = 1 - _resampled(errors) / _resampled(baseline)
    return Estimate(
        float(1 - errors.mean() / baseline.mean()), *np.quantile(resampled, [0.025, 0.975]).tolist()
    )


def _resampled(values: Floats) -> Floats:
    # The same seed draws the same people each time, which pairs the two sides of a comparison.
    return np.random.default_rng(SEED).choice(values, (_RESAMPLES, len(values))).mean(axis=1)
