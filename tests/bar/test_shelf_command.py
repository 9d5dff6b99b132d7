import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.commands.bar.shelf_words import read_list
from engine.drinks.pantry import load_pantry
from tests.bar.replies import names, poured, press

PASTED = """My bar in January

GIN:
- Tanqueray (half full)
- Four Foxes
Whisk(e)y
1. Buffalo Trace 750ml
2. Laphroaig 10

Agave: Espolòn Blanco, Del Maguey Vida
Bitters: Angostura, orange
Liqueurs
Cointreau x2
Rothman & Winter Violette
limes: 6
"""


def kinds(text):
    return [match.ingredient.name for match in read_list(text, load_pantry()).matches]


def test_headings_bullets_and_amounts_are_no_bottles():
    assert kinds(PASTED) == [
        *("gin", "gin", "bourbon", "Islay Scotch", "blanco tequila", "mezcal"),
        *("Angostura bitters", "orange bitters", "triple sec", "crème de violette", "lime"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("gin campari sweet vermouth", ["gin", "Campari", "sweet vermouth"]),
        ("a bottle of gin & some tonic", ["gin", "tonic water"]),
        ("Tanqueray Campari", ["gin", "Campari"]),
        ("Rum: Bacardi, dark, Juice: cranberry", ["white rum", "dark rum", "cranberry juice"]),
        ("Absolut vanilla", ["vanilla vodka"]),
        ("sweet and dry vermouth", ["sweet vermouth", "dry vermouth"]),
        ("Wray & Nephew; 151 rum", ["overproof rum", "151 rum"]),
        ("gin\r\nvermouth\r\nbitters", ["gin", "sweet vermouth", "Angostura bitters"]),
        ("Gin\nTanqueray\nRum\nBacardi", ["gin", "white rum"]),
        ("Tanqueray\tgin\t700ml", ["gin"]),
        ("2:1 simple syrup, cranberry", ["rich simple syrup", "cranberry juice"]),
    ],
)
def test_a_list_is_read_as_people_type_it(text, expected):
    assert kinds(text) == expected


@given(st.lists(st.sampled_from([*"\n\n,:()-#&1 \t", "gin", "Campari", " and ", "foo", "x2", "Bitters"])))
def test_no_list_yields_more_bottles_than_it_names(pieces):
    assert len(kinds("".join(pieces))) <= sum(piece[0].isalpha() for piece in pieces)


def test_an_unknown_name_is_reported_and_costs_no_other(ask):
    reply = ask("/shelf add gin, blorp, Campari")
    assert "Not added. I don't know the ingredient “blorp”" in reply.text
    assert names(ask("/shelf")) == ["gin", "Campari"]


@pytest.mark.parametrize(
    "words",
    ["remove limes", "I ran out of limes", "I've used up the limes", "no more lime", "we're out of limes"],
)
def test_running_out_takes_it_off(ask, words):
    ask("/shelf I also have gin and limes")
    ask(f"/shelf {words}")
    assert names(ask("/shelf")) == ["gin"]


@pytest.mark.parametrize("words", ["gin?", "do I have gin?"])
def test_a_question_changes_nothing(ask, words):
    assert "gin" in names(ask(f"/shelf {words}"))
    assert names(ask("/shelf")) == []


def test_a_brand_is_removed_alone_and_a_kind_with_all_its_brands(ask):
    ask("/shelf add Tanqueray, Beefeater, Hendrick's, sloe gin")
    ask("/shelf remove tanqueray")
    assert names(ask("/shelf")) == ["Beefeater", "Hendrick's", "sloe gin"]
    ask("/shelf remove all the gin")
    assert names(ask("/shelf")) == ["sloe gin"]


def test_a_strength_updates_a_bottle_and_another_brand_is_another_bottle(ask):
    ask("/shelf add Beefeater, whiskey (Jameson), whiskey (Buffalo Trace)")
    assert "Beefeater (gin, 44%)" in ask("/shelf add Beefeater 44%").text
    assert len(names(ask("/shelf"))) == 3


def test_clearing_can_be_undone(ask):
    ask("/shelf add gin, limes")
    cleared = ask("/shelf remove everything")
    assert names(ask("/shelf")) == []
    press(ask, cleared, "Undo")
    assert names(ask("/shelf")) == ["gin", "lime"]


def test_every_row_of_the_browser_ticks_and_unticks_itself(ask):
    rows = names(ask("/shelf browse"))
    ask(f"/shelf add {', '.join(rows)}")
    assert [item.name for item in ask("/shelf browse").items if not item.ticked] == []
    ask(ask("/shelf browse campari").items[0].command)
    assert [item.name for item in ask("/shelf browse").items if not item.ticked] == ["Campari"]


def test_a_recipe_is_poured_from_the_bottles_on_the_shelf(ask):
    usual = ask("/recipe negroni").recipe.abv
    ask("/shelf add Tanqueray (47.3%), Campari, Carpano Antica")
    negroni = ask("/recipe negroni")
    assert poured(negroni) == ["Tanqueray (47.3%)", "Campari", "Carpano Antica"]
    assert negroni.recipe.abv > usual


def test_an_invented_drink_uses_only_the_shelf_and_what_is_named(ask):
    ask("/shelf add gin, limes, sugar, soda")
    allowed = {
        "gin",
        "lime",
        "lime juice",
        "sugar",
        "simple syrup",
        "rich simple syrup",
        "soda water",
        "water",
    }
    assert set(poured(ask("/make"))) <= allowed
    assert set(poured(ask("/make mint"))) - allowed == {"mint"}
    assert "Not on your shelf: Campari and sweet vermouth." in ask("/make negroni").text


def test_a_swap_that_could_go_either_way_is_asked_about(ask):
    question = ask("/swap Campari with Aperol")
    assert not question.ok
    press(ask, question, "Use Aperol")
    assert names(ask("/swap")) == ["Aperol for Campari"]
    assert not ask("/swap gin for soda water").ok
