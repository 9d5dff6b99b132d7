from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.drinks.exclusions import Exclusions
from engine.drinks.pantry import load_pantry
from engine.mixing.basket import best_basket
from engine.mixing.shelf import Bottle, Shelf
from engine.mixing.shopping import Shop, needs_of_classics, times_called_for

PANTRY = load_pantry()


def small_case(seed):
    """A shelf, and a few real drinks that it is not far from."""
    random = Random(seed)
    common = [name for name, _ in times_called_for().most_common(30)] + ["sugar", "raspberries"]
    avoid = Exclusions(frozenset(random.sample(["bourbon", "egg", "gin"], seed % 2)))
    swaps = {"triple sec": ["orange curaçao"], "lime juice": ["lemon juice"]} if seed % 3 == 0 else {}
    shelf = Shelf([Bottle(PANTRY[name]) for name in random.sample(common, 8)], swaps, avoid)
    near = [needs for needs in needs_of_classics() if 0 < sum(not shelf.supply(name) for name in needs) <= 2]
    drinks = random.sample(near, 8)
    return shelf, drinks, [random.uniform(0.5, 3) for _ in drinks]


def worth(shelf, bottles, drinks, worths):
    return sum(worths[position] for position in shelf.adding(bottles).makes(drinks))


WAYS = st.lists(st.frozensets(st.sampled_from("abcdefg"), min_size=1, max_size=2), max_size=3, unique=True)
GOALS = st.dictionaries(
    st.lists(WAYS.map(tuple), min_size=1, max_size=3).map(tuple), st.integers(1, 9), max_size=8
)


@given(GOALS, st.integers(1, 4))
def test_the_best_basket_matches_brute_force_and_holds_nothing_idle(goals, size):
    def achieved(basket):
        met = (needs for needs in goals if all(any(way <= set(basket) for way in need) for need in needs))
        return sum(goals[needs] for needs in met)

    basket = best_basket(goals, size, {})
    assert len(basket) <= size
    assert achieved(basket) == max(map(achieved, combinations("abcdefg", size)))
    assert all(achieved(basket - {purchase}) < achieved(basket) for purchase in basket)


@settings(max_examples=10)
@given(st.integers(0, 10_000))
def test_the_best_bottles_for_real_drinks_match_brute_force(seed):
    shelf, drinks, worths = small_case(seed)
    shop = Shop(shelf, drinks)
    stock = [PANTRY[name] for name in sorted(shop.stock) if not shelf.supply(name)]
    best = max(worth(shelf, pair, drinks, worths) for pair in combinations(stock, 2))
    assert worth(shelf, shop.best_bottles(worths, 2), drinks, worths) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(3))
def test_one_bottle_away_is_exactly_that(seed):
    shelf, _, _ = small_case(seed)
    drinks = needs_of_classics()
    shop = Shop(shelf, drinks)
    opened = {name: set(shelf.adding([PANTRY[name]]).makes(drinks)) for name in shop.stock}
    finishing = shop.finishing_bottles()
    assert finishing.keys() == set().union(*opened.values()).difference(shelf.makes(drinks))
    assert all(position in opened[bottle.name] for position, bottle in finishing.items())


def bought(drinks, worths, count, *names):
    shop = Shop(Shelf([Bottle(PANTRY[name]) for name in names]), drinks)
    return {bottle.name for bottle in shop.best_bottles(worths, count)}


def test_bottles_that_only_pay_off_together_beat_the_best_single_ones():
    drinks = [("gin", "tonic water"), ("gin", "cola"), ("gin", "Campari", "sweet vermouth")]
    assert bought(drinks, [1, 1, 3], 2, "gin") == {"Campari", "sweet vermouth"}
    assert bought(drinks, [2, 2, 3], 2, "gin") == {"tonic water", "cola"}


def test_sugar_is_bought_when_it_makes_two_syrups():
    drinks = [("gin", "raspberry syrup"), ("gin", "simple syrup")]
    assert bought(drinks, [1, 1], 1, "gin", "raspberries") == {"sugar"}


def test_no_idle_bottle_is_bought_and_the_usual_bottle_wins_a_tie():
    drinks = [("gin", "sweet vermouth"), ("gin", "Punt e Mes")]
    assert bought(drinks, [1, 1], 3, "gin") == {"sweet vermouth"}
