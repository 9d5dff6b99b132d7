from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.drinks.exclusions import Exclusions
from engine.drinks.measures import Unit, lines
from engine.drinks.recipe import Method, Pour
from engine.mixing.balance import flavours_of, hazards
from engine.mixing.invent import invent
from engine.mixing.naming import christen
from engine.mixing.parts import BASES, FIZZY, Part, part_of
from engine.mixing.physics import finish
from engine.mixing.preferences import Preferences
from engine.mixing.serving import dress
from engine.mixing.wish import Impossible, Wish, load_moods
from engine.training.mixing_requests import as_shown, broken_constraints
from tests.mixing.drinks import PANTRY, amounts, holds, made, recipe, wish

INGREDIENTS = st.sampled_from(list(PANTRY)).filter(lambda each: part_of(each) is not Part.NOTHING)
WISHES = st.builds(
    Wish,
    asked=st.lists(st.builds(Pour, INGREDIENTS, st.just(0)), max_size=3).map(tuple),
    strength=st.none() | st.integers(0, 45).map(lambda percent: (percent, percent)),
    moods=st.lists(st.sampled_from(sorted(load_moods())), max_size=2).map(tuple),
    exclusions=st.frozensets(
        st.sampled_from(["gin", "whiskey", "egg", "nuts", "citrus", "alcohol"]), max_size=2
    ).map(Exclusions),
    shelf=st.none() | st.lists(INGREDIENTS, max_size=15).map(tuple),
    unit=st.sampled_from(Unit),
)


@settings(max_examples=80)
@given(WISHES)
def test_any_wish_is_met_to_the_letter_or_refused(asked):
    try:
        drink = as_shown(invent(asked, Preferences(), PANTRY).recipe, asked)
    except Impossible:
        return
    assert not broken_constraints(drink, asked)
    assert not asked.strength or finish(drink).abv == pytest.approx(asked.strength[0], abs=0.5)


@pytest.mark.parametrize("unit", Unit)
@pytest.mark.parametrize("percent", [4, 12, 19, 27])
def test_the_amounts_shown_are_the_amounts_solved(percent, unit):
    drink = made(f"gin {percent}%", unit=unit)
    assert [line.pour.ml for line in lines(drink.pours, unit)] == pytest.approx(
        list(amounts(drink).values()), abs=0.01
    )
    assert finish(drink).abv == pytest.approx(percent, abs=0.5)


def test_a_classic_comes_in_its_own_amounts_unless_a_strength_is_asked_for():
    assert set(amounts(made("gin, Campari, sweet vermouth")).values()) == {30}
    assert finish(made("gin, Campari, sweet vermouth, 22%")).abv == pytest.approx(22, abs=0.5)


def test_a_range_of_strengths_is_kept_to():
    assert 10 <= finish(made("bourbon 10-14%")).abv <= 14


def test_a_virgin_drink_from_a_bare_shelf_has_no_bitters():
    drink = made("0%", shelf="lime juice, mint, sugar, soda water, Angostura bitters")
    assert finish(drink).alcohol_g == 0
    assert len(drink.pours) >= 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [("gin 90%", "cannot be 90%"), ("gin 0%", "alcohol in gin"), ("bourbon, no whiskey", "no whiskey")],
)
def test_an_impossible_wish_says_why_and_offers_one_that_works(words, cause):
    asked = wish(words) if "0%" not in words.split() else Wish((Pour(PANTRY["gin"], 0),), (0, 0))
    with pytest.raises(Impossible, match=cause) as refusal:
        invent(asked, Preferences(), PANTRY)
    assert invent(refusal.value.nearest, Preferences(), PANTRY).recipe.pours


@pytest.mark.parametrize("words", ["", "prosecco", "creamy", "0%"])
def test_each_next_drink_differs_and_is_soundly_built(words):
    drinks = []
    for seed in range(6):
        drinks.append(invent(wish(words), Preferences(), PANTRY, drinks, seed).recipe)
    for one, other in combinations(drinks, 2):
        assert amounts(one).keys() != amounts(other).keys()
    for drink in drinks:
        parts = [part_of(pour.ingredient) for pour in drink.pours]
        assert len(parts) == len(set(parts)) <= 5
        assert not hazards(drink)
        assert not broken_constraints(drink, wish(words))


@pytest.mark.parametrize(
    "flavour", ["bitter", "smoky", "floral", "herbal", "spicy", "nutty", "creamy", "savoury"]
)
def test_a_flavour_can_be_tasted(flavour):
    assert flavours_of(made(flavour))[flavour] > 0.3


def test_a_style_is_followed():
    assert made("hot rum").method is Method.HOT
    assert made("stirred tequila").method is Method.STIRRED
    assert FIZZY & {part_of(pour.ingredient) for pour in made("long bourbon").pours}


def test_a_mood_that_the_shelf_cannot_meet_is_owned_up_to():
    invention = invent(wish("smoky", "gin, tonic water"), Preferences(), PANTRY)
    assert "could not make it “smoky”" in invention.notes[0]


def test_taste_steers_ingredients_pairs_families_and_flavours():
    base = next(pour.ingredient.name for pour in made().pours if part_of(pour.ingredient) in BASES)
    assert not holds(made(taste=Preferences(ingredients={base: -1})), base)
    assert holds(made(taste=Preferences(ingredients={"mezcal": 1})), "mezcal")
    assert holds(made("gin", taste=Preferences(pairs={("basil", "gin"): 1})), "basil")
    assert made(taste=Preferences(families={"negroni": 1})).family == "negroni"
    assert flavours_of(made(taste=Preferences(flavours={"bitter": 2})))["bitter"] > 0.3


@pytest.mark.parametrize(
    ("drink", "name", "aside"),
    [
        (recipe("stirred", gin=30, Campari=30, sweet_vermouth=30), "Negroni", "a classic"),
        (
            recipe("shaken", gin=60, lime_juice=15, simple_syrup=15, soda_water=60),
            "Gimlet, made long",
            "close",
        ),
        (recipe("shaken", white_rum=60, lime_juice=22.5, lavender_syrup=20), "Lavender Daiquiri", ""),
        (recipe("blended", gin=60, lime_juice=22.5, simple_syrup=22.5), "Frozen Gimlet", "close to a Gimlet"),
    ],
)
def test_a_name_says_what_is_in_the_glass(drink, name, aside):
    given_name, given_aside = christen(dress(drink))
    assert given_name == name
    assert given_aside.startswith(aside)
