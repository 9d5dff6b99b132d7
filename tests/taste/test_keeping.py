"""A palate is kept in memory and in the database, and must never be out of date."""

import pytest
from sqlalchemy import select, update

from db.tables import palates
from engine.commands.caller import Caller
from engine.commands.palates import MOST_ADDED, STORED_FROM, forget_palates
from engine.commands.session import Session
from engine.drinks.drink import Kind
from engine.taste.known import known_drinks
from engine.taste.palate import Palate
from tests.taste.people import ratings


@pytest.fixture
def session(tipple):
    return lambda: Session(tipple.database, Caller())


@pytest.fixture
def long_history(session):
    drinks = known_drinks(Kind.BEER).drinks[: STORED_FROM + 5]
    with session().change("a long history") as change:
        change.add_ratings(ratings(*((each, 3 + len(each.name) % 7) for each in drinks)))
    assert session().palate.count == len(drinks)


def snapshots(tipple):
    with tipple.database.read() as connection:
        return connection.execute(select(palates)).all()


def assert_up_to_date(session):
    menu = known_drinks(Kind.BEER)
    kept, afresh = session().palate, Palate.fit(session().ratings)
    assert kept.means(menu) == pytest.approx(afresh.means(menu), abs=0.02)
    assert kept.deviations(menu) == pytest.approx(afresh.deviations(menu), abs=0.02)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.usefixtures("long_history")
def test_it_follows_every_kind_of_change(ask, session, restarts):
    for command in (
        "/rate Gose 10",
        "/rate Gose 1",
        "/undo",
        "/history edit 3 1",
        "/history delete 5",
        "/undo",
    ):
        assert ask(command).ok
        if restarts:
            forget_palates()
        assert_up_to_date(session)


@pytest.mark.usefixtures("long_history")
def test_a_new_process_does_not_learn_the_history_again(ask, monkeypatch):
    ask("/rate Gose 10")
    before = ask("/suggest beer")
    forget_palates()
    monkeypatch.delattr(Palate, "fit")
    assert ask("/suggest beer") == before


@pytest.mark.usefixtures("long_history")
def test_nor_do_many_that_each_add_a_rating(ask, session, monkeypatch):
    monkeypatch.delattr(Palate, "fit")
    for number in range(MOST_ADDED + 5):
        assert ask(f"/rate beer: Pale no{number} = 7").ok
        forget_palates()
        assert session().palate.count == STORED_FROM + 6 + number


@pytest.mark.usefixtures("long_history")
def test_a_damaged_snapshot_is_made_again(tipple, session):
    with tipple.database.write() as connection:
        connection.execute(update(palates).values(snapshot=b"\x93nonsense"))
    forget_palates()
    assert_up_to_date(session)


@pytest.mark.parametrize("command", ["/forget yes", "/undo"])
@pytest.mark.usefixtures("long_history")
def test_the_snapshot_goes_with_the_ratings(tipple, ask, command):
    assert snapshots(tipple)
    ask(command)
    assert "nothing of your taste" in ask("/taste").text
    assert not snapshots(tipple)
