"""Each fault meets one person, and must leave the others served."""

import threading

import pytest
from sqlalchemy import update

from db.tables import ratings
from tests.bot.standin import ApiError
from tests.bot.stored import eventually, history, scores

BAD_GATEWAY = ApiError(502, "Bad Gateway")


@pytest.fixture
def held():
    """Stalls a call until it is set."""
    release = threading.Event()
    yield release
    release.set()


def hang_up():
    raise ConnectionError


def test_a_rate_limited_person_waits_alone_and_misses_nothing(ann, bob, telegram):
    telegram.inject("sendMessage", ApiError(429, "Too Many Requests", retry_after=2), chat=ann.id)
    ann.send("/help make")
    ann.send("/help rate")
    assert "/help" in bob.say("/start").text
    assert ann.seen == []
    assert "/rate" in ann.wait(2).text
    assert "/make" in ann.seen[0].text


def test_bad_gateways_are_retried_when_sending_and_when_polling(ann, telegram):
    telegram.inject("sendMessage", BAD_GATEWAY, BAD_GATEWAY, chat=ann.id)
    telegram.inject("getUpdates", BAD_GATEWAY, hang_up)
    assert "/make" in ann.say("/help make").text
    assert "/rate" in ann.say("/help rate").text


def test_a_send_that_times_out_is_not_sent_twice(ann, bob, telegram, terminal, held):
    telegram.inject("sendMessage", held.wait, chat=ann.id)
    ann.send("/rate negroni 8")
    assert "/help" in bob.say("/start").text
    assert ann.seen == []
    assert "1 rating" in ann.say("/history").text
    held.set()
    assert "Negroni" in ann.wait(2).text  # Telegram had it all along.
    assert "/make" in ann.say("/help make").text


def test_someone_who_has_blocked_the_bot_keeps_their_rating(ann, bob, telegram, terminal):
    telegram.inject("sendMessage", ApiError(403, "Forbidden: bot was blocked by the user"), chat=ann.id)
    ann.send("/rate negroni 8")
    assert "/help" in bob.say("/start").text
    assert "1 rating" in ann.say("/history").text


def test_a_tap_counts_even_when_it_is_too_old_to_answer(ann, telegram, terminal):
    card = ann.say("/recipe negroni")
    telegram.inject("answerCallbackQuery", ApiError(400, "Bad Request: query is too old"))
    ann.press(card.message, card.buttons["8"])
    assert "✓ 8" in ann.wait(2).buttons
    assert scores(terminal, ann) == [8]


def test_malformed_updates_are_passed_over(ann, telegram):
    with telegram.changed:  # so that they come in one batch with the good one
        for message in (
            "text",
            {"text": "/help"},
            ann.message("/help", chat=None),
            ann.message("/help", date="yesterday"),
            ann.message("/help") | {"text": 7},
            ann.message("/help") | {"from": ann.account | {"id": "seven"}},
            ann.message("/help") | {"from": ann.account | {"id": 2**70}},
        ):
            telegram.push(message=message)
        telegram.push(callback_query={"id": "1"})
        telegram.push(something_new={})
        ann.send("/help make\x00\ud83c")
    assert ann.wait(1).text.startswith("Invent")


def test_an_update_that_is_delivered_again_is_handled_once(ann, telegram, terminal):
    again = ann.send("/rate negroni 8")
    ann.wait(1)
    telegram.wait(lambda: not telegram.pending)
    telegram.deliver(again)
    assert "1 rating" in ann.say("/history").text


def test_one_persons_flood_stays_in_order_and_delays_nobody(ann, bob, telegram, terminal):
    sent = [number % 10 + 1 for number in range(60)]
    with telegram.changed:
        for score in sent:
            ann.send(f"/rate negroni {score}")
        bob.send("/help")
    ann.wait(len(sent))
    assert bob.seen[0].message["message_id"] < ann.seen[20].message["message_id"]
    assert scores(terminal, ann) == sent


def test_a_slow_import_shows_progress_and_delays_only_its_sender(ann, bob, telegram, terminal, held):
    telegram.inject("getFile", held.wait)
    ann.send(document=ann.document("mine.csv", b"drink,rating\nNegroni,9\nDaiquiri,7\n"))
    ann.send("/history")
    assert "/help" in bob.say("/start").text
    assert ann.wait(1).text == "Reading mine.csv…"
    held.set()
    assert ann.wait(2).method == "deleteMessage"
    assert "2 ratings" in ann.wait(4).text


def test_a_file_that_cannot_be_fetched_is_asked_for_again(ann, telegram):
    telegram.inject("getFile", ApiError(404, "Not Found"))
    assert "send it again" in ann.say(document=ann.document("mine.csv", b"")).text


def test_a_command_that_crashes_is_logged_and_apologised_for(ann, bot, terminal):
    ann.say("/rate negroni 8")
    broken = history(terminal, ann)[0].id
    with terminal.database.write() as connection:
        connection.execute(update(ratings).filter_by(id=broken).values(drink="not JSON"))
    assert "Sorry" in ann.say(f"/history edit {broken} 7").text
    eventually(lambda: "A command failed" in bot.log)
    assert "/help" in ann.say("/start").text
