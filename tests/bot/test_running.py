"""Starting, stopping and crashing."""

import itertools
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from bot.polling import SETTLED_SECONDS
from bot.settings import read_settings
from engine.errors import Refusal
from tests.bot.crashes import survive_kills
from tests.bot.people import Person
from tests.bot.process import BotProcess
from tests.bot.standin import TOKEN, ApiError
from tests.bot.stored import eventually, scores

WEBHOOK = {"TELEGRAM_TOKEN": TOKEN, "WEBHOOK_URL": "https://127.0.0.1/hook", "WEBHOOK_SECRET": "secret"}


def assert_stops_plainly(bot, words):
    assert bot.exit_code() == 1
    assert words in bot.log
    assert "Traceback" not in bot.log and TOKEN not in bot.log


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_TOKEN", ""),
        ("TELEGRAM_TOKEN", "12 34/x"),
        ("TELEGRAM_API", "127.0.0.1"),
        ("TELEGRAM_USERS", "@ann"),
        ("TELEGRAM_SEND_LIMIT", "fast"),
        ("WEBHOOK_URL", ""),
        ("WEBHOOK_SECRET", ""),
        ("WEBHOOK_SECRET", "sécret"),
        ("WEBHOOK_LISTEN", "127.0.0.1:99999"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    for each, setting in (WEBHOOK | {name: value}).items():
        monkeypatch.setenv(f"TIPPLE_{each}", setting)
    with pytest.raises(Refusal, match=f"TIPPLE_{name}"):
        read_settings(webhook=True)


def test_a_bad_token_stops_the_bot(own_telegram, home):
    own_telegram.token = "another"
    with BotProcess(own_telegram, home) as bot:
        assert_stops_plainly(bot, "rejected the token")


def test_a_second_copy_stops_and_the_first_carries_on(bot, telegram, ann, home):
    settled_at = time.monotonic() + SETTLED_SECONDS
    with BotProcess(telegram, bot.home) as on_same_database:
        assert_stops_plainly(on_same_database, "already running")
    time.sleep(max(0, settled_at - time.monotonic()))
    with BotProcess(telegram, home) as elsewhere:
        assert_stops_plainly(elsewhere, "already running")
    assert "/help" in ann.say("/start").text


def test_polling_does_not_take_over_from_a_webhook(own_telegram, home):
    own_telegram.webhook = {"url": "https://127.0.0.1/hook"}
    with BotProcess(own_telegram, home) as bot:
        assert_stops_plainly(bot, "--webhook")
    assert own_telegram.webhook


def test_a_restricted_bot_from_an_outage_to_a_restart_to_a_revoked_token(own_telegram, home, tipple):
    ann, stranger = Person(own_telegram), Person(own_telegram)
    settings = {"TELEGRAM_USERS": f"7, {ann.id}", "TELEGRAM_SEND_LIMIT": 30}
    own_telegram.inject("getMe", ApiError(502, "Bad Gateway"))
    with BotProcess(own_telegram, home, **settings) as bot:
        card = ann.say("/recipe negroni")
        assert str(stranger.id) in stranger.say("/rate negroni 8").text
        assert "private" in stranger.toast(card, "8").text
        assert scores(tipple, stranger) == []

        sending = threading.Event()
        own_telegram.inject("sendMessage", lambda: (sending.set(), time.sleep(0.3)), chat=ann.id)
        ann.send("/rate daiquiri 5")
        sending.wait()
        bot.process.terminate()
        assert bot.exit_code() == 0
        assert len(ann.seen) == 2  # It finished what it had in hand.

    own_telegram.update_ids = itertools.count(1)  # as after a quiet week
    with BotProcess(own_telegram, home, **settings) as bot:
        assert "✓ 9" in ann.tap(card, "9").buttons
        assert scores(tipple, ann) == [5, 9]
        own_telegram.token = "revoked"
        ann.send("/help")
        assert_stops_plainly(bot, "rejected the token")


def test_an_update_is_not_confirmed_until_it_is_stored(bot, telegram, ann, terminal):
    with closing(sqlite3.connect(bot.home / "tipple.db", timeout=30, isolation_level=None)) as other:
        other.execute(
            "CREATE TRIGGER no_room BEFORE INSERT ON inbox BEGIN SELECT RAISE(ABORT, 'no room'); END"
        )
        try:
            update = ann.send("/rate negroni 8")
            eventually(lambda: "no room" in bot.log)
            assert update in telegram.pending
        finally:
            other.execute("DROP TRIGGER no_room")
    ann.wait(1)
    assert scores(terminal, ann) == [8]


def test_kills_under_load_lose_no_rating_and_double_none(own_telegram, home):
    outcome = survive_kills(own_telegram, home, kills=3)
    assert outcome.sent > 36
    assert (outcome.lost, outcome.doubled, outcome.out_of_order) == (0, 0, 0)
