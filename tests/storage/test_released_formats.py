"""What people stored with a released version opens whole in this one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db.schema import MIGRATIONS
from engine.commands.tipple import Tipple

DUMPS = sorted((Path(__file__).parent / "databases").glob("*.sql"))
IN_TELEGRAM = 4_200_000_000


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def tipple(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
    with closing(Tipple(f"sqlite:///{tmp_path / 'old.db'}")) as engine:
        yield engine


def names(reply):
    return {item.name for item in reply.items}


def test_the_current_format_has_a_filled_example():
    assert DUMPS[-1].stem == max(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def test_ratings(ask):
    rated = [(item.kind, item.score, item.note) for item in ask("/history").items]
    assert rated == [("beer", 4, "très amer"), ("whisky", 9, ""), ("cocktail", 8, "lovely")]
    assert names(ask("/history", who=IN_TELEGRAM)) == {"Negroni"}
    assert ask("/taste").ok


def test_the_last_change_can_still_be_undone(ask):
    assert ask("/undo").ok
    assert [(item.name, item.score) for item in ask("/history rioja").items] == [("2019 Rioja reserva", 7.5)]


def test_shelves_recipes_and_settings(ask):
    assert {"Tanqueray", "Plum Gin", "soda water"} < names(ask("/shelf"))
    assert names(ask("/shelf", who=IN_TELEGRAM, group=-100)) == {"rum"}
    assert names(ask("/avoid")) == {"nuts", "peanuts"}
    assert "dry curaçao" in ask("/swap").text
    assert "30%" in ask("/ingredient Plum Gin").text
    assert "10 g" in ask("/units").text
    assert [line.display for line in ask("/recipe Night Cap").recipe.ingredients][:3] == [
        "1 1/2 oz",
        "1-2 tsp",
        "2 dashes",
    ]


def test_old_buttons_still_act_on_their_drink(ask):
    another = ask("/another #1").recipe
    assert another.servings == 2
    assert 47 in [line.abv for line in another.ingredients]
    assert "(it was 8)" in ask("/rate #1 9").text
    assert ask("/round mix lime sugar", who=IN_TELEGRAM, group=-100).recipe
