import pytest


def amounts(reply):
    return {line.name: line.display for line in reply.recipe.ingredients}


def parts(reply):
    return frozenset(amounts(reply))


@pytest.mark.parametrize("unit", ["ml", "cl", "oz", "parts"])
def test_a_drink_has_what_was_asked_at_the_strength_asked(ask, unit):
    ask(f"/units {unit}")
    reply = ask("/make gin lime 12%")
    card = reply.recipe
    assert {"gin", "lime juice"} <= parts(reply)
    assert card.abv == pytest.approx(12, abs=0.5)
    poured = sum(line.ml for line in card.ingredients)
    assert card.volume_ml == pytest.approx(poured + card.water_ml, abs=0.1)
    assert sum(line.ml * line.abv for line in card.ingredients) / card.volume_ml == pytest.approx(
        card.abv, abs=0.02
    )


def test_an_impossible_strength_offers_the_nearest(ask):
    refused = ask("/make gin 90%")
    assert not refused.ok
    assert not ask("/rate 8").ok
    assert "gin" in parts(ask(refused.actions[0].command))


def test_a_typo_is_corrected_out_loud(ask):
    reply = ask("/make tequlia lime")
    assert "I read “tequlia” as tequila" in reply.text


def test_another_keeps_the_request_and_never_repeats(ask):
    replies = [ask("/make prosecco for 2"), *(ask("/another") for _ in range(4))]
    assert len({parts(reply) for reply in replies}) == 5
    assert all("prosecco" in str(parts(reply)).lower() and reply.recipe.servings == 2 for reply in replies)


def test_a_note_is_kept_and_the_next_version_has_less_sugar(ask):
    before = ask("/recipe daiquiri")
    after = ask("/rate 6 too sweet")
    assert ask("/history").items[0].note == "too sweet"
    assert parts(after) == parts(before)
    assert after.recipe.sugar < before.recipe.sugar - 0.5


def test_a_bottled_batch_gets_the_water_that_ice_would_have_added(ask):
    reply = ask("/recipe negroni for 8 bottled")
    assert [line.ml for line in reply.recipe.ingredients] == [240, 240, 240]
    assert "283 ml  water" in reply.text
    assert reply.recipe.abv == pytest.approx(ask("/recipe negroni").recipe.abv, abs=0.05)


def test_tweak_scales_the_same_drink(ask):
    single = ask("/make rum long").recipe
    assert ask("/tweak for 4").recipe.volume_ml == pytest.approx(4 * single.volume_ml, abs=1)


def test_check_reports_strength_units_and_balance(ask):
    ask("/units 8g")
    reply = ask("/check 2 oz rum, 3/4 oz lime, 3/4 oz simple syrup, shaken")
    assert (round(reply.recipe.abv, 1), round(reply.recipe.alcohol_g, 1)) == (15.0, 18.9)
    assert "2.4 UK units" in reply.text
    assert "in balance" in reply.text
    assert "Too sweet" in ask("/check 45 ml rum, 20 ml lime, 60 ml simple syrup, shaken").text


def test_saved_recipes_are_listed_renamed_scaled_and_deleted(ask):
    ask("/check 50 ml gin, 20 ml lemon, 20 ml honey syrup")
    assert ask("/save Road to Hive").ok
    assert ask("/saved rename road to hive to Buzz").ok
    assert [item.name for item in ask("/saved").items] == ["Buzz"]
    assert amounts(ask("/recipe buzz for 2"))["gin"] == "100 ml"
    ask("/saved delete buzz")
    assert ask("/saved").items == []


def test_saving_never_replaces_a_different_recipe(ask):
    ask("/recipe negroni")
    ask("/save Mine")
    ask("/recipe daiquiri")
    assert not ask("/save mine").ok
    assert "Campari" in parts(ask("/recipe Mine"))


@pytest.mark.parametrize("name", ["PINA COLADA", "piña colada", "pina colda"])
def test_recipe_finds_a_name_however_it_is_typed(ask, name):
    assert ask(f"/recipe {name}").recipe.name == "Piña Colada"


def test_recipe_searches_by_ingredient(ask):
    items = ask("/recipe mezcal").items
    assert items
    assert all("mezcal" in item.text.lower() for item in items)


def test_what_is_avoided_stays_out_and_is_flagged_when_asked_for(ask):
    ask("/make rum tiki")
    ask("/avoid nuts")
    assert not any("orgeat" in parts(ask("/another")) for _ in range(4))
    assert ask("/recipe mai tai").lines[0].text.startswith("⚠ You avoid nuts")
    assert not ask("/make amaretto").ok
    ask("/allow nuts")
    assert ask("/make amaretto").ok


def test_an_ingredient_of_ones_own_enters_the_figures(ask):
    assert ask("/ingredient add Shed Gin: gin 57%").ok
    own, plain = (ask(f"/check 50 ml {gin}, 150 ml tonic").recipe for gin in ("shed gin", "gin"))
    assert own.abv / plain.abv == pytest.approx(57 / 40, rel=0.02)


def test_plain_words_make_tweak_and_rate(ask):
    made = ask("gin and lime, not too strong")
    assert {"gin", "lime juice"} <= parts(made)
    assert made.recipe.abv <= 10.5
    assert ask("less sweet").recipe.sugar < made.recipe.sugar
    ask("8")
    assert [item.score for item in ask("/history").items] == [8]
    assert ask("How do I make a whiskey sour?").recipe.name == "Whiskey Sour"


def test_a_preview_leaves_no_trace(ask):
    assert ask("/make gin", preview=True).serving is None
    assert not ask("/rate 8").ok
    assert not ask("/rate negroni 8", preview=True).ok


def test_a_comma_just_before_the_first_amount_gets_an_answer(ask):
    assert "Night Cap" in ask("/check Night Cap ,45 ml rye\n15 ml Campari").text
