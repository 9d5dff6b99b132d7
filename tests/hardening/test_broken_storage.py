"""When the disk or a file lets us down, the person is told why, and nothing stored is harmed."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from engine.errors import Refusal
from engine.files import MODELS, load_model

# Root may write anywhere, unless it gives that right up.
UNPRIVILEGED = (
    ["setpriv", "--bounding-set=-dac_override"] if sys.platform == "linux" and not os.geteuid() else []
)


@pytest.fixture
def file(ask, tipple, home):
    assert ask("/rate negroni 8").ok
    tipple.close()
    return home / "tipple.db"


def refusal(*arguments, prefix=(), **options):
    command = [*prefix, sys.executable, "-B", "-m", "cli", *arguments]
    ended = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert ended.returncode == 1
    assert len(ended.stderr.splitlines()) == 1, ended.stderr
    return ended.stderr


def rated(ask):
    return [(item.name, item.score) for item in ask("/history").items]


def test_a_full_disk(file, ask):
    resource = pytest.importorskip("resource")

    def leave_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))

    assert "space" in refusal("rate", "daiquiri", "9", preexec_fn=leave_no_room)
    assert rated(ask) == [("Negroni", 8)]


def test_a_read_only_folder(file, ask):
    if UNPRIVILEGED and not (shutil.which("setpriv") and subprocess.call([*UNPRIVILEGED, "true"]) == 0):
        pytest.skip("no folder is read-only for root here")
    file.parent.chmod(0o500)
    assert "permissions" in refusal("rate", "daiquiri", "9", prefix=UNPRIVILEGED)
    file.parent.chmod(0o700)
    assert rated(ask) == [("Negroni", 8)]


def test_a_data_folder_that_cannot_be_made(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TIPPLE_HOME", str(tmp_path / "file" / "home"))
    assert "Set TIPPLE_HOME" in refusal("history")


@pytest.mark.parametrize("whole_bytes", [0, 4096])
def test_a_damaged_database_is_not_replaced(file, ask, whole_bytes):
    damaged = file.read_bytes()[:whole_bytes].ljust(file.stat().st_size, b"\xa5")
    file.write_bytes(damaged)
    for command in ("/history", "/rate daiquiri 9", "/forget yes"):
        reply = ask(command)
        assert not reply.ok
        assert "damaged" in reply.text
    assert file.read_bytes() == damaged


def test_a_row_edited_by_hand_gives_no_traceback(file):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE ratings SET drink = 'negroni'")
    assert "unharmed" in refusal("history")


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[: len(whole) // 2] + b"\xa5" * 64 + whole[len(whole) // 2 + 64 :],
    ],
    ids=["empty", "cut short", "overwritten"],
)
def test_a_damaged_model_file(tmp_path, damage):
    (tmp_path / "mixing.npz").write_bytes(damage((MODELS / "mixing.npz").read_bytes()))
    with pytest.raises(Refusal, match=r"mixing\.npz is missing or damaged"):
        load_model("mixing", tmp_path)
