"""Measures the shipped prior and `Palate` on people who took no part in training."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold

from engine.drinks.drink import Kind
from engine.taste.palate import Palate
from engine.taste.prior import Prior, load_prior
from engine.taste.quiz import QUESTIONS, lessons
from engine.training.data.raters import PANELS, Panel, barspoon_panel, cocktail_crowd, foodcom_panel
from engine.training.results import SEED, Progress, Result
from engine.training.taste_crowd import VOTE_VARIANCE, fit_crowd, fit_weights
from engine.training.taste_trials import (
    Estimate,
    History,
    Trials,
    histories,
    mean_of,
    menu_and_scores,
    rank_correlation,
    reduction,
    run_trials,
    run_trials_by_drink,
    shuffles,
)

CURVE = (0, 3, 5, 10, 15)
LONG_CURVE = (*CURVE, 30, 50, 100)
DRAWS = 5  # of which ratings are revealed, for each person
QUIZ_CHOICES = 60  # of a person's drinks, about as many as the real quiz chooses from

# Baseline and target, as shares of the error of the person's own mean. With the crowd's score, then without.
_GOALS: dict[str, tuple[tuple[float, float], tuple[float, float]]] = {
    Kind.BEER: ((0.382, 0.42), (0.214, 0.28)),
    Kind.WINE: ((0.434, 0.455), (0.172, 0.23)),
}


def evaluate(data: Path, progress: Progress) -> list[Result]:
    prior = load_prior()
    results: list[Result] = []
    for name, load in [*PANELS.items(), ("Food.com", foodcom_panel)]:
        progress(f"taste: {name} raters")
        results += _panel_results(name, load(data), prior)
    progress("taste: Barspoon raters")
    for number, history in enumerate(histories(barspoon_panel(data), None), 1):
        results += _one_rater(f"taste, Barspoon rater {number}", history, prior)
    progress("taste: the crowd's cocktails")
    return [*results, crowd_gain(data)]


def _panel_results(name: str, panel: Panel, prior: Prior) -> Iterator[Result]:
    task = f"taste, {name}"
    others, test = panel.split()
    crowd = fit_crowd(others)
    people = histories(test, crowd.scores[test.drink])
    scored = run_trials(people, prior, [10], DRAWS)
    unscored = run_trials(histories(test, None), prior, [10], DRAWS)
    goals = _GOALS.get(name, ((None, None), (None, None)))
    for trials, case, (baseline, target) in zip((scored, unscored), ("with", "without"), goals, strict=True):
        gain = reduction(trials.error[:, 0], trials.own_mean_error[:, 0])
        metric = f"10 ratings, {case} the crowd's score: MSE below own mean"
        yield Result(
            task, metric, gain.value, baseline, target, note=f"{len(people)} people; {gain.interval()}"
        )
        yield from _coverage(task, f"{case} the crowd's score", trials, checked=name in PANELS)
    if name in PANELS:
        # The shipped weights have seen these drinks, if not these people. A new drink gets no such help.
        unseen = run_trials(histories(test, crowd.fit.guesses[test.drink]), prior, [10], DRAWS)
        gain = reduction(unseen.error[:, 0], unseen.own_mean_error[:, 0])
        yield Result(
            task, "10 ratings, drink new to the crowd: MSE below own mean", gain.value, note=gain.interval()
        )
    yield _against_level(task, "10 ratings", reduction(scored.error[:, 0], scored.level_error[:, 0]))
    ours, alone = scored.correlation[:, 0], scored.crowd_correlation[:, 0]
    note = f"against the crowd alone; the gain's {mean_of(ours - alone).interval()}"
    yield Result(task, "rank correlation at 10 ratings", mean_of(ours).value, mean_of(alone).value, note=note)
    yield from _curve(task, run_trials(people, prior, CURVE, DRAWS), CURVE)
    yield from _quiz(task, people, prior)


def _one_rater(task: str, history: History, prior: Prior) -> Iterator[Result]:
    """With only one person, intervals come from resampling their drinks, each predicted over many draws."""
    sizes = [size for size in LONG_CURVE if size <= len(history) - 15]
    trials = run_trials_by_drink(history, prior, sizes, draws=60)
    yield from _curve(task, trials, sizes)
    for column in (sizes.index(10), -1):
        ours, crowd = trials.correlation[:, column].mean(), trials.crowd_correlation[:, column].mean()
        yield Result(task, f"rank correlation at {sizes[column]} ratings", float(ours), float(crowd))
        gain = reduction(trials.error[:, column], trials.level_error[:, column])
        yield _against_level(task, f"{sizes[column]} ratings", gain)
    yield Result(task, "ratings inside the 80% range, over the curve", float(trials.coverage.mean()))


def _coverage(task: str, case: str, trials: Trials, *, checked: bool) -> Iterator[Result]:
    covered = mean_of(trials.coverage[:, 0])
    note = f"ratings inside it: {covered.value:.3f}, {covered.interval()}"
    target = 0.04 if checked else None
    yield Result(task, f"80% range, {case}: off by", abs(covered.value - 0.8), None, target, True, note)


def _against_level(task: str, case: str, gain: Estimate) -> Result:
    verdict = (
        "clearly worse" if gain.high < 0 else "clearly better" if gain.low > 0 else "no clear difference"
    )
    metric = f"{case}: MSE below the crowd plus own level"
    return Result(task, metric, gain.value, note=f"{gain.interval()}: {verdict}")


def _curve(task: str, trials: Trials, sizes: Sequence[int]) -> Iterator[Result]:
    """The baseline is the crowd plus the person's level."""
    for column, size in enumerate(sizes):
        error, baseline = mean_of(trials.error[:, column]), float(trials.level_error[:, column].mean())
        yield Result(task, f"MSE at {size} ratings", error.value, baseline, None, True, error.interval())


def _quiz(task: str, people: Sequence[History], prior: Prior) -> Iterator[Result]:
    """The quiz picks ten of a person's drinks, or chance does, and both predict the same other drinks."""
    random = np.random.default_rng(SEED)
    keen = [history for history in people if len(history) >= 4 * QUESTIONS]
    figures = np.array([[_quiz_trial(order, prior) for order in shuffles(each, 3, random)] for each in keen])
    quiz_error, chance_error, quiz_ranking, chance_ranking = figures.mean(axis=1).T
    gain, ranking = reduction(quiz_error, chance_error), mean_of(quiz_ranking - chance_ranking)
    yield Result(
        task, "quiz: MSE below a random choice", gain.value, note=f"{len(keen)} people; {gain.interval()}"
    )
    yield Result(task, "quiz: rank correlation above a random choice", ranking.value, note=ranking.interval())


def _quiz_trial(history: History, prior: Prior) -> list[float]:
    choices = min(QUIZ_CHOICES, len(history) * 3 // 4)
    offered, _ = menu_and_scores(history[:choices], prior)
    hidden, truth = menu_and_scores(history[choices:], prior)
    palate, open_questions = Palate.fit([], prior), np.ones(choices, dtype=bool)
    for _ in range(QUESTIONS):
        asked = int(np.argmax(np.where(open_questions, lessons(palate, offered), -1)))
        palate, open_questions[asked] = palate.with_rating(history[asked]), False
    guesses = [each.means(hidden) for each in (palate, Palate.fit(history[:QUESTIONS], prior))]
    return [
        *(((guess - truth) ** 2).mean() for guess in guesses),
        *(rank_correlation(guess, truth) for guess in guesses),
    ]


def crowd_gain(data: Path) -> Result:
    drinks, means, votes = cocktail_crowd(data)
    scored = np.flatnonzero(votes >= 10)
    errors, baseline = np.zeros((2, len(means)))
    for trained, held_out in KFold(5, shuffle=True, random_state=SEED).split(scored):
        fold = scored[held_out]
        variances = VOTE_VARIANCE / votes
        variances[fold] = np.inf
        errors[fold] = (fit_weights(drinks, means, variances).guesses - means)[fold] ** 2
        baseline[fold] = (means[scored[trained]].mean() - means[fold]) ** 2
    gain = reduction(errors[scored], baseline[scored])
    return Result("cocktail crowd", "MSE below the mean's", gain.value, 0.079, 0.12, note=gain.interval())
