import os
import shutil

import pytest
from hypothesis import settings

from engine.commands.caller import Caller
from engine.commands.tipple import Tipple

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test, and every process that it starts, away from the real data folder and settings."""
    for name in [name for name in os.environ if name.startswith("TIPPLE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TIPPLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    file = tmp_path_factory.mktemp("empty") / "tipple.db"
    Tipple(f"sqlite:///{file}").database.close()
    return file


@pytest.fixture
def tipple(home, empty_database):
    home.mkdir(exist_ok=True)
    shutil.copy(empty_database, home / "tipple.db")
    engine = Tipple()
    yield engine
    engine.close()


@pytest.fixture
def ask(tipple):
    """`ask("/make gin")`, or `ask("/make gin", who=7, group=-1)` for someone in Telegram."""
    return lambda text, **caller: tipple.answer(text, Caller(**caller))
