"""Linking, forgetting, and what a group may see."""

import re
from datetime import timedelta

import pytest

from db.tables import link_codes, utc_now
from engine.commands.catalog import COMMANDS

ANA, BEN, GROUP = 2**51, 8, -100


def code_from(reply):
    return re.search(r"(\w{4}-){3}\w{4}", reply.text)[0]


def test_linking_keeps_both_sets_of_ratings_and_recipes(ask):
    for who, drink in (("default", "negroni"), (ANA, "daiquiri")):
        ask(f"/recipe {drink}", who=who)
        ask("/rate 8", who=who)
        ask("/save House", who=who)
    assert ask(f"/link {code_from(ask('/link')).lower()}", who=ANA).ok
    for who in ("default", ANA):
        assert {item.name for item in ask("/history", who=who).items} == {"Negroni", "Daiquiri"}
        assert [item.name for item in ask("/saved", who=who).items] == ["House", "House (Telegram)"]


def test_a_code_works_once(ask):
    code = code_from(ask("/link", who=ANA))
    assert ask(f"/link {code}").ok
    assert "wrong, used or out of date" in ask(f"/link {code}", who="other").text


def test_a_code_expires(ask, tipple):
    code = code_from(ask("/link"))
    with tipple.database.write() as connection:
        connection.execute(link_codes.update().values(expires_at=utc_now() - timedelta(seconds=1)))
    assert not ask(f"/link {code}", who=ANA).ok


def test_two_telegram_accounts_cannot_be_joined(ask):
    assert not ask(f"/link {code_from(ask('/link', who=ANA))}", who=BEN).ok


def test_forget_asks_and_then_leaves_no_byte_behind(ask, home):
    ask("/rate negroni 8 marmalade-secret", who=ANA)
    ask("/rate negroni 5", who=BEN)
    (home / "tipple.db.before-upgrade").write_bytes((home / "tipple.db").read_bytes())
    question = ask("/forget", who=ANA)
    assert len(ask("/history", who=ANA).items) == 1
    assert ask(question.actions[-1].command, who=ANA).ok
    assert not any(b"marmalade-secret" in file.read_bytes() for file in home.iterdir())
    assert [len(ask("/history", who=who).items) for who in (ANA, BEN)] == [0, 1]


def test_an_old_forget_button_asks_again(ask):
    erase = ask("/forget").actions[-1].command
    ask("/rate negroni 8")
    assert not ask(erase).ok


@pytest.mark.parametrize("name", ["history", "taste", "export", "link", "suggest", "avoid"])
def test_personal_commands_are_refused_in_a_group(ask, name):
    assert name in COMMANDS
    assert "private chat" in ask(f"/{name}", who=ANA, group=GROUP).text


def test_a_groups_card_says_nothing_of_anyones_taste(ask):
    ask("/rate negroni 2 awful", who=ANA)
    ask("/avoid gin", who=ANA)
    reply = ask("/recipe negroni", who=ANA, group=GROUP)
    assert reply.recipe.predicted is None
    assert not re.search("You|awful", reply.text)
    assert not ask("/undo", who=ANA, group=GROUP).ok


def test_a_round_respects_everyone_who_joined(ask):
    ask("/avoid alcohol", who=BEN)
    join, leave, mix = (action.command for action in ask("/round", who=ANA, group=GROUP).actions)
    assert not ask(mix, who=ANA, group=GROUP).ok
    for who in (ANA, BEN, BEN):
        ask(join, who=who, group=GROUP)
    for command in (mix, "/another"):
        card = ask(command, who=ANA, group=GROUP).recipe
        assert (card.servings, card.abv) == (2, 0)
    ask(leave, who=BEN, group=GROUP)
    assert ask(mix, who=ANA, group=GROUP).recipe.abv > 0
