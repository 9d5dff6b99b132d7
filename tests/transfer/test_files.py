"""Whose files may be read, what is not an export, and the limits."""

import json
import shlex
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.commands.caller import Caller
from engine.commands.reply import Attachment
from engine.transfer import limits
from tests.transfer.files import archive, check_in, table, workbook

SHEET = "drink,rating\nNegroni,4\nMojito,3\n"
WHOLE_FILES = [
    table([check_in(1), check_in(2)]),
    json.dumps([check_in(1)]).encode(),
    archive({"mine.csv": SHEET}),
    workbook(Log=[["drink", "rating"], ["Negroni", 8]]),
]
PEOPLE = count(1)


@pytest.mark.parametrize("spell", [shlex.quote, str])
def test_a_question_about_a_local_file_offers_commands_that_work(ask, scores, tmp_path, spell):
    file = tmp_path / "Dad's best drinks.csv"
    file.write_text(SHEET)
    question = ask(f"/import {spell(str(file))}")
    assert ask(question.actions[0].command).added == 2
    assert scores() == {"Negroni": 8, "Mojito": 6}


def test_options_may_be_written_as_in_a_shell(send):
    assert send(SHEET, "--scale 5").added == 2
    assert "no option --scales" in send(SHEET, "--scales 5").text


def test_telegram_never_reaches_the_machines_files(ask, send, scores, tmp_path):
    file = tmp_path / "private.csv"
    file.write_text("drink,rating\nDaiquiri,9\n")
    refused = ask(f"/import {file}", who=7)
    assert not refused.ok and refused.text == ask(f"/import {file}.missing", who=7).text
    send(SHEET, f"{file} scale=5", who=7)
    assert scores(7) == {"Negroni": 8, "Mojito": 6}
    assert ask(f"/export {file} overwrite", who=7).attachment
    assert file.read_text() == "drink,rating\nDaiquiri,9\n"


def test_a_missing_file_and_a_folder(ask, tmp_path):
    assert "does not exist" in ask(f"/import {tmp_path / 'none.csv'}").text
    assert "folder" in ask(f"/import {tmp_path}").text


@pytest.mark.parametrize(
    ("content", "seems"),
    [
        ("<!DOCTYPE html><html><body>Please sign in</body></html>", "login page"),
        (b"%PDF-1.7 ...", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\xd0\xcf\x11\xe0....", "old Excel"),
        (archive({"word/document.xml": "<w/>"}), "Word document"),
        (archive({"a.csv": SHEET, "b.csv": SHEET}), "several data files"),
        (archive({"cocktails/negroni/recipe.md": "# Negroni"}), "as a datapack"),
        (archive({"mine.csv": SHEET})[:-30], "damaged"),
        ("", "empty"),
        ("Dear diary\nI had a drink\n", "plain text"),
        ("Negroni,8\nMojito,7\n", "no header row"),
        ('drink,rating\nNegroni,8\n"Mojito,7\nPaloma,6\n', "Row 3 opens a quote"),
        ('{"error": "not signed in"}', "not an export"),
        (json.dumps([check_in(1), check_in(2)])[:-40], "cut short"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_what_is_not_an_export_is_named_and_stores_nothing(send, stored, content, seems):
    reply = send(content)
    assert not reply.ok and seems in reply.text and not stored()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(WHOLE_FILES), st.floats(0, 1), st.integers(0, 30), st.binary(max_size=3))
def test_a_damaged_file_is_refused_whole_or_counted_truly(send, stored, whole, share, lost, noise):
    at, who = int(share * len(whole)), next(PEOPLE)
    reply = send(whole[:at] + noise + whole[at + lost :], who=who)
    assert len(stored(who)) == (reply.added if reply.ok else 0)


@pytest.mark.parametrize("write", [table, json.dumps])
def test_too_many_rows(send, stored, monkeypatch, write):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    assert "more than 3 rows" in send(write([check_in(number) for number in range(4)])).text
    assert not stored()
    assert send(write([check_in(number) for number in range(3)])).added == 3


@pytest.mark.parametrize(
    "pack", [str, lambda text: archive({"a.csv": text}), lambda text: workbook(A=[[text]])]
)
def test_size_is_counted_unpacked(send, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_BYTES", 20_000)
    assert "MB of data" in send(pack(SHEET + "Paloma,7\n" * 3000)).text


def test_progress_rises_to_the_number_of_rows_and_one_undo_takes_all_back(tipple, ask, stored):
    ask("/rate negroni 8")
    seen, upload = [], Attachment("mine.csv", b"drink,rating\n" + b"Paloma,7\n" * 4500)
    assert tipple.answer("/import", Caller(), upload, seen.append).added == 4500
    assert len(seen) > 3 and seen == sorted(seen) and seen[-1] == 4500
    ask("/undo")
    assert len(stored()) == 1
