from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.drinks.ingredient import Role
from engine.drinks.measures import Unit, lines, pourable_steps
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Pour
from engine.drinks.recipe_text import MAX_TEXT, parse_recipe
from engine.errors import Refusal

PANTRY = load_pantry()
DAIQUIRI = [("rum", 60), ("lime juice", 30), ("simple syrup", 15)]
LIST = "2 oz rum\n1 oz lime juice\n1/2 oz simple syrup\n"
WEB_PAGE = """Classic Daiquiri
Jump to Recipe
★★★★★ 4.8 from 120 votes
Three things make the best drink of the summer.
Prep Time: 5 mins
Servings: 2
INGREDIENTS
1x 2x 3x
▢ 4 fluid ounces rum
▢ 2 ounces lime juice, freshly squeezed
▢ 1 ounce simple syrup, or to taste
Garnish: lime wheel
Instructions
1. Add the rum, lime juice and syrup to a shaker with 1 cup of ice. Shake for 15 seconds.
2. Strain into a 6 oz coupe glass.
Nutrition
Calories: 200kcal
https://example.com/daiquiri
"""


def read(text):
    return parse_recipe(text, PANTRY)


def poured(text):
    return [(pour.ingredient.name, pytest.approx(pour.ml)) for pour in read(text).pours]


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        WEB_PAGE,
        "2 oz rum, 1 oz lime, 1/2 oz simple syrup, shaken",
        "60 rum 30 lime 15 simple",
        "60 rum/30 lime/15 simple",
        "60 rum+30 lime+15 simple",
        "6 cl rum; 3 cl lime; 1,5 cl sugar syrup",
        "rum 2 oz\r\nlime juice 1 oz\r\nsimple ½ oz",
        "2\noz\nrum\n1\noz\nlime juice\n1/2\noz\nsimple syrup",
        "Daiquiri\nRum\n60 ml\nLime juice\n30 ml\nSimple syrup\n15 ml",
        "| Ingredient | Amount |\n|---|---|\n| Rum | 60 ml |\n| Lime | 30 ml |\n| Simple | 15 ml |",
        "1. 60 ml rum\n2. 30 ml lime\n3. 15 ml simple\n4. Shake",
        "[14:02] Sam: 2oz rum, 1oz lime, .5oz simple",
        "try this 🍹 2oz rum 1 lime .5 simple shake it, so good",
        "Shake 2 oz rum, an ounce of lime juice and 1/2 oz simple syrup with ice. Strain into a coupe.",
        "Two ounces of rum, one ounce of lime and half an ounce of simple syrup.",
        "rum, lime, simple 2:1:0.5",
        "Daiquiri for 2: 120 ml rum, 60 ml lime, 30 ml simple",
        "2 x 30ml rum, 30ml lime, shaken, 15ml simple",
        f"For the simple syrup:\n1 cup sugar\n1 cup water\nFor the cocktail:\n{LIST}",
        "2 oz rum\nNotes: any will do\n1 oz lime\n1/2 oz simple",
    ],
)
def test_one_drink_however_it_is_written(text):
    assert poured(text) == DAIQUIRI


def test_a_page_keeps_its_name_method_glass_and_garnish():
    typed = read(WEB_PAGE)
    assert (typed.name, typed.method, typed.glass) == ("Classic Daiquiri", Method.SHAKEN, "coupe")
    assert (typed.garnish, typed.notes) == ("lime wheel", ("It serves 2, so I divided it for one.",))


def test_a_brand_after_a_comma_is_the_same_line():
    assert poured("2 oz rye\n1 oz sweet vermouth, Carpano Antica") == [
        ("rye whiskey", 60),
        ("sweet vermouth", 30),
    ]


def test_one_amount_for_several():
    assert {pour.ml for pour in read("¾ oz each bourbon, Aperol, Amaro Nonino and lemon").pours} == {22.5}


@pytest.mark.parametrize("text", ["2/3 gin, 1/3 dry vermouth", "66.67% gin\n33.33% dry vermouth"])
def test_shares_that_add_up_are_proportions(text):
    assert [(pour.ingredient.abv, round(pour.ml)) for pour in read(text).pours] == [(40, 60), (17.5, 30)]


def test_a_top_up_in_the_method_is_required_and_its_volume_stated():
    typed = read("50 gin, top with tonic")
    assert [(pour.name, pour.ml, pour.top) for pour in typed.pours] == [
        ("gin", 50, False),
        ("tonic water", 100, True),
    ]
    assert "I assumed 100 ml" in typed.notes[0]


@pytest.mark.parametrize(
    ("step", "added"),
    [
        ("Shake. Float 15 ml overproof rum on top.", ("overproof rum", 15)),
        ("Shake, then add a splash of cream.", ("cream", 10)),
        ("Rinse a chilled glass with absinthe. Shake.", ("absinthe", 1)),
        ("Method: shake and top with champagne.", ("champagne", 75)),
        ("Top up with Acme ginger ale", ("ginger ale", 100)),
    ],
)
def test_what_only_the_method_pours_is_counted_out_loud(step, added):
    assert poured(LIST + step) == [*DAIQUIRI, added]
    assert any(added[0] in note for note in read(LIST + step).notes)


def test_the_method_does_not_count_the_list_twice():
    text = "2 oz gin\n4 oz soda\nPour 2 oz gin over ice. Top with the soda. Add more soda if you like."
    assert poured(text) == [("gin", 60), ("soda water", 120)]


def test_two_rums_in_a_sentence_are_two_lines():
    assert poured("Stir 1 oz white rum and 1 oz dark rum") == [("white rum", 30), ("dark rum", 30)]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (f"{LIST}Shake, add 1 oz of zorble and strain.", "zorble"),
        (f"{LIST}Shake and strain. Top with zorble.", "zorble"),
        (f"{LIST}Shake with the egg white.", "egg white"),
        (f"DAIQUIRI\nJennings Cox, 1898\n{LIST}", "Jennings Cox"),
        (f"{LIST}Shake.\nVariations\n2 oz gin", "variations"),
        (f"Egg white\n{LIST}", "Egg white"),
        (f"{LIST}For the simple syrup:\n1 cup sugar\n1 cup water", "simple syrup"),
    ],
)
def test_what_is_left_out_is_named(text, word):
    assert poured(text) == DAIQUIRI
    assert any(word in note for note in read(text).notes)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{LIST}1 oz zorble", "zorble"),
        (f"{LIST}Zorble\nshake", "Zorble"),
        ("Shake 2 oz rum and 1 oz zorble", "zorble"),
        (f"{LIST}Shake, then add 1 oz methanol.", "not safe"),
        ("2:1:1 rum lime", "each number"),
        ("1 twist orange", "nothing to pour"),
        ("1 oz gin\n" * 31, "30 ingredients"),
        ("gin " * MAX_TEXT, "too long"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_cannot_be_read_is_refused_by_name(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


@pytest.mark.parametrize("piece", ["1-", "1 ", "(", "1 (", "a", "1 oz ", "1:", "-", "top with ", "fresh "])
def test_a_long_run_of_one_piece_is_refused(piece):
    with pytest.raises(Refusal):
        read(f"2 oz gin {piece * MAX_TEXT}"[: MAX_TEXT - 7] + " zorble")


LIQUIDS = [
    each for each in PANTRY if each.role not in (Role.PRODUCE, Role.SEASONING, Role.ICE) and not each.unit
]
POURS = st.builds(Pour, st.sampled_from(LIQUIDS), st.sampled_from(pourable_steps(Unit.OZ)))


@given(st.lists(POURS, min_size=1, max_size=6), st.sampled_from(["ml", "cl", "oz"]), st.sampled_from(",;\n"))
def test_a_recipe_as_it_is_shown_reads_back_the_same(pours, unit, between):
    shown = lines(pours, Unit(unit))
    text = f"{between} ".join(line.text for line in shown)
    assert poured(text) == [(line.pour.ingredient.name, line.pour.ml) for line in shown]


WORDS = "2 1/2 0 1-2 2:1 oz ml dash parts gin lime egg soda shake top with and of for garnish: ( ) , . % + \n"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join) | st.text(max_size=60))
def test_any_text_is_a_drink_or_a_refusal(text):
    with suppress(Refusal):
        assert sum(pour.ml for pour in read(text).pours) > 0
