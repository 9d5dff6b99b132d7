"""What has to stay true when someone edits the tables."""

from collections import Counter

import pytest

from engine.drinks.flavours import AXES
from engine.drinks.ingredient import Role
from engine.drinks.ingredient_words import name_key
from engine.drinks.pantry import load_pantry
from engine.drinks.preparations import load_preparations
from engine.files import read_table, split_cell

PANTRY = load_pantry()
ALL = PANTRY.tree.ingredients
ROWS = read_table("ingredients")
ALLERGENS = {
    *("nuts", "peanuts", "dairy", "egg", "gluten", "soy", "fish", "shellfish"),
    *("celery", "mustard", "sesame", "sulphites", "caffeine"),
}


def test_each_parent_comes_before_its_children():
    seen = {""}
    for row in ROWS:
        assert row["parent"] in seen, row["name"]
        seen.add(row["name"])
    assert len(list(PANTRY)) >= 350


def test_no_name_is_claimed_twice():
    claims = {
        (name_key(alias.partition(" @")[0]), row["name"])
        for row in ROWS
        for alias in (row["name"], *split_cell(row["aliases"]))
    }
    assert [key for key, count in Counter(key for key, _ in claims).items() if count > 1] == []


def test_every_name_finds_its_ingredient():
    for name in PANTRY.tree.names.values():
        match = PANTRY.find_kind(name.text)
        assert match is not None, name.text
        assert (match.ingredient.name, match.correction) == (name.ingredient, ""), name.text


def test_figures_are_possible():
    for each in PANTRY:
        assert 0 <= each.abv <= 96, each.name
        assert 0 <= each.sugar <= 160, each.name
        assert set(each.flavours) <= set(AXES), each.name
        assert set(each.allergens) <= ALLERGENS, each.name
        assert each.pour or each.count or each.role is Role.ICE, each.name


def test_an_allergen_reaches_all_that_is_made_with_it():
    for each in ALL.values():
        for source in filter(None, (each.parent, *each.contains)):
            assert set(ALL[source].allergens) <= set(each.allergens), (each.name, source)


def test_the_other_tables_name_real_things():
    named = {name for row in read_table("exclusions") for name in split_cell(row["excludes"])}
    named |= {name for each in load_preparations() for name in (each.makes, *each.needs)}
    named |= set(PANTRY.tree.means.values())
    assert named - ALLERGENS - ALL.keys() == {"alcohol"}


@pytest.mark.parametrize(
    ("name", "allergen"),
    [
        ("orgeat", "nuts"),
        ("falernum", "nuts"),
        ("Frangelico", "nuts"),
        ("walnut-infused bourbon", "nuts"),
        ("peanut syrup", "peanuts"),
        ("Baileys", "dairy"),
        ("sherbet", "dairy"),
        ("butter-washed rum", "dairy"),
        ("advocaat", "egg"),
        ("Worcestershire sauce", "fish"),
        ("Clamato", "shellfish"),
        ("Guinness", "gluten"),
        ("Noilly Prat", "sulphites"),
        ("Dr Pepper", "caffeine"),
    ],
)
def test_hidden_allergens_are_known(name, allergen):
    assert allergen in PANTRY.resolve(name).ingredient.allergens
