"""Training and its trials, on simulated raters whose habits are known."""

import numpy as np
import pytest

from engine.drinks.drink import Drink, Kind
from engine.taste.prior import load_prior, save_prior
from engine.training.data.raters import Panel
from engine.training.taste import COCKTAIL_PEOPLE, assemble
from engine.training.taste_crowd import fit_crowd
from engine.training.taste_people import fit_people
from engine.training.taste_trials import histories, reduction, run_trials

STYLES, DRINKS, PEOPLE, EACH = 4, 80, 100, 24


@pytest.fixture(scope="module")
def panel():
    """Later styles are better. People differ by 0.6 in level and in each style, with a noise of 0.5."""
    random = np.random.default_rng(0)
    drinks = [Drink(Kind.BEER, str(number), style=f"style {number % STYLES}") for number in range(DRINKS)]
    person = np.repeat(np.arange(PEOPLE), EACH)
    drink = np.concatenate([random.permutation(DRINKS)[:EACH] for _ in range(PEOPLE)])
    levels, tastes = random.normal(0, 0.6, PEOPLE), random.normal(0, 0.6, (PEOPLE, STYLES))
    truth = 5 + 0.5 * (drink % STYLES) + levels[person] + tastes[person, drink % STYLES]
    return Panel(drinks, drink, person, random.normal(truth, 0.5), person % 5)


def test_training_finds_the_habits_and_predicts_new_people(panel, tmp_path):
    others, test = panel.split()
    assert not set(others.person) & set(test.person)
    crowd = fit_crowd(others)
    people = fit_people(others, crowd, Kind.BEER, {"any|level": 0.2})
    weights = crowd.fit.weights
    assert weights["beer|style|style 3"] - weights["beer|style|style 0"] == pytest.approx(1.5, abs=0.3)
    assert people.noise == pytest.approx(0.25, abs=0.08)

    fits = {Kind.BEER: crowd.fit, Kind.COCKTAIL: crowd.fit}
    save_prior(assemble(fits, {Kind.BEER: people, Kind.COCKTAIL: COCKTAIL_PEOPLE}), {}, tmp_path)
    trials = run_trials(histories(test, None), load_prior(tmp_path), [0, 10], draws=2)
    assert trials.error[:, 1].mean() < trials.error[:, 0].mean() / 2
    assert reduction(trials.error[:, 1], trials.level_error[:, 1]).low > 0
