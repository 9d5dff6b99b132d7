"""The inbox, on SQLite and on PostgreSQL."""

from contextlib import closing
from datetime import timedelta

import pytest

from db import inbox as queue
from db.tables import buttons, inbox, last_taps, receipts
from engine.commands.caller import Caller
from engine.commands.inbox import Arrival, Inbox
from engine.commands.tipple import Tipple
from tests.bot.stored import count_rows


@pytest.fixture(params=["sqlite", "postgresql"])
def engine(request, tipple):
    if request.param == "sqlite":
        yield tipple
    else:
        with closing(Tipple(request.getfixturevalue("postgres_url"))) as on_server:
            yield on_server


@pytest.fixture
def box(engine):
    with closing(Inbox(engine)) as opened:
        yield opened


def arrival(update_id, sender, button=None):
    return Arrival(update_id, sender, "{}", f"update {update_id} of {sender}", button)


def work_through(box):
    jobs = []
    while taken := box.take([], 10):
        box.finish(taken)
        jobs += taken
    return jobs


def test_only_the_head_of_each_idle_queue_is_handed_out(box):
    box.receive([arrival(2, 2**52), arrival(1, 2**52), arrival(3, -5), arrival(4, 6)])
    assert [job.id for job in box.take([], 2)] == [1, 3]
    assert [job.id for job in box.take([2**52, -5], 10)] == [4]
    assert [job.id for job in work_through(box)] == [1, 3, 4, 2]


def test_a_replay_is_dropped_but_a_reused_id_is_not(box):
    box.receive([arrival(1, 7), arrival(1, 7)])
    assert len(work_through(box)) == 1
    box.receive([arrival(1, 7), arrival(1, 8)])
    assert [job.sender for job in work_through(box)] == [8]


def test_a_double_tap_is_the_same_button_twice_running(box):
    box.receive([arrival(n, 7, button) for n, button in enumerate(["8", "8", "6", "8", None, "8"])])
    box.receive([arrival(9, 8, "8")])
    assert [job.id for job in work_through(box) if job.is_double_tap] == [1]


def test_nothing_stays_for_long(box, engine, monkeypatch):
    box.receive([arrival(1, 7, "8")])
    work_through(box)
    box.sweep()
    assert [count_rows(engine, table) for table in (inbox, last_taps, receipts)] == [0, 1, 1]
    later = queue.utc_now() + timedelta(days=4)
    monkeypatch.setattr(queue, "utc_now", lambda: later)
    box.sweep()
    assert [count_rows(engine, table) for table in (inbox, last_taps, receipts)] == [0, 0, 0]


def test_a_kept_button_works_in_its_own_chat_until_its_owner_is_forgotten(box, engine):
    for _ in range(2):
        box.keep_buttons(7, -1, {"key": "meaning"})
    assert box.find_button(-2, "key") is None
    code = engine.answer("/link", Caller()).lines[0].text.split()[-1]
    assert engine.answer(f"/link {code}", Caller(who=7)).ok
    assert box.find_button(-1, "key") == "meaning"
    engine.answer("/forget yes", Caller(who=7))
    assert count_rows(engine, buttons) == 0
