from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.drinks.own_ingredients import parse_own
from engine.drinks.pantry import load_pantry
from engine.errors import Refusal

PANTRY = load_pantry()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("LIMES", "lime juice"),
        ("creme de cassis", "crème de cassis"),
        ("Tanqueray", "gin"),
        ("rye whisky", "rye whiskey"),
        ("freshly squeezed lemon juice", "lemon juice"),
        ("rum, dark", "dark rum"),
        ("Luxardo amaretto", "amaretto"),
        ("cucumber vodka", "flavoured vodka"),
        ("2:1 simple syrup", "rich simple syrup"),
        ("non-alcoholic gin", "alcohol-free gin"),
        ("Gordon's 0.0", "alcohol-free gin"),
        ("ginger ale", "ginger ale"),
    ],
)
def test_a_known_name_needs_no_remark(text, name):
    match = PANTRY.resolve(text)
    assert (match.ingredient.name, match.correction) == (name, "")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Acme London dry gin", "gin"),
        ("tequilla", "tequila"),
        ("gni", "gin"),
        ("campary", "Campari"),
        ("vermouth", "sweet vermouth"),
        ("light or dark rum", "white rum"),
    ],
)
def test_a_guess_is_said_out_loud(text, name):
    match = PANTRY.resolve(text)
    assert match.ingredient.name == name
    assert text in match.correction


@pytest.mark.parametrize("text", ["ginseng", "gun", "line", "bear", "gin rummy", "holy water", "engine oil"])
def test_a_lookalike_is_not_an_ingredient(text):
    with pytest.raises(Refusal, match="I don't know"):
        PANTRY.resolve(text)
    assert PANTRY.find(text) is None


@pytest.mark.parametrize("text", ["methanol", "bleach", "lemon bleach", "rubbing alcohol", "methanol gin"])
def test_a_poison_is_named_as_one(text):
    with pytest.raises(Refusal, match="not safe"):
        PANTRY.resolve(text)


@pytest.mark.parametrize(
    ("text", "abv"),
    [
        ("gin (47%)", 47),
        ("gin 41,5 % vol", 41.5),
        ("100 proof rye", 50),
        ("bonded bourbon", 50),
        ("100% agave tequila", 40),
        ("vermouth (18%)", 18),
        ("Rittenhouse rye", 50),
        ("Wild Turkey 101 bourbon", 50.5),
        ("Rittenhouse (40%)", 40),
        ("gin (0%)", 0),
    ],
)
def test_a_bottle_has_its_own_strength(text, abv):
    assert PANTRY.resolve(text).ingredient.abv == abv


def test_a_percentage_that_is_not_alcohol_is_said_to_be_ignored():
    match = PANTRY.resolve("milk (2%)")
    assert match.ingredient.abv == 0
    assert "2%" in match.correction


def test_an_impossible_strength_is_refused():
    with pytest.raises(Refusal, match="stronger than 96%"):
        PANTRY.resolve("gin (147%)")


@pytest.mark.parametrize("text", ["diet ginger beer", "sugar-free syrup"])
def test_a_diet_version_has_no_sugar(text):
    assert PANTRY.resolve(text).ingredient.sugar == 0


def test_a_concentrate_is_four_times_as_sweet_and_sour():
    juice, frozen = PANTRY["orange juice"], PANTRY.resolve("frozen orange juice concentrate").ingredient
    assert (frozen.sugar, frozen.acid) == (4 * juice.sugar, 4 * juice.acid)


@pytest.mark.parametrize("between", [" ", ", ", "+", " + ", "/", " & ", "&", " and ", "\n", ";"])
def test_a_list_splits_at_any_separator(between):
    matches, rest = PANTRY.scan(between.join(["gin", "lime", "simple syrup"]))
    assert [match.name for match in matches] == ["gin", "lime juice", "simple syrup"]
    assert set(rest) <= {"and"}


def test_an_ampersand_joins_only_a_name_that_has_one():
    matches, _ = PANTRY.scan("Smith & Cross & lime & soda, J&B")
    assert [m.ingredient.name for m in matches] == ["Jamaican rum", "lime juice", "soda water", "Scotch"]


def test_an_own_ingredient_is_like_its_kind_in_all_that_is_not_stated():
    own, _ = parse_own("Nana's walnut cordial: elderflower cordial 8% sugar=45", PANTRY)
    found = PANTRY.with_own([own]).resolve("nanas walnut cordial").ingredient
    assert (found.abv, found.sugar, found.acid) == (8, 45, PANTRY["elderflower cordial"].acid)
    assert "nuts" in found.allergens


@pytest.mark.parametrize("text", ["gin: vodka", "Mine", "Mine: zorble", "Mine: gin 120%", "bleach: gin"])
def test_a_bad_own_ingredient_is_refused(text):
    with pytest.raises(Refusal):
        parse_own(text, PANTRY)


@given(st.sampled_from(sorted(each.name for each in PANTRY)), st.sampled_from([str.upper, str.title]))
def test_case_and_spacing_do_not_matter(name, case):
    assert PANTRY.resolve(f" {case(name).replace(' ', '  ')} ", whole=True).ingredient == PANTRY[name]


@given(st.text(max_size=60))
def test_any_text_is_an_ingredient_or_a_refusal(text):
    with suppress(Refusal):
        assert PANTRY.resolve(text).ingredient.name in PANTRY
