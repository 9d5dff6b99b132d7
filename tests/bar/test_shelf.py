import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.drinks.classics import load_book
from engine.drinks.exclusions import Exclusions
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe_text import parse_recipe
from engine.mixing.physics import finish
from engine.mixing.serving import usual_method
from engine.mixing.shelf import Bottle, Shelf
from engine.mixing.shopping import needs_of_classics, times_called_for
from engine.mixing.supply import usual_swaps

PANTRY, BOOK = load_pantry(), load_book()


def shelf(*names, swaps=None, avoid=()):
    return Shelf([Bottle(PANTRY[name]) for name in names], swaps, Exclusions(frozenset(avoid)))


def classic(name):
    return BOOK.find(name).recipe


def test_the_swap_table_names_real_ingredients():
    names = {name for wanted, stand_ins in usual_swaps().items() for name in (wanted, *stand_ins)}
    assert names <= {ingredient.name for ingredient in PANTRY}


@pytest.mark.parametrize(
    ("relative", "base"),
    [
        ("sloe gin", "gin"),
        ("flavoured gin", "gin"),
        ("Old Tom gin", "gin"),
        ("vanilla vodka", "vodka"),
        ("spiced rum", "white rum"),
        ("coconut rum", "rum"),
        ("cinnamon whisky", "bourbon"),
        ("lime cordial", "lime juice"),
        ("tonic water", "soda water"),
        ("cream sherry", "fino sherry"),
        ("Clamato", "tomato juice"),
    ],
)
def test_a_flavoured_or_sweetened_relative_is_not_its_base(relative, base):
    assert shelf(relative).supply(base) is None


def test_an_unspecified_rum_does_for_white_rum_but_a_dark_one_does_not():
    assert shelf("rum").supply("white rum").swap == "rum for white rum"
    assert shelf("dark rum").supply("white rum") is None


def test_the_thing_itself_comes_before_a_descendant_a_preparation_or_a_swap():
    assert shelf("navy strength gin", "gin").supply("gin").bottle.name == "gin"
    assert shelf("sugar", "simple syrup").supply("simple syrup").steps == ()
    assert shelf("rye whiskey", "bourbon").supply("bourbon").swap == ""


def test_a_preparation_may_need_several_things_and_other_preparations():
    assert shelf("raspberries").supply("raspberry syrup") is None
    assert len(shelf("passion fruit", "sugar").supply("passion fruit syrup").steps) == 3


def test_rich_syrup_is_measured_to_bring_the_same_sugar():
    made = shelf("white rum", "lime", "rich simple syrup").adapt(classic("Daiquiri")).recipe
    assert made.pours[2].ml == 15
    assert made.pours[2].ml * made.pours[2].ingredient.sugar == pytest.approx(22.5 * 61.5, rel=0.05)


def test_a_swap_changes_the_strength():
    sidecar = classic("Sidecar")
    adapted = shelf("cognac", "lemon", "blue curaçao", swaps={"triple sec": ["blue curaçao"]}).adapt(sidecar)
    assert adapted.swaps == ("blue curaçao for triple sec",)
    assert finish(adapted.recipe).abv < finish(sidecar).abv - 1


def test_a_typed_recipe_needs_neither_its_garnish_nor_its_very_form_of_sugar_and_lime():
    typed = parse_recipe("60 ml cachaça, 1/2 lime, 2 tsp sugar, 1 twist orange, ice", PANTRY)
    recipe = typed.recipe(usual_method(typed.pours))
    adapted = shelf("cachaça", "lime juice", "simple syrup").adapt(recipe)
    assert adapted.missing == ()
    assert [pour.unit for pour in adapted.recipe.pours[:3]] == ["", "", ""]
    assert finish(adapted.recipe).sugar == pytest.approx(finish(recipe).sugar, rel=0.15)


def test_usable_holds_quick_preparations_and_nothing_avoided():
    usable = {each.name for each in shelf("gin", "lime", "sugar", "egg", "mint", avoid=["egg"]).usable()}
    assert {"gin", "lime juice", "simple syrup", "water"} <= usable
    assert usable.isdisjoint({"egg", "egg white", "mint syrup"})


COMMON = [name for name, _ in times_called_for().most_common(60)] + ["sugar", "egg", "lime", "honey", "rum"]


@given(
    st.sets(st.sampled_from(COMMON), min_size=25),
    st.sets(
        st.sampled_from(["gin", "whiskey", "rye whiskey", "egg", "nuts", "lime", "sugar", "alcohol"]),
        max_size=2,
    ),
)
def test_what_is_made_is_complete_and_breaks_no_exclusion(names, avoid):
    home = shelf(*sorted(names), swaps={"gin": ["vodka"], "lemon juice": ["lime juice"]}, avoid=avoid)
    recipes = [each.recipe for each in BOOK]
    for position in home.makes(needs_of_classics()):
        adapted = home.adapt(recipes[position])
        assert not adapted.missing
        assert not home.exclusions.conflicts(adapted.recipe)
