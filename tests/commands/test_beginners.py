"""Someone with a few bottles and no bar words."""

import pytest

from engine.commands.caller import Caller
from engine.files import read_table, split_cell


def shelf(ask):
    return {item.name for item in ask("/shelf").items}


def poured(reply):
    return " ".join(line.name for line in reply.recipe.ingredients)


def test_what_is_at_home_goes_on_the_shelf(ask):
    ask("I've got vodka, gin and a bottle of Jameson")
    ask("in the fridge there's milk and lemons")
    ask("i have sugar")
    ask("we finished the gin")
    assert shelf(ask) == {"vodka", "Jameson", "milk", "lemon", "sugar"}


def test_a_list_and_a_question_get_both_answers(ask):
    reply = ask("I have rum, gin, limes and sugar. What can I make?")
    assert "Added" in reply.text
    assert "Gimlet" in [item.name for item in reply.items]


@pytest.mark.parametrize(
    "said",
    ["I have gin and lime", "I have a cold", "I bought a house", "I don't have limes", "oops", "nut allergy"],
)
def test_nothing_is_stored_or_undone_on_a_guess(ask, tipple, said):
    ask("/units oz")
    before = tipple.revision(Caller())
    ask(said)
    assert tipple.revision(Caller()) == before


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("what does muddle mean?", "crush"),
        ("I don't have a shaker", "jam jar"),
        ("how much is 45 ml", "tablespoon"),
        ("how long do I shake for", "seconds"),
        ("how do I make sugar syrup", "hot water"),
        ("what can I use instead of lime", "lemon juice"),
        ("what's the difference between rum and vodka", "Vodka is"),
        ("is there dairy in a white russian", "dairy (cream)"),
        ("does orgeat contain nuts", "May hold nuts"),
    ],
)
def test_questions_are_answered(ask, asked, answer):
    assert answer in ask(asked).text


def test_every_bar_word_is_explained(ask):
    for row in read_table("glossary"):
        for word in (row["term"], *split_cell(row["words"])):
            assert row["meaning"] in ask(f"/help what is {word}").text, word


def test_a_question_does_not_change_the_drink(ask):
    usual = ask("/recipe mojito").recipe
    assert ask("is a mojito strong?").recipe.abv == usual.abv
    assert f"{usual.calories} kcal" in ask("how many calories is that").text


@pytest.mark.parametrize(
    ("said", "name", "servings"),
    [("mojitos for 6", "Mojito", 6), ("2 negronis please", "Negroni", 2), ("a margerita", "Margarita", 1)],
)
def test_a_classic_in_the_plural_or_misspelt(ask, said, name, servings):
    card = ask(said).recipe
    assert (card.name, card.servings) == (name, servings)


def test_everyday_wishes(ask):
    assert ask("something easy").recipe.method == "built"
    assert ask("something that doesn't taste like alcohol").recipe.abv < 10
    assert ask("something fizzy for the kids").recipe.abv == 0
    assert ask("drinks for a party of 12").recipe.servings == 12
    assert "Campari" not in poured(ask("gin, nothing too bitter"))


def test_a_new_request_is_no_tweak(ask):
    ask("/recipe negroni")
    card = ask("a punch bowl for 10 with no alcohol").recipe
    assert (card.abv, card.servings) == (0, 10)
    assert "Negroni" not in card.name


def test_a_strange_word_is_named_and_can_be_skipped(ask):
    refusal = ask("/make gin, snazzy")
    assert not refusal.ok
    assert "gin" in poured(ask(refusal.actions[0].command))
