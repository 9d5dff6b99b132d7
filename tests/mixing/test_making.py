"""Through the commands, with a real database."""


def names(reply):
    return [line.name for line in reply.recipe.ingredients]


def test_a_note_carries_over_to_the_same_request(ask):
    first = ask("/make gin lime 12%").recipe
    ask("/rate 6 too sweet")
    ask("/make bourbon")
    again = ask("/make gin, lime, 12%")
    assert "Last time you said “too sweet”" in again.text
    assert again.recipe.sugar < first.sugar
    assert abs(again.recipe.abv - 12) <= 0.5


def test_a_note_on_a_classic_applies_when_it_comes_up(ask):
    usual = ask("/recipe daiquiri").recipe
    ask("/rate 7 too sweet")
    assert ask("/make white rum, lime, simple syrup").recipe.sugar < usual.sugar


def test_the_strength_asked_for_outranks_an_old_note(ask):
    ask("/make gin lime 15%")
    ask("/rate 6 too strong")
    assert abs(ask("/make gin lime 15%").recipe.abv - 15) <= 0.5


def test_a_note_stays_out_of_a_group(ask):
    ask("/make gin lime 12%", who=7)
    ask("/rate 6 too sweet", who=7)
    assert "too sweet" not in ask("/make gin lime 12%", who=7, group=-1).text


def test_a_disliked_drink_is_not_served_again(ask):
    first = ask("/make bourbon").recipe.name
    ask("/rate 2")
    assert ask("/make bourbon").recipe.name != first


def test_ratings_steer_a_bare_request(ask):
    for drink in ("negroni", "boulevardier", "americano"):
        ask(f"/rate {drink} 10", who=1)
        ask(f"/rate {drink} 2", who=2)
    for drink in ("daiquiri", "gimlet", "whiskey sour"):
        ask(f"/rate {drink} 3", who=1)
        ask(f"/rate {drink} 9", who=2)
    assert "Campari" in names(ask("/make", who=1))
    assert "Campari" not in names(ask("/make", who=2))


def test_a_shelf_lends_its_labels_and_strengths(ask):
    ask("/shelf add Tanqueray (47%), limes, simple syrup")
    assert any(name.startswith("Tanqueray") for name in names(ask("/make")))
    gin = ask("/make gin 18%").recipe.ingredients[0]
    assert (gin.name, gin.abv) == ("Tanqueray gin (47%)", 47)


def test_a_classic_without_alcohol_keeps_what_it_can(ask):
    mojito, negroni = ask("/make mojito 0%"), ask("/make negroni 0%")
    assert mojito.recipe.alcohol_g == negroni.recipe.alcohol_g == 0
    assert "mint" in names(mojito)
    assert "alcohol-free aperitif" in names(negroni)
