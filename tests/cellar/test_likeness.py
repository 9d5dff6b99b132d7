import pytest

from engine.drinks.likeness import CLOSE, distance, is_same_drink, shape_of
from engine.drinks.own_ingredients import parse_own
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method
from engine.drinks.recipe_text import parse_recipe

DAIQUIRI = "60 ml white rum, 22.5 ml lime, 22.5 ml simple syrup"


def shape(text):
    pantry = load_pantry().with_own([parse_own("Velmora: liqueur", load_pantry())[0]])
    return shape_of(parse_recipe(text, pantry).recipe(Method.SHAKEN))


@pytest.mark.parametrize(
    ("text", "is_same", "is_close"),
    [
        ("50 ml white rum, 25 ml lime, 15 ml rich simple syrup, 1 twist lime", True, True),
        ("60 ml white rum, 22.5 ml lemon, 22.5 ml simple syrup", False, True),
        (f"{DAIQUIRI}, 5 ml Velmora", False, True),
        ("30 ml gin, 30 ml Campari, 30 ml sweet vermouth", False, False),
    ],
)
def test_how_like_a_daiquiri(text, is_same, is_close):
    assert is_same_drink(shape(text), shape(DAIQUIRI)) == is_same
    assert (distance(shape(text), shape(DAIQUIRI)) < CLOSE) == is_close
