"""Non-drinkers, people with allergies, and their hosts."""

import pytest


def avoided(ask):
    return {item.name for item in ask("/avoid").items}


def poured(reply):
    return [line.name for line in reply.recipe.ingredients]


@pytest.mark.parametrize(
    "said", ["mojito", "/make margarita", "negroni", "old fashioned", "daiquiri but sweeter"]
)
def test_a_non_drinker_who_names_a_classic_gets_one_without(ask, said):
    ask("I don't drink")
    reply = ask(said)
    assert reply.recipe.abv == 0
    assert "You avoid alcohol" in reply.text


def test_the_original_is_there_on_request_and_another_moves_on(ask):
    ask("/avoid nuts")
    assert "orgeat" not in poured(ask("mai tai"))
    assert "⚠ You avoid nuts" in ask("/recipe amaretto sour").text
    assert "amaretto" not in poured(ask("/another"))


def test_nothing_alcohol_free_goes_by_a_spirits_bare_name(ask):
    assert ask("/make alcohol-free gin, tonic").recipe.name.startswith("Alcohol-free")
    assert "triple sec" not in poured(ask("/make 0% triple sec, lime"))
    assert "triple sec" not in poured(ask("/make 0% sidecar"))


def test_a_non_drinker_is_not_greeted_with_spirits(ask):
    ask("/avoid alcohol")
    assert all(ask(action.command).ok for action in ask("/start").actions)


def test_a_fact_is_kept_and_the_question_after_it_answered(ask):
    assert ask("I'm pregnant, what can I have?").recipe.abv == 0
    assert avoided(ask) == {"alcohol"}


def test_a_list_of_allergies_is_not_cut_short(ask):
    reply = ask("I'm allergic to sesame, lupin and egg")
    assert avoided(ask) == {"sesame", "egg"}
    assert "Not added" in reply.text
    assert "lupin" in reply.text


@pytest.mark.parametrize(
    "said",
    [
        "my friend can't have eggs, a whiskey sour",
        "whiskey sour, one has an egg allergy",
        "my guest is vegan",
    ],
)
def test_a_guests_allergy_holds_once_and_says_so(ask, said):
    reply = ask(said)
    assert "egg white" not in poured(reply)
    assert "For every drink: /avoid" in reply.text
    assert avoided(ask) == set()


def test_an_avoided_ingredient_is_flagged_with_a_safe_stand_in(ask):
    ask("/avoid nuts")
    reply = ask("what can I use instead of orgeat")
    assert reply.text.startswith("⚠ You avoid nuts")
    assert "In its place" in reply.text
    assert reply.actions == []


def test_no_sugar_rules_out_sweet_mixers(ask):
    ask("/shelf add rum, cola, soda water, limes")
    assert "cola" not in poured(ask("/make rum, sugar free"))


@pytest.mark.parametrize("said", ["make it vegan", "without milk", "is there a dairy free version?"])
def test_the_drink_on_show_is_remade_without(ask, said):
    ask("white russian")
    assert "cream" not in poured(reply := ask(said))
    assert "coffee liqueur" in poured(reply)


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Hi! I have a nut allergy. Something sweet?", {"nuts", "peanuts"}),
        ("im allergic to sesame but i love rum", {"sesame"}),
        ("I'm allergic to soy, fish and I don't drink", {"soy", "fish", "alcohol"}),
        ("I'm allergic to almonds", {"nuts"}),
    ],
)
def test_an_allergy_is_heeded_whatever_follows(ask, said, kept):
    assert ask(said).ok
    assert avoided(ask) == kept


def test_no_is_not_dropped_to_make_a_classics_name(ask):
    assert "cola" not in poured(ask("rum, no cola"))


@pytest.mark.parametrize("said", ["nuts make me ill", "hosting tonight, I get a rash from tree nuts"])
def test_what_does_harm_is_never_taken_for_a_request(ask, said):
    reply = ask(said)
    assert reply.recipe is None
    ask(reply.actions[0].command)
    assert "nuts" in avoided(ask)


def test_a_long_classic_has_a_version_too(ask):
    ask("/avoid nuts")
    assert "falernum" not in poured(ask("zombie"))
