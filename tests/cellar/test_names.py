"""Wine, beer and whisky as people and other apps name them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.drinks.beers import beer_style
from engine.drinks.catalogue import KINDS, did_you_mean, ends_in_age, entries, identify
from engine.drinks.wines import describe_wine

WORDS = sorted({word for kind in KINDS for entry in entries(kind) for word in entry.name.split()})


@pytest.mark.parametrize(
    ("typed", "filed"),
    [
        ("Ardbeg 10 9", "whisky, Peated Single Malt, Islay"),
        ("2019 Rioja reserva 7", "wine, Tempranillo, Rioja"),
        ("guinness 8", "beer, Irish Stout"),
        ("rosé 6", "wine, Rosé"),
        ("blue moon 6", "beer, Witbier"),
        ("cocktail: blue moon 6", "Rated Blue Moon 6"),
        ("1664 5", "beer, Pale Lager"),
    ],
)
def test_rating_by_name(ask, typed, filed):
    assert filed in ask(f"/rate {typed}").text


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("makers mark", "Wheated Bourbon"),
        ("bulleit rye", "Rye"),
        ("Glenmorangie Quinta Ruban port cask", "Single Malt"),
        ("Jameson Caskmates Stout Edition", "Irish Blend"),
        ("Port Charlotte 10", "Peated Single Malt"),
        ("islay scotch", "Peated Single Malt"),
        ("chateauneuf du pape", "Rhône-style Red Blend"),
        ("St Emilion grand cru", "Bordeaux-style Red Blend"),
        ("red sancerre", "Pinot Noir"),
        ("white rioja", "Macabeo"),
        ("NZ sauv blanc", "Sauvignon Blanc"),
        ("Yellow Tail chardonnay", "Chardonnay"),
        ("house red", "Red wine"),
        ("Blanc de Noirs", "Champagne Blend"),
        ("sierra nevada", "American Pale Ale"),
        ("sierra nevada stout", "Stout"),
        ("Erdinger alkoholfrei", "Low Alcohol Beer"),
        ("bourbon barrel aged stout", "Barrel-Aged Stout"),
        ("a pint of bitter", "Bitter"),
        ("barley wine", "Barleywine"),
        ("Chardonnay saison", "Saison"),
    ],
)
def test_names_as_typed(name, style):
    assert identify(name).style == style


@pytest.mark.parametrize(
    "name", ["bourbon and coke", "Porto Flip", "red snapper", "mulled wine", "white claw"]
)
def test_what_only_sounds_like_one(name):
    assert identify(name) is None


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("IPA - Imperial / Double", "Double IPA"),
        ("Imperial / Double IPA", "Double IPA"),
        ("IPA - New England / Hazy", "New England IPA"),
        ("Pale Wheat Ale - American", "American Wheat"),
        ("Stout - Milk / Sweet", "Milk Stout"),
        ("Non-Alcoholic - IPA", "Low Alcohol Beer"),
        ("Lager - Winter", "Lager"),
    ],
)
def test_other_apps_beer_styles(theirs, ours):
    assert beer_style(theirs).name == ours


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("Les Cailloux", {"place": "Lirac", "colour": "White Wine"}, ("Rhône-style White Blend", "white")),
        ("Nebbiolo", {"colour": "Rosé Wine"}, ("Rosé", "rosé")),
        ("Mouton Cadet", {"place": "Bordeaux Sauternes"}, ("Bordeaux-style White Blend", "dessert")),
        ("Old Barn", {"grapes": "Riesling", "colour": "White - Sparkling"}, ("Riesling", "sparkling")),
    ],
)
def test_a_wines_other_fields(name, fields, expected):
    wine = describe_wine(name, **fields)
    assert (wine.style, wine.group) == expected


def test_a_number_may_be_an_age():
    assert all(map(ends_in_age, ["Talisker 10", "Rochefort 8", "tawny port 10"]))
    assert not any(map(ends_in_age, ["Talisker 7", "Talisker 18 10", "guinness 8", "Rioja 10"]))


def test_a_typo_is_offered_mended_and_never_taken():
    assert identify("Laphroig 10") is None and did_you_mean("Laphroig 10")[0] == "Laphroaig 10"


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=5).map(" ".join))
def test_any_words_keep_their_name_whatever_their_case(text):
    drink, shouted = identify(text), identify(text.replace("a", "A"))
    assert (drink and drink.style) == (shouted and shouted.style)
    assert drink is None or drink.name == " ".join(text.split())
