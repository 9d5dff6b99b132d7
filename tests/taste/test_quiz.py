"""`/quiz`, and what `/taste` makes of the answers."""

import pytest

from engine.drinks.drink import Kind
from engine.mixing.physics import finish
from tests.taste.people import CAMPS, drink, names, partisan, rate


def press(ask, reply, label):
    return ask(next(action.command for action in reply.actions if action.label == label))


def asked(reply):
    return next(line.text.partition(": ")[2] for line in reply.lines if " of 10: " in line.text)


def history(ask):
    return [(item.name, item.score) for item in ask("/history").items]


def test_ten_taps_rate_ten_drinks_of_every_kind(ask):
    reply = ask("/quiz")
    for number in range(1, 11):
        assert f"{number} of 10" in reply.text
        reply = press(ask, reply, str(number))
    rated = ask("/history").items
    assert len({item.name for item in rated}) == 10
    assert len({item.kind for item in rated}) == 4
    assert press(ask, reply, "What to try").items


@pytest.mark.parametrize("answer", ["/quiz 7", "7", "seven", "7/10"])
def test_an_answer_may_be_typed(ask, answer):
    name = asked(ask("/quiz"))
    assert "2 of 10" in ask(answer).text
    assert history(ask) == [(name, 7)]


@pytest.mark.parametrize("answer", ["/quiz never", "never had it", "I haven't tried it", "skip"])
def test_a_drink_never_had_is_not_rated_or_asked_again(ask, answer):
    name = asked(ask("/quiz"))
    assert asked(ask(answer)) == asked(ask("/quiz")) != name
    assert history(ask) == []


def test_an_old_button_corrects_its_own_drink(ask):
    first = ask("/quiz")
    press(ask, first, "3")
    assert "2 of 10" in press(ask, first, "9").text
    assert history(ask) == [(asked(first), 9)]


def test_undo_brings_the_question_back(ask):
    first = ask("/quiz")
    press(ask, first, "3")
    ask("/undo")
    assert ask("/quiz").text == first.text


def test_a_question_whose_rating_was_deleted_can_be_passed_over(ask):
    first = ask("/quiz")
    press(ask, first, "3")
    ask(f"/history delete {ask('/history').items[0].id}")
    assert asked(press(ask, ask("/quiz"), "Never had it")) != asked(first)


def test_a_bare_score_goes_to_a_drink_made_since(ask):
    ask("/quiz")
    ask("/recipe paloma")
    assert not ask("/quiz 8").ok
    ask("8")
    assert history(ask) == [("Paloma", 8)]


@pytest.mark.parametrize("answer", ["11", "lovely", "Olives = 8"])
def test_a_bad_answer_stores_nothing(ask, answer):
    ask("/quiz")
    assert not ask(f"/quiz {answer}").ok
    assert history(ask) == []


def test_it_keeps_to_a_kind(ask):
    ask("/quiz wine")
    press(ask, ask("8"), "5")
    ask("6")
    assert [item.kind for item in ask("/history").items] == ["wine"] * 3


def test_it_asks_a_non_drinker_only_about_drinks_without_alcohol_until_none_is_left(ask):
    ask("/avoid alcohol")
    reply = ask("/quiz")
    while " of 10: " in reply.text:
        question = drink(asked(reply))
        assert (finish(question.recipe).abv if question.recipe else question.abv) == 0
        reply = press(ask, reply, "Never had it")
    assert "nothing more to ask" in reply.text


def test_taste_shows_likes_dislikes_and_a_track_record(ask):
    assert ask("/taste").actions[0].command == "/quiz"
    rate(ask, partisan(*CAMPS[Kind.BEER]))
    reply = ask("/taste")
    points = {item.name: item.score for item in reply.items}
    assert points["roasty beers"] > 0 > points["IPA"]
    assert all(item.low <= item.score <= item.high and item.note for item in reply.items)
    assert sorted(bar.label for bar in reply.charts[0].bars) == sorted(names(reply))
    assert "last 6 ratings" in reply.text


def test_a_drink_of_no_known_kind_is_learned_from_without_harm(ask):
    ask("/rate other: Nana's sloe punch = 9")
    assert "1 other drink" in ask("/taste").text
    assert len(ask("/suggest").items) == 5
