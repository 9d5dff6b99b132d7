"""What a person avoids is never offered, by any command, through any brand or swap."""

import pytest

from engine.drinks.exclusions import parse_exclusion
from engine.drinks.pantry import load_pantry
from tests.bar.replies import WELL_STOCKED, names, poured, press

PANTRY = load_pantry()
AVOIDED = ["nuts", "whiskey", "egg", "dairy", "Tanqueray", "lime", "alcohol"]


def breaches(avoided, ingredients):
    exclusions, _ = parse_exclusion(avoided, PANTRY)
    return [name for name in ingredients if exclusions.forbids(PANTRY.resolve(name, whole=True).ingredient)]


@pytest.mark.parametrize("avoided", AVOIDED)
def test_nothing_that_is_offered_holds_it(ask, avoided):
    ask(f"/shelf add {WELL_STOCKED}")
    ask("/swap amaretto for triple sec")
    ask("/swap bourbon for dark rum")
    ask(f"/avoid {avoided}")
    offered = names(ask("/buy 3"))
    for command in ("/make", "/another", "/tweak sweeter", "/make sour", "/tweak more sour"):
        offered += poured(ask(command))
    for name in names(ask("/canmake"))[::3] + names(ask("/suggest cocktail")):
        offered += poured(ask(f"/recipe {name}"))
    offered += [item.note.removeprefix("needs ") for item in ask("/canmake almost").items]
    assert breaches(avoided, set(offered)) == []


@pytest.mark.parametrize(("avoided", "asked"), [("nuts", "Disaronno"), ("whiskey", "Baileys")])
def test_asking_for_it_by_its_brand_does_not_bring_it_back(ask, avoided, asked):
    ask(f"/avoid {avoided}")
    assert not ask(f"/make {asked}").ok
    ask("/recipe daiquiri")
    tweaked = ask(f"/tweak add {asked}")
    assert not tweaked.ok or breaches(avoided, poured(tweaked)) == []


def test_a_swap_may_replace_what_is_avoided_and_never_brings_it(ask):
    ask("/shelf add Rittenhouse, lemons, sugar, Seedlip, tonic")
    ask("/avoid rye")
    assert "Whiskey Sour" not in names(ask("/canmake"))
    ask("/avoid alcohol")
    ask("/swap Seedlip for gin")
    assert "Gin and Tonic" in names(ask("/canmake"))
    assert ask("/recipe gin and tonic").recipe.abv == 0


def test_a_recipe_asked_for_by_name_has_the_conflict_at_the_top_and_a_way_out(ask):
    ask("/avoid alcohol")
    mojito = ask("/recipe mojito")
    assert mojito.lines[0].text == "⚠ You avoid alcohol, and this has white rum."
    assert press(ask, mojito, "Without alcohol").recipe.name == "Virgin Mojito"


def test_a_garnish_is_avoided_too(ask):
    assert "Lime" in ask("/recipe gin and tonic").recipe.steps
    ask("/avoid lime")
    assert "lime" not in ask("/recipe gin and tonic").recipe.steps.lower()


def test_lists_leave_it_out_and_say_so(ask):
    ask("/avoid nuts")
    shopping, found = ask("/buy for mai tai"), ask("/recipe tiki")
    assert "orgeat" not in names(shopping)
    assert "needs orgeat: left off the list, as you avoid nuts" in shopping.text
    assert "Mai Tai" not in names(found)
    assert "with something that you avoid" in found.text
