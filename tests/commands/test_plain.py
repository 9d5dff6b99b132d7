"""Messages without a slash."""

import pytest

from engine.commands.caller import Caller
from engine.commands.session import Session
from engine.commands.talk.plain import as_command


@pytest.fixture
def daiquiri(ask):
    assert ask("/recipe daiquiri").ok


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("Hey, what's in a Bee's Knees?", "/recipe Bee's Knees"),
        ("can you make me a margarita for 4?", "/make a margarita for 4"),
        ("I’ve got bourbon and honey, what can I make?", "/make bourbon and honey"),
        ("something not too sweet with tequila", "/make not too sweet with tequila"),
        ("rum, no egg", "/make rum, no egg"),
        ("negroni but lighter", "/make negroni but lighter"),
        ("whisky and lemon", "/make whisky and lemon"),
        ("whisky smoky and salty", "/whisky smoky and salty"),
        ("make it stronger please", "/tweak make it stronger"),
        ("more lime", "/tweak more lime"),
        ("add gin to my shelf", "/shelf add gin"),
        ("I'm driving", "/make 0%"),
        ("I have a nut allergy", "/avoid nut"),
        ("2 oz gin 1 oz lime", "/check 2 oz gin 1 oz lime"),
    ],
)
def test_what_a_sentence_stands_for(tipple, daiquiri, said, command):
    assert as_command(Session(tipple.database, Caller()), said) == command


@pytest.mark.parametrize(
    ("said", "stored"),
    [
        ("8", ("Daiquiri", 8, "")),
        ("that was great, 9", ("Daiquiri", 9, "great")),
        ("lovely 8", ("Daiquiri", 8, "lovely")),
        ("7 not bad", ("Daiquiri", 7, "not bad")),
        ("too sweet, 6", ("Daiquiri", 6, "too sweet")),
        ("6 too sweet", ("Daiquiri", 6, "too sweet")),
        ("I'd give it a 6", ("Daiquiri", 6, "")),
        ("negroni 7", ("Negroni", 7, "")),
        ("negroni was an 8", ("Negroni", 8, "")),
        ("I give the mojito a 7", ("Mojito", 7, "")),
    ],
)
def test_ratings_in_sentences(ask, daiquiri, said, stored):
    assert ask(said).ok
    assert [(item.name, item.score, item.note) for item in ask("/history").items] == [stored]


@pytest.mark.parametrize(
    "said",
    ["I had 2 gins", "2 mojitos please", "3 friends coming over", "2 limes", "I don't like gin", "thanks!"],
)
def test_nothing_is_stored_on_a_guess(ask, tipple, daiquiri, said):
    before = tipple.revision(Caller())
    ask(said)
    assert tipple.revision(Caller()) == before


def test_a_description_is_offered_to_the_sommelier(ask):
    reply = ask("grassy, gooseberry, very zesty")
    assert "/wine grassy, gooseberry, very zesty" in [action.command for action in reply.actions]


def test_a_classic_takes_a_change_or_another_ingredient(ask):
    assert ask("/make daiquiri but less sweet").recipe.sugar < ask("/recipe daiquiri").recipe.sugar
    names = " ".join(line.name for line in ask("/make daiquiri with mezcal").recipe.ingredients)
    assert "mezcal" in names
    assert "lime" in names
    assert "rum" not in names


def test_a_message_with_two_changes_stores_each_once(ask):
    for _ in range(2):
        assert ask("I'm allergic to nuts. I bought gin", who=7, request_id="one update").ok
    assert "nuts" in ask("/avoid", who=7).text
    assert [item.name for item in ask("/shelf", who=7).items] == ["gin"]
