import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.drinks.classics import load_book
from engine.errors import Refusal
from engine.mixing.physics import MAX_ALCOHOL_G, finish
from engine.mixing.tweak_words import parse_tweaks
from engine.mixing.tweaks import tweak
from tests.mixing.drinks import PANTRY, amounts, classic, made, wish

MOVES = {
    "less sweet": ("sugar", -1), "sweeter": ("sugar", 1), "too sour": ("acid", -1), "more sour": ("acid", 1),
    "stronger": ("abv", 1), "lighter": ("abv", -1),
}  # fmt: skip


def tweaked(drink, words, request="", **changes):
    return tweak(drink, parse_tweaks(words, PANTRY), wish(request, **changes), PANTRY).recipe


@pytest.mark.parametrize(
    ("note", "read"),
    [
        ("A bit TOO SWEET, more lime", ["less sweet", "more lime"]),
        ("not strong enough", ["stronger"]),
        ("too much sweet vermouth", ["less sweet vermouth"]),
        ("make it 12,5%", ["12.5%"]),
        ("swap the gin for mezcal", ["with mezcal"]),
        ("lovely on a hot day", []),
    ],
)
def test_a_note_is_read_as_changes(note, read):
    assert list(map(str, parse_tweaks(note, PANTRY))) == read


@settings(max_examples=80)
@given(st.sampled_from([each.recipe for each in load_book()]), st.sampled_from(sorted(MOVES)))
def test_a_classic_moves_the_way_that_was_asked_or_not_at_all(drink, words):
    try:
        changed = tweaked(drink, words)
    except Refusal:
        return
    figure, way = MOVES[words]
    assert way * (getattr(finish(changed), figure) - getattr(finish(drink), figure)) > 0
    assert finish(changed).alcohol_g <= max(MAX_ALCOHOL_G, finish(drink).alcohol_g) + 0.1


def test_less_sweet_cuts_the_syrup_and_nothing_else():
    before, after = amounts(classic("Daiquiri")), amounts(tweaked(classic("Daiquiri"), "less sweet"))
    assert after.pop("simple syrup") < before.pop("simple syrup")
    assert after == before


def test_the_strength_asked_for_survives_a_tweak():
    drink = made("gin lime simple syrup 12%")
    assert finish(tweaked(drink, "less sweet", "12%")).abv == pytest.approx(12, abs=0.5)


def test_a_drier_martini_has_less_vermouth():
    martini = classic("Dry Martini")
    assert amounts(tweaked(martini, "drier"))["dry vermouth"] < amounts(martini)["dry vermouth"]


def test_half_the_size_is_as_strong():
    before, after = finish(classic("Daiquiri")), finish(tweaked(classic("Daiquiri"), "half the size"))
    assert (after.volume_ml, after.abv) == pytest.approx((before.volume_ml / 2, before.abv))


@pytest.mark.parametrize("words", ["mezcal instead of gin", "with mezcal"])
def test_one_bottle_takes_the_place_of_another(words):
    swapped = tweaked(classic("Negroni"), words)
    assert amounts(swapped) == {"mezcal": 30, "Campari": 30, "sweet vermouth": 30}


def test_without_its_alcohol_a_drink_keeps_its_size_and_balance():
    before, after = finish(classic("Daiquiri")), finish(tweaked(classic("Daiquiri"), "no alcohol"))
    assert after.alcohol_g == 0
    assert (after.volume_ml, after.sugar) == pytest.approx((before.volume_ml, before.sugar), rel=0.1)


@pytest.mark.parametrize(
    ("words", "request_words", "reason"),
    [
        ("add orgeat", "no nuts", "no nuts"),
        ("bourbon instead of rum", "no whiskey", "no whiskey"),
        ("less gin", "", "no gin"),
        ("make it a double", "", "30 g of alcohol"),
    ],
)
def test_a_tweak_that_cannot_be_made_says_why(words, request_words, reason):
    with pytest.raises(Refusal, match=reason):
        tweaked(classic("Daiquiri"), words, request_words)
