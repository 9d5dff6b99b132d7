import pytest

from engine.drinks.exclusions import parse_exclusion
from engine.drinks.pantry import load_pantry
from engine.errors import Refusal

PANTRY = load_pantry()


def forbids(words, name):
    return parse_exclusion(words, PANTRY)[0].forbids(PANTRY.resolve(name).ingredient)


@pytest.mark.parametrize(
    ("words", "ruled_out", "allowed"),
    [
        ("whisky", "Maker's Mark", "gin"),
        ("whisky", "Baileys", "Amarula"),
        ("gin", "sloe gin", "ginger beer"),
        ("rum", "Malibu", "vodka"),
        ("citrus", "Cointreau", "Campari"),
        ("grapefruit", "Squirt", "lemonade"),
        ("nuts", "Disaronno", "coconut cream"),
        ("hazelnuts", "Frangelico", "peanut butter"),
        ("dairy", "RumChata", "oat milk"),
        ("egg white", "egg", "aquafaba"),
        ("vegan", "Drambuie", "maple syrup"),
        ("vegetarian", "Bloody Mary mix", "cream"),
        ("alcohol", "Angostura", "alcohol-free gin"),
        ("cucumber", "cucumber vodka", "vodka"),
        ("nuts dairy", "milk", "gin"),
    ],
)
def test_an_exclusion_reaches_down_the_tree_and_no_further(words, ruled_out, allowed):
    assert forbids(words, ruled_out)
    assert not forbids(words, allowed)


@pytest.mark.parametrize("words", ["Nut", "nut allergy", "I'm allergic to nuts", "nut-free", "no nuts"])
def test_an_allergy_is_read_however_it_is_put(words):
    assert parse_exclusion(words, PANTRY) == parse_exclusion("nuts", PANTRY)


@pytest.mark.parametrize(("typo", "name"), [("nutz", "orgeat"), ("diary", "cream"), ("wallnuts", "nocino")])
def test_a_misspelt_allergen_rules_out_as_much_and_is_corrected(typo, name):
    assert forbids(typo, name)
    assert typo in parse_exclusion(typo, PANTRY)[1]


def test_a_brand_says_that_it_stands_for_its_kind():
    assert forbids("Tanqueray", "Beefeater")
    assert "gin" in parse_exclusion("Tanqueray", PANTRY)[1]


@pytest.mark.parametrize("words", ["zorble", "allergic to", ""])
def test_an_unknown_exclusion_is_refused(words):
    with pytest.raises(Refusal):
        parse_exclusion(words, PANTRY)
