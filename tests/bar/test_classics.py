import pytest
from msgspec.structs import replace

from engine.drinks.classics import load_book
from engine.drinks.ingredient import Role
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method
from engine.drinks.recipe_text import parse_recipe
from engine.mixing.physics import finish, is_top
from engine.mixing.serving import usual_method

BOOK = load_book()


def typed(text):
    recipe = parse_recipe(text, load_pantry())
    return recipe.recipe(usual_method(recipe.pours))


def faults(recipe):
    """What no established drink does. Looser than a family's range, which a famous oddity may leave."""
    glass = finish(recipe)
    roles = {pour.ingredient.role for pour in recipe.pours}
    is_pudding = any(pour.ingredient.fat for pour in recipe.pours)
    is_savoury = any(
        pour.ingredient.flavours.get("savoury", 0) > 0.5 and pour.ml > 20 for pour in recipe.pours
    )
    checks = {
        "size": glass.volume_ml < 35 or glass.volume_ml > 500,
        "too strong": glass.abv > 43 or glass.alcohol_g > (50 if recipe.name == "Zombie" else 37),
        "cloying": glass.sugar > (40 if is_pudding else 17),
        "too sour": glass.acid > 1.5,
        "sour with nothing to offset it": glass.acid > 0.7
        and glass.sugar < 3 * glass.acid
        and not is_savoury,
        "stirred citrus": recipe.method is Method.STIRRED and Role.SOUR in roles and glass.acid > 0.6,
        "unshaken egg": Role.EGG in roles and recipe.method not in (Method.SHAKEN, Method.HOT),
        "nothing to mix": recipe.method is Method.SHAKEN and all(map(is_top, recipe.pours)),
    }
    return [fault for fault, found in checks.items() if found]


def test_every_classic_is_plausibly_balanced():
    assert {classic.name: found for classic in BOOK if (found := faults(classic.recipe))} == {}


@pytest.mark.parametrize(
    "slip",
    [
        "600 ml gin, 10 ml dry vermouth",
        "60 ml rum, 22 ml lime juice, shaken",
        "30 ml gin, 60 ml simple syrup",
    ],
)
def test_a_slip_in_the_table_would_be_noticed(slip):
    assert faults(typed(slip))


def test_the_book_is_broad():
    assert len(BOOK) >= 500
    assert sum("iba" in classic.tags for classic in BOOK) == 102
    assert sum("tiki" in classic.tags for classic in BOOK) >= 40
    assert sum(finish(classic.recipe).abv < 0.5 for classic in BOOK) >= 40


def test_every_name_leads_to_its_own_drink():
    for classic in BOOK:
        for name in (classic.name, *classic.aliases):
            assert BOOK.find(name, typos=False) is classic


def test_only_pourable_ingredients_are_called_for_and_each_once():
    pourable = {ingredient.name for ingredient in load_pantry()}
    for classic in BOOK:
        names = [pour.ingredient.name for pour in classic.recipe.pours]
        assert len(set(names)) == len(names) > 1, classic.name
        assert pourable.issuperset(names), classic.name


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("pina colada", "Piña Colada"),
        ("VIEUX CARRE", "Vieux Carré"),
        ("bees knees", "Bee's Knees"),
        ("the last word", "Last Word"),
        ("corpse reviver #2", "Corpse Reviver No. 2"),
        ("corpse reviver 1", "Corpse Reviver No. 1"),
        ("gin & tonic", "Gin and Tonic"),
        ("dark n stormy", "Dark 'n' Stormy"),
        ("negroni cocktail", "Negroni"),
        ("champagne cocktail", "Champagne Cocktail"),
        ("maitai", "Mai Tai"),
        ("whisky smash", "Whiskey Smash"),
        ("daquiri", "Daiquiri"),
        ("negorni", "Negroni"),
        ("margerita", "Margarita"),
        ("expresso martini", "Espresso Martini"),
    ],
)
def test_a_name_is_found_however_it_is_typed(said, name):
    assert BOOK.find(said).name == name


@pytest.mark.parametrize(
    "said", ["", "the", "gin", "xyzzy", "rum gimlet", "french 77", "corpse reviver 3", "gin cola", "coffee"]
)
def test_another_name_is_not_taken_for_a_typo(said):
    assert BOOK.find(said) is None


def test_each_classic_is_nearest_to_itself_or_to_its_twin():
    for classic in BOOK:
        like = BOOK.nearest(replace(classic.recipe, name=""))
        assert like.is_same, classic.name
        assert classic.fame < 3 or like.classic is classic


@pytest.mark.parametrize(
    ("recipe", "name", "is_same"),
    [
        ("2 oz white rum, 1 oz lime juice, 1/2 oz rich simple syrup", "Daiquiri", True),
        ("2 oz bourbon, 3/4 oz lemon, 3/4 oz simple syrup, 1 egg white", "Whiskey Sour", True),
        ("40 ml gin, 25 ml Campari, 25 ml sweet vermouth", "Negroni", True),
        ("50 ml gin, 15 ml lemon juice, 120 ml soda", "Gin Rickey", False),
        ("30 ml gin, 30 ml Campari, 30 ml sweet vermouth, 2 dashes orange bitters", "Negroni", False),
    ],
)
def test_a_recipe_is_recognised(recipe, name, is_same):
    like = BOOK.nearest(typed(recipe))
    assert (like.classic.name, like.is_same) == (name, is_same)


def test_an_original_is_near_nothing():
    assert BOOK.nearest(typed("45 ml aquavit, 30 ml pear juice, 15 ml Suze")) is None
