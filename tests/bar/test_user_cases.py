"""What users of other home-bar apps have asked for or reported."""

import pytest

from engine.drinks.classics import load_book
from engine.mixing.physics import finish
from tests.bar.replies import WELL_STOCKED, count_in, names, poured, press


def test_a_listed_substitute_counts_and_is_named(ask):
    ask("/shelf add rye, lemon, syrup")
    sour = next(item for item in ask("/canmake").items if item.name == "Whiskey Sour")
    assert "rye whiskey for bourbon" in sour.text
    recipe = ask(sour.command)
    assert poured(recipe)[0] == "rye whiskey"
    assert "rye whiskey for bourbon" in recipe.text


def test_one_standing_swap_serves_every_recipe_at_its_own_strength(ask):
    ask("/shelf add tequila, cognac, limes, lemons, dry curaçao (30%)")
    assert not {"Margarita", "Sidecar"} & set(names(ask("/canmake")))
    ask("/allow dry curaçao for Cointreau")
    assert {"Margarita", "Sidecar"} <= set(names(ask("/canmake")))
    for name in ("Margarita", "Sidecar"):
        assert ask(f"/recipe {name}").recipe.abv < finish(load_book().find(name).recipe).abv - 0.5
    ask("/swap remove dry curaçao")
    assert "Margarita" not in names(ask("/canmake"))


def test_what_can_be_prepared_is_not_missing(ask):
    ask("/shelf add rum, limes, sugar")
    for reply in (ask("/canmake"), ask("/recipe daiquiri")):
        assert "Daiquiri" in reply.text
        assert "For the simple syrup, stir sugar" in reply.text


def test_optional_parts_and_garnishes_never_block(ask):
    ask("/shelf add bourbon, lemon juice, simple syrup")
    assert "Whiskey Sour" in names(ask("/canmake"))
    assert poured(ask("/recipe whiskey sour")) == ["bourbon", "lemon juice", "simple syrup"]


@pytest.mark.parametrize("bottles", ["rye, lemon, syrup", "rum, limes, sugar, Coke", WELL_STOCKED])
def test_every_count_equals_the_rows_listed(ask, bottles):
    added, listed = ask(f"/shelf add {bottles}"), ask("/canmake")
    almost = press(ask, listed, "One bottle away")
    assert count_in(listed) == len(set(names(listed))) == len(listed.items)
    assert f"enough for {len(listed.items)} drink" in added.text
    assert count_in(almost) == len(almost.items)
    assert f"One bottle away ({len(almost.items)})" in listed.text


def test_a_group_shares_a_shelf_and_no_palate(ask):
    before = ask("/recipe gimlet", who=2).recipe.predicted
    ask("/shelf add gin", who=1, group=-5)
    assert names(ask("/shelf", who=2, group=-5)) == ["gin"]
    assert names(ask("/shelf", who=1)) == []
    ask("/recipe gimlet", who=1, group=-5)
    assert ask("/rate 2", who=1, group=-5).ok
    assert ask("/recipe gimlet", who=1).recipe.predicted < before
    assert ask("/recipe gimlet", who=2).recipe.predicted == before


def test_a_shopping_list_holds_only_what_is_missing_and_each_once(ask):
    ask("/shelf add gin, Campari")
    assert names(ask("/buy for negroni")) == ["sweet vermouth"]
    assert names(ask("/buy for negroni and gin and it, negorni")) == ["sweet vermouth"]


def test_the_bottle_that_opens_the_most(ask):
    ask("/shelf add gin, bourbon, Campari")
    assert names(ask("/buy")) == ["sweet vermouth"]


@pytest.mark.parametrize(
    ("bottles", "wish"),
    [("gin, bourbon, Campari", "1"), ("rum, limes, sugar", "2"), (WELL_STOCKED, "3"), ("gin", "lime, sugar")],
)
def test_the_drinks_promised_are_exactly_the_drinks_gained(ask, bottles, wish):
    ask(f"/shelf add {bottles}")
    before, advice = set(names(ask("/canmake"))), ask(f"/buy {wish}")
    press(ask, advice, "Bought")
    gained = set(names(ask("/canmake"))) - before
    assert gained == {name for item in advice.items for name in item.reasons}
    assert f"to make {len(gained)} more drinks" in advice.text


def test_an_open_bottle_is_used_up_by_every_answer(ask):
    ask("/shelf add gin, Campari, Aperol, sweet vermouth, lemons, oranges, sugar, soda")
    for command in ("/make prosecco", "/another", "/another", "/another"):
        assert "prosecco" in poured(ask(command))


def test_alcohol_free_lasts_until_it_is_turned_off(ask):
    ask(f"/shelf add {WELL_STOCKED}")
    ask("/avoid alcohol")
    assert [ask(command).recipe.abv for command in ("/make", "/another", "/make lime")] == [0, 0, 0]
    for name in names(ask("/suggest cocktail")):
        assert ask(f"/recipe {name}").recipe.abv == 0
    ask("/allow alcohol")
    assert ask("/make gin").recipe.abv > 0


def test_an_imported_rating_keeps_its_quarter_stars_and_eleven_is_refused(ask, tmp_path):
    file = tmp_path / "checkins.csv"
    file.write_text(
        "beer_name,brewery_name,beer_type,rating_score\nPale Ale,Hilltop,Pale Ale - American,3.75\n"
    )
    assert ask(f"/import {file}").added == 1
    assert not ask("/rate negroni 11").ok
    assert [item.score for item in ask("/history").items] == [7.5]


def test_a_note_is_kept_and_the_next_version_follows_it(ask):
    first = ask("/recipe daiquiri").recipe
    rated = ask("/rate 6 too sweet")
    assert ask("/history").items[0].note == "too sweet"
    assert (rated.recipe or press(ask, rated, "Less sweet").recipe).sugar < first.sugar
