import pytest

from engine.commands.caller import Caller
from tests.bot.people import Person, new_group
from tests.bot.standin import chat_of
from tests.bot.stored import drain, scores


@pytest.fixture
def group():
    return new_group()


@pytest.fixture
def ann(ann, group):
    return ann.inside(group)


@pytest.fixture
def bob(bob, group):
    return bob.inside(group)


def test_the_shelf_is_shared_and_follows_the_group_to_its_new_id(ann, bob, terminal):
    ann.say("/shelf add mezcal")
    assert "mezcal" in bob.say("/shelf").text
    assert not terminal.answer("/shelf", Caller(who=ann.id)).items
    upgraded = bob.inside(new_group())
    ann.send(migrate_to_chat_id=upgraded.chat)
    upgraded.send(migrate_from_chat_id=ann.chat)
    ann.telegram.wait(lambda: not ann.telegram.pending)
    drain(terminal)
    assert "mezcal" in upgraded.say("/shelf").text


def test_a_score_is_confirmed_only_to_the_one_who_tapped(ann, bob, terminal):
    card = ann.say("/make gin")
    assert "You'd give" not in card.text
    for person, score in ((ann, "2"), (bob, "8"), (bob, "6"), (bob, "8")):
        assert score in person.toast(card, score).text
    drain(terminal)
    assert ann.seen == [card]
    assert (scores(terminal, ann), scores(terminal, bob)) == ([2], [8])


def test_a_number_in_reply_to_a_recipe_rates_it(ann, bob, terminal):
    bob.say("9", reply_to_message=ann.say("/recipe negroni").message)
    assert (scores(terminal, ann), scores(terminal, bob)) == ([], [9])


@pytest.mark.parametrize("command", ["/history", "/taste", "/export", "/link", "/forget"])
def test_personal_things_never_appear(ann, command):
    answer = ann.say(command)
    assert answer.method == "sendMessage"
    assert "private chat" in answer.text
    assert "private chat" in ann.answer_to(ann.press(answer.message, command)).text


def test_a_round_suits_everyone_who_is_in(ann, bob, terminal):
    terminal.answer("/avoid alcohol", Caller(who=bob.id))
    opened = ann.say("/round")
    ann.tap(opened, "I'm in")
    joined = bob.tap(opened, "I'm in")
    assert "2 people" in joined.text
    card = ann.tap(joined, "Mix it")
    assert "for 2" in card.text and "0.0%" in card.text


def test_only_what_is_addressed_to_us_is_answered(ann):
    card = ann.say("/recipe negroni")
    for chatter in ("/make@other_bot gin", "/weather", "gin and lime", "8"):
        ann.send(chatter)
    ann.send("looks good", reply_to_message=card.message)
    ann.send("/help", entities=[{"type": "code", "offset": 0, "length": 5}])
    ann.send(document=ann.document("ratings.csv", b"drink,rating\nNegroni,9\n"))
    assert "Daiquiri" in ann.say("/RECIPE@Tipple_Bot daiquiri").text
    assert "no /weather" in ann.say("/weather@tipple_bot").text


def test_senders_who_stand_for_many_people_get_no_profile(ann, group, telegram, terminal):
    admin = Person(telegram, group, user=1087968824)
    post = {key: value for key, value in ann.message("/rate negroni 8").items() if key != "from"}
    telegram.push(channel_post=post)
    telegram.push(message=post)
    assert "anonymously" in admin.say("/rate negroni 8").text
    assert "anonymously" in ann.say("/rate negroni 8", sender_chat=chat_of(group)).text
    assert scores(terminal, admin) == scores(terminal, ann) == []
