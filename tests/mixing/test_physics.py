import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.drinks.classics import load_book
from engine.drinks.measures import scaled
from engine.drinks.recipe import Method, Pour, Recipe
from engine.drinks.recipe_text import parse_recipe
from engine.mixing.balance import critique
from engine.mixing.physics import finish
from engine.mixing.serving import dress, steps
from tests.mixing.drinks import PANTRY, recipe

LIQUIDS = [each for each in PANTRY if each.pour >= 5]
POURS = st.builds(Pour, st.sampled_from(LIQUIDS), st.floats(2.5, 120))
RECIPES = st.builds(
    Recipe, st.just(""), st.lists(POURS, min_size=1, max_size=6).map(tuple), st.sampled_from(Method)
)
DAIQUIRI = recipe("shaken", white_rum=60, lime_juice=22.5, simple_syrup=22.5)


def test_a_daiquiri_includes_its_melt_water():
    assert finish(DAIQUIRI).volume_ml == pytest.approx(160, abs=1)
    assert finish(DAIQUIRI).abv == pytest.approx(15.0, abs=0.05)


@pytest.mark.parametrize("method", Method)
def test_the_alcohol_is_the_same_whatever_the_method(method):
    assert finish(replace(DAIQUIRI, method=method)).alcohol_g == pytest.approx(18.9, abs=0.05)


def test_eight_negronis_melt_283_ml():
    assert finish(recipe("stirred", gin=240, Campari=240, sweet_vermouth=240)).water_ml == pytest.approx(
        283, abs=1
    )


def test_a_top_up_counts_in_the_strength_but_melts_no_ice():
    highball = parse_recipe("50 ml gin, top with tonic, built", PANTRY).recipe(Method.BUILT)
    assert finish(highball).water_ml == pytest.approx(12)
    assert finish(highball).abv == pytest.approx(2000 / (62 + highball.pours[1].ml))


@given(RECIPES)
def test_ice_only_adds_water(drink):
    finished, neat = finish(drink), finish(replace(drink, method=Method.POURED))
    assert finished.water_ml > -1e-6
    assert finished.abv <= max(pour.ingredient.abv for pour in drink.pours) + 1e-6
    for figure in ("abv", "sugar", "acid"):
        total, before = (getattr(each, figure) * each.volume_ml for each in (finished, neat))
        assert total == pytest.approx(before)


@given(RECIPES, st.integers(2, 50))
def test_a_batch_is_as_strong_as_one_glass(drink, servings):
    batch = replace(drink, pours=tuple(scaled(pour, servings) for pour in drink.pours))
    assert finish(batch).abv == pytest.approx(finish(drink).abv)
    assert finish(batch).volume_ml == pytest.approx(servings * finish(drink).volume_ml)


@given(RECIPES)
def test_shaking_dilutes_more_than_stirring(drink):
    shaken, stirred = (finish(replace(drink, method=how)) for how in (Method.SHAKEN, Method.STIRRED))
    assert shaken.water_ml >= stirred.water_ml


@given(RECIPES)
def test_any_recipe_can_be_served(drink):
    served = dress(drink)
    assert served.glass in steps(served)


def test_the_best_known_classics_are_in_balance():
    famous = [each.recipe for each in load_book() if each.fame == 3]
    assert [each.name for each in famous if critique(each)] == []


@pytest.mark.parametrize(
    ("drink", "verdict"),
    [
        (recipe("shaken", white_rum=60, lime_juice=22.5, simple_syrup=60), "Too sweet"),
        (recipe("shaken", white_rum=60, lime_juice=22.5, simple_syrup=38), "Too sweet for its acid"),
        (recipe("shaken", white_rum=60, lime_juice=50, simple_syrup=22.5), "Too sour"),
        (recipe("shaken", white_rum=60, lime_juice=22.5, simple_syrup=2.5), "Too dry"),
        (recipe("shaken", gin=45, lemon_juice=20, cream=30), "curdle"),
    ],
)
def test_what_is_out_of_balance_is_named(drink, verdict):
    assert verdict in " ".join(critique(drink))


def test_bubbles_go_in_after_the_shaking_unless_they_are_heated():
    assert "all but the soda water" in steps(recipe("shaken", gin=60, lemon_juice=30, soda_water=90))
    assert "top with" not in steps(recipe("hot", brandy=30, cider=150))
