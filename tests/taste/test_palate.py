from functools import reduce

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.drinks.drink import Kind
from engine.taste import palate as palate_module
from engine.taste.known import KINDS, known_drinks
from engine.taste.menu import Menu
from engine.taste.palate import Palate
from engine.taste.portrait import record_of
from engine.taste.posterior import Rows, solve
from engine.taste.quiz import lessons
from engine.taste.reasons import because
from tests.taste.people import CAMPS, drink, partisan, ratings

NAMES = [name for camps in CAMPS.values() for camp in camps for name in camp]
HISTORIES = st.lists(
    st.tuples(st.sampled_from(NAMES), st.integers(2, 20).map(lambda half: half / 2)), max_size=14
)


@settings(max_examples=25)
@given(HISTORIES)
def test_adding_ratings_one_by_one_equals_fitting_afresh(scored):
    history, menu = ratings(*scored), Menu([drink(name) for name in NAMES])
    stepwise, afresh = reduce(Palate.with_rating, history, Palate.fit([])), Palate.fit(history)
    assert stepwise.conviction == afresh.conviction
    assert stepwise.means(menu) == pytest.approx(afresh.means(menu), abs=1e-3)
    assert stepwise.deviations(menu) == pytest.approx(afresh.deviations(menu), abs=1e-3)


@pytest.mark.parametrize("count", [3, 40])
def test_the_posterior_is_the_textbook_one_with_few_rows_or_many(count):
    random = np.random.default_rng(0)
    rows, targets, places = random.normal(size=(count, 6)), random.normal(size=count), np.arange(6)
    posterior = solve(
        [(Rows(rows[at : at + 9], places), targets[at : at + 9]) for at in range(0, count, 9)], 6
    )
    covariance, together = np.linalg.inv(rows.T @ rows + np.eye(6)), rows @ rows.T + np.eye(count)
    assert posterior.mean == pytest.approx(covariance @ rows.T @ targets)
    assert np.eye(6) - posterior.explained @ posterior.explained.T == pytest.approx(covariance, abs=1e-5)
    assert posterior.misfit == pytest.approx(targets @ np.linalg.solve(together, targets))
    assert posterior.volume == pytest.approx(np.linalg.slogdet(together)[1])


def test_loving_islay_nudges_mezcal_up_a_little():
    def lead(palate):
        return palate.predict(drink("Mezcal Margarita")).mean - palate.predict(drink("Margarita")).mean

    assert 0.02 < lead(Palate.fit(ratings(*partisan(*CAMPS[Kind.WHISKY])))) - lead(Palate.fit([])) < 1


def test_strong_opinions_are_taken_more_seriously_than_mild_ones():
    loved, hated = CAMPS[Kind.BEER]
    mild = [*((name, 8) for name in loved), *((name, 7.5) for name in hated)]
    assert Palate.fit(ratings(*mild)).conviction < Palate.fit(ratings(*partisan(loved, hated))).conviction


def test_ranges_narrow_for_someone_who_is_easy_to_predict():
    menu = known_drinks(Kind.BEER)
    steady = Palate.fit(ratings(*zip(menu.drinks[:40], menu.consensus, strict=False)))
    assert (steady.deviations(menu) < Palate.fit([]).deviations(menu)).all()


def test_the_track_record_is_what_refitting_without_each_rating_gives(monkeypatch):
    monkeypatch.setattr(palate_module, "CONVICTIONS", {0.5: 0.0})
    history = ratings(*partisan(*CAMPS[Kind.WINE]), *partisan(*CAMPS[Kind.COCKTAIL]))
    misses = [
        abs(Palate.fit(other for other in history if other is not each).predict(each.drink).mean - each.score)
        for each in history
    ]
    assert record_of(Palate.fit(history), history).miss == pytest.approx(np.mean(misses), abs=1e-3)


def test_the_quiz_has_less_to_learn_from_a_near_twin_of_a_rated_drink():
    menu = Menu([drink(name) for camp in CAMPS[Kind.COCKTAIL] for name in camp])
    before = lessons(Palate.fit([]), menu)
    left = lessons(Palate.fit(ratings(("Mezcal Negroni", 7), ("Negroni Sbagliato", 7))), menu) / before
    assert left[0] < left[4:].min()


def test_the_number_of_weights_is_bounded(monkeypatch):
    monkeypatch.setattr(palate_module, "MOST_PER_FACET", 5)
    palate = Palate.fit(ratings(*((each, 7) for kind in KINDS for each in known_drinks(kind).drinks[:40])))
    assert sum(feature.startswith("cocktail|pair") for feature in palate.places) == 5
    assert palate.predict(drink("Negroni")).mean == pytest.approx(7, abs=0.5)


@pytest.mark.parametrize(
    ("reasons", "clause"),
    [
        (["you rate gin well", "you rate mint well"], "you rate gin and mint well"),
        (["you rate gin well", "you rate mint low"], "you rate gin well, but you rate mint low"),
        (["you gave it 9", "you rate gin well"], "you gave it 9, and you rate gin well"),
    ],
)
def test_two_reasons_read_as_one_clause(reasons, clause):
    assert because(reasons) == clause
