import pytest

from engine.drinks.classics import load_book
from tests.bar.replies import WELL_STOCKED, names, poured


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("MARGERITA", "Margarita"),
        ("how do I make a mojito?", "Mojito"),
        ("a negroni please", "Negroni"),
        ("pornstar", "Porn Star Martini"),
        ("vodka mule", "Moscow Mule"),
        ("mojito 0%", "Virgin Mojito"),
    ],
)
def test_a_drink_is_found_by_its_name(ask, words, name):
    assert ask(f"/recipe {words}").recipe.name == name


@pytest.mark.parametrize(
    ("words", "found", "not_found"),
    [
        ("mezcl", "Naked and Famous", "Margarita"),
        ("gin campari", "Negroni", "Americano"),
        ("gin or vodka", "Moscow Mule", "Daiquiri"),
        ("blanco tequila", "Margarita", "Daiquiri"),
        ("rum", "Cable Car", "Chartreuse Swizzle"),
        ("coffee", "Espresso Martini", "Negroni"),
        ("smoky", "Penicillin", "Manhattan"),
        ("sour", "Daiquiri", "Cuba Libre"),
        ("sweet", "Grasshopper", "Negroni"),
        ("dry", "Dry Martini", "Piña Colada"),
        ("long gin", "Tom Collins", "Gimlet"),
        ("creamy no egg", "White Russian", "Eggnog"),
        ("iba gin", "Negroni", "Gimlet"),
        ("tiki", "Zombie", "Between the Sheets"),
        ("mocktail", "Shirley Temple", "Bitters and Soda"),
        ("pina", "Piña Colada", "Caipirinha"),
    ],
)
def test_drinks_are_found_by_ingredient_flavour_or_part_of_a_name(ask, words, found, not_found):
    listed = names(ask(f"/recipe {words}"))
    assert found in listed
    assert not_found not in listed


def test_the_drinks_with_most_of_a_flavour_come_first(ask):
    bitter = names(ask("/recipe bitter"))
    assert bitter.index("Old Pal") < bitter.index("Espresso Martini")


def test_no_words_list_the_whole_book(ask):
    assert names(ask("/recipe")) == [classic.name for classic in load_book()]


def test_a_classic_with_a_condition_meets_it_or_says_that_it_cannot(ask):
    assert "egg white" not in poured(ask("/recipe whiskey sour no egg"))
    refusal = ask("/recipe negroni 0%")
    assert not refusal.ok
    assert refusal.actions[0].command == "/make negroni 0%"


def test_a_saved_recipe_is_found_and_counted_like_a_classic(ask):
    ask("/check 45 ml aquavit, 30 ml pear juice, 15 ml Suze")
    ask("/save Orchard Walk")
    assert ask("/recipe orchrad walk").recipe.name == "Orchard Walk"
    assert "Orchard Walk" in names(ask("/recipe aquavit"))
    ask("/shelf add aquavit, pear juice")
    assert names(ask("/buy for orchard walk")) == ["Suze"]


def test_the_shelf_can_be_searched_too(ask):
    ask(f"/shelf add {WELL_STOCKED}")
    assert "Moscow Mule" in names(ask("/canmake mule"))
    assert set(names(ask("/canmake bourbon"))) < set(names(ask("/canmake")))
    assert names(ask("/canmake palomma")) == ["grapefruit soda"]
    assert not ask("/canmake zzz").ok


@pytest.mark.parametrize(("loved", "hated"), [("Negroni", "Daiquiri"), ("Daiquiri", "Negroni")])
def test_taste_orders_the_list(ask, loved, hated):
    ask(f"/shelf add {WELL_STOCKED}")
    ask(f"/rate {loved} 10")
    ask(f"/rate {hated} 2")
    listed = ask("/canmake")
    ratings = [item.predicted for item in listed.items]
    assert ratings == sorted(ratings, reverse=True)
    assert names(listed).index(loved) < names(listed).index(hated)


def test_taste_steers_what_is_bought(ask):
    bitter, sour = ["Negroni", "Americano", "Boulevardier", "Old Pal"], ["Gimlet", "Daiquiri", "Whiskey Sour"]
    for who, (loved, hated) in enumerate([(bitter, sour), (sour, bitter)], start=1):
        ask("/shelf add gin, bourbon, sweet vermouth, dry vermouth, sugar, soda", who=who)
        for name in loved + hated:
            ask(f"/rate {name} {10 if name in loved else 1}", who=who)
    assert not names(ask("/buy", who=1))[0].startswith(("lemon", "lime"))
    assert names(ask("/buy", who=2))[0].startswith(("lemon", "lime"))
