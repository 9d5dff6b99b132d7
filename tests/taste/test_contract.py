"""What holds for every kind of drink."""

from itertools import islice

import pytest
from msgspec.structs import replace

from engine.drinks.drink import Drink
from engine.drinks.exclusions import Exclusions
from engine.taste.known import KINDS, known_drinks
from engine.taste.menu import Menu
from engine.taste.palate import Palate
from engine.taste.portrait import leanings
from engine.taste.quiz import next_question
from engine.taste.reasons import merged, subject
from engine.taste.suggestions import PAGE, Craving, suggestions
from tests.taste.people import CAMPS, drink, partisan, ratings

pytestmark = pytest.mark.parametrize("kind", KINDS)


def first_page(palate, kind):
    return list(islice(suggestions(palate, Craving({kind: None})), PAGE))


def test_a_new_person_gets_the_crowds_view(kind):
    palate, menu = Palate.fit([]), known_drinks(kind)
    means, (low, high) = palate.means(menu), palate.ranges(menu)
    assert means == pytest.approx(menu.consensus.clip(1, 10))
    assert means.std() > 0.1
    assert ((low >= 1) & (low < means) & (means < high) & (high <= 10)).all()
    assert [each.is_long_shot for each in first_page(palate, kind)] == [False] * (PAGE - 1) + [True]


def test_an_unknown_drink_gets_the_persons_level(kind):
    unknown = Drink(kind, "Xyzzy")
    harsh, generous = (Palate.fit(ratings(*((name, score) for name in CAMPS[kind][0]))) for score in (4, 10))
    assert harsh.predict(unknown).mean < Palate.fit([]).predict(unknown).mean < generous.predict(unknown).mean


def test_nothing_is_left_once_all_is_rated(kind):
    palate = Palate.fit(ratings(*((each, 7) for each in known_drinks(kind).drinks)))
    assert first_page(palate, kind) == []
    assert next_question(palate, [kind], Exclusions(), ()) is None


@pytest.mark.parametrize("side", [1, -1])
def test_a_planted_taste_is_found(kind, side):
    loved, hated = CAMPS[kind][::side]
    history = ratings(*partisan(loved, hated))
    palate = Palate.fit(history)
    good, bad = palate.predictions([drink(loved[-1]), drink(hated[-1])])
    assert good.mean > bad.mean + 2
    assert any(reason.startswith("you rate") for reason in good.reasons + bad.reasons)
    assert {each.points > 0 for each in leanings(palate, history)} == {True, False}


def test_opposite_people_get_different_suggestions(kind):
    one, other = (Palate.fit(ratings(*partisan(*CAMPS[kind][::side]))) for side in (1, -1))
    mine, theirs = ({each.drink.key for each in first_page(palate, kind)} for palate in (one, other))
    assert len(mine & theirs) <= 1
    assert not mine & one.tasted.keys()


def test_the_reasons_are_the_largest_terms_of_the_prediction(kind):
    palate = Palate.fit(ratings(*partisan(*CAMPS[kind])))
    menu = Menu([drink(camp[-1]) for camp in CAMPS[kind]])
    terms = list(palate.terms(menu))
    # Two drinks of a kind share its level, so their terms make up the whole difference between them.
    sums, means = [sum(term.points for term in each) for each in terms], palate.first_impressions(menu)
    assert sums[0] - sums[1] == pytest.approx(means[0] - means[1], abs=1e-4)
    largest = max(merged(terms[0]), key=lambda term: abs(term.points))
    assert subject(largest.feature, largest.amount) in palate.predict(menu.drinks[0]).reasons[0]


def test_a_drinks_crowd_score_moves_its_prediction(kind):
    plain = drink(CAMPS[kind][0][0])
    poor, fine = Palate.fit([]).predictions([replace(plain, crowd=4.0), replace(plain, crowd=9.0)])
    assert (poor.mean, fine.mean) == (4, 9)
    assert fine.reasons == ["other people rate it well"]


def test_the_newer_of_two_ratings_counts_more(kind):
    name = CAMPS[kind][0][0]
    cooled, warmed = (Palate.fit(ratings((name, first), (name, 12 - first))) for first in (9, 3))
    assert cooled.predict(drink(name)).mean < warmed.predict(drink(name)).mean - 1
