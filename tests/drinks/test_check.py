"""Units and strength, from the typed words to the figures."""

import pytest

DAIQUIRI = "/check 60 rum, 22.5 lime, 22.5 simple syrup"


def test_the_volume_counts_melted_ice(ask):
    recipe = ask(f"{DAIQUIRI}, shaken").recipe
    assert (recipe.volume_ml, recipe.abv) == pytest.approx((160, 15), rel=0.01)


@pytest.mark.parametrize("method", ["shaken", "stirred", "built"])
def test_the_alcohol_does_not_depend_on_the_method(ask, method):
    ask("/units uk")
    reply = ask(f"{DAIQUIRI}, {method}")
    assert reply.recipe.alcohol_g == pytest.approx(18.9, abs=0.05)
    assert "2.4" in reply.text
    assert "kcal" in reply.text


def test_a_bottled_batch_gets_the_water_that_ice_would_give(ask):
    recipe = ask("/recipe negroni for 8 bottled").recipe
    assert [line.ml for line in recipe.ingredients[:3]] == [240, 240, 240]
    assert recipe.water_ml == pytest.approx(283, abs=1)


def test_a_recipe_in_ml_is_shown_in_the_chosen_unit(ask):
    ask("/units oz")
    assert "1 1/2 oz" in ask("/check 45 ml gin, top with tonic").recipe.ingredients[0].display


def test_every_figure_follows_the_bottle(ask):
    ask("/ingredient add Bathtub: gin 60%")
    usual, stated, own = (ask(f"/check 50 ml {gin}").recipe for gin in ("gin", "gin (60%)", "Bathtub"))
    assert own.alcohol_g == stated.alcohol_g == pytest.approx(usual.alcohol_g * 1.5, abs=0.1)
    assert own.abv == stated.abv > usual.abv
