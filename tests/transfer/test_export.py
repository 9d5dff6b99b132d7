import csv
import io
import json
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.commands.caller import Caller
from engine.commands.person import Settings
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.catalogue import KINDS, entries
from engine.drinks.classics import load_book
from engine.drinks.drink import Rating
from engine.drinks.pantry import load_pantry
from engine.mixing.shelf import Bottle
from engine.transfer.backup import VERSION, read_backup, write_backup
from engine.transfer.haul import Belongings, Preferences

EXPORTS = Path(__file__).parent / "exports"
NEWEST = (EXPORTS / f"version-{VERSION}.json").read_text(encoding="utf-8")
ODD_VALUES = [
    None,
    "",
    "gin",
    "Plum Cordial",
    "zzz",
    "\x1b[2J",
    0,
    -1,
    1e-9,
    99.0,
    1e300,
    [],
    ["zzz"],
    {},
    True,
]
LATER_COMMANDS = ("/history", "/taste", "/shelf", "/swap", "/recipe Orchard Gate", "/make Plum Cordial")
PEOPLE = count(1)


def exported(ask, who):
    return json.loads(ask("/export", who=who).attachment.content) | {"exported_at": None}


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_is_restored_whole(send, ask, stored, version):
    content = (EXPORTS / f"version-{version}.json").read_bytes()
    assert send(content).added == 6
    beer = stored()[0]
    assert (beer.drink.name, beer.score, beer.drink.crowd) == ("Quay Brewing Lantern 1", 7.5, 8.2)
    assert (beer.rated_at.isoformat(), beer.note) == (
        "2023-05-06T21:15:00+00:00",
        "Thick as tar,\nand lovely",
    )
    assert len(ask("/shelf").items) == 4 and "47.3%" in ask("/shelf").text
    assert "dry curaçao for triple sec" in ask("/swap").text
    assert [item.name for item in ask("/avoid").items] == ["nuts", "peanuts"]
    assert "8% alcohol" in ask("/ingredient Plum Cordial").text
    assert "in oz" in ask("/units").text and "is 10 g" in ask("/units").text
    assert ask("/recipe Orchard Gate").recipe.ingredients[0].display == "1 1/2 oz"
    again = send(content)
    assert (again.added, again.already_there) == (0, 6) and "Nothing new" in again.text


def test_an_export_holds_everything_and_gives_it_all_back(tipple, send, ask):
    send(NEWEST, who=7)
    me = Session(tipple.database, Caller(who=7)).me
    assert all(me.entries(topic) for topic in Topic)
    assert Preferences.__struct_fields__ == Settings.__struct_fields__
    assert exported(ask, 7) == json.loads(NEWEST) | {"exported_at": None}
    ask("/undo", who=7)
    assert exported(ask, 7) == exported(ask, 8)


def test_all_that_tipple_knows_passes_its_own_checks(send, stored):
    send("drink,rating\nNegroni,8\n")
    drinks = [each.drink for each in (*load_book(), *(entry for kind in KINDS for entry in entries(kind)))]
    ratings = [Rating(drink, 7.0, stored()[0].rated_at, source=drink.key) for drink in drinks]
    shelf = Belongings(shelf=[Bottle(each) for each in load_pantry()])
    haul = read_backup(write_backup(ratings, shelf))
    assert (haul.ratings, haul.belongings) == (ratings, shelf)


def test_restoring_replaces_nothing_that_the_person_has(send, ask):
    ask("/units cl")
    ask("/swap Grand Marnier for triple sec")
    send(NEWEST)
    assert "in cl" in ask("/units").text and len(ask("/swap").items) == 2


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"version": 1', '"version": 99', "newer Tipple"),
        ('"score":7.5', '"score":11', "$.ratings[0].score"),
        ('"shelf"', '"shelves"', "shelves"),
        ('"unit":"oz"', '"unit":"pints"', "$.settings.unit"),
        ('"unit":"dash"', '"unit":"blob"', ".unit"),
        ('"parent":"elderflower cordial"', '"parent":"Plum Cordial"', "made of itself"),
        ("2023-05-06", "0001-01-01", "rated_at"),
        ("Thick", "\\u001b[2J", "$.ratings[0].note"),
    ],
)
def test_a_fault_is_named_and_nothing_is_stored(send, ask, old, new, fault):
    reply = send(NEWEST.replace(old, new), who=7)
    assert not reply.ok and fault in reply.text
    assert exported(ask, 7) == exported(ask, 8)


def places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        yield (*path, key)
        yield from places(each, (*path, key))


def edited(path, value):
    document = holder = json.loads(NEWEST)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(document)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.sampled_from(list(places(json.loads(NEWEST)))), st.sampled_from(ODD_VALUES))
def test_no_edit_that_is_accepted_breaks_a_later_command(send, ask, stored, path, value):
    who = next(PEOPLE)
    if not send(edited(path, value), who=who).ok:
        assert not stored(who)
        return
    for command in LATER_COMMANDS:
        assert "nan" not in ask(command, who=who).text.split()


@pytest.mark.parametrize("note", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1", "'tis good"])
def test_csv_holds_no_formula_and_reads_back_the_same(send, ask, stored, note):
    send(json.dumps([{"drink": f"{note} Punch", "rating": "2/10", "notes": note}]), who=7)
    content = ask("/export csv", who=7).attachment.content
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert (send(content, who=7).added, send(content, who=8).added) == (0, 1)
    assert [(each.drink.name, each.score, each.note) for each in stored(8)] == [(f"{note} Punch", 2, note)]


def test_a_bare_export_writes_a_new_private_file_each_time(ask, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    ask("/rate negroni 8")
    replies = [ask("/export").text for _ in range(2)]
    files = list(Path.cwd().iterdir())
    assert len(files) == 2 and all(any(str(file) in text for text in replies) for file in files)
    assert files[0].stat().st_mode & 0o077 == 0
    assert ask(f"/import {files[0].name}", who="other").added == 1


def test_a_file_is_overwritten_only_with_consent_and_the_database_never(ask, tmp_path, home):
    file = tmp_path / "my drinks.csv"
    file.write_text("precious")
    question = ask(f"/export {file}")
    assert not question.ok and file.read_text() == "precious"
    assert not ask(question.actions[0].command, preview=True).ok and file.read_text() == "precious"
    assert ask(question.actions[0].command).ok and "tipple_id" in file.read_text()
    assert not ask(f"/export {home / 'tipple.db'} overwrite").ok
    assert "cannot write" in ask(f"/export {tmp_path / 'no' / 'folder.json'}").text
