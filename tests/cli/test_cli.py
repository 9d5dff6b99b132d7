"""The real command, as a process."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.usefixtures("tipple")


def run(*arguments, typed="", python=()):
    command = [sys.executable, *python, "-m", "cli", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=False)


def imported_by(*arguments):
    lines = run(*arguments, python=["-X", "importtime"]).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


def test_the_three_main_uses():
    assert "lime juice" in run("make", "gin", "lime", "12%").stdout
    assert run("rate", "8").returncode == 0
    assert [item["score"] for item in json.loads(run("history", "--json").stdout)["items"]] == [8]
    wine = json.loads(run("--json", "wine", "grassy, gooseberry, very zesty").stdout)
    assert wine["candidates"][0]["label"] == "Sauvignon Blanc"


def test_chat_answers_an_object_a_line_for_its_own_profile():
    chat = run("chat", "--json", "--profile", "guest", typed="/recipe negroni\n\n7\n/nonsense\n/history\n")
    replies = [json.loads(line) for line in chat.stdout.splitlines()]
    assert [reply["ok"] for reply in replies] == [True, True, False, True]
    assert replies[-1]["items"][0]["name"] == "Negroni"
    assert "No ratings yet" in run("history").stdout


def test_a_refusal_exits_non_zero_with_the_reason():
    refused = run("rate", "negroni", "-3")
    assert refused.returncode == 1
    assert "from 1 to 10" in refused.stderr


def test_help_loads_no_heavy_library():
    loaded = imported_by("--help")
    assert "typer" in loaded
    assert not loaded & {"numpy", "sqlalchemy"}


@pytest.mark.parametrize("command", ["make gin lime 12%", "wine grassy"])
def test_an_answer_loads_only_what_it_needs(command):
    loaded = imported_by(*command.split())
    assert "numpy" in loaded
    assert not loaded & {"sklearn", "pandas", "scipy", "matplotlib", "alembic", "textual", "telegram"}
