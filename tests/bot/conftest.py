import os
import secrets
from contextlib import closing

import pytest
from sqlalchemy import create_engine, make_url

from engine.commands.tipple import Tipple
from tests.bot.people import Person
from tests.bot.process import BotProcess
from tests.bot.standin import StandIn


@pytest.fixture(scope="session")
def shared_telegram():
    with closing(StandIn()) as telegram:
        yield telegram


@pytest.fixture(scope="session")
def bot(shared_telegram, tmp_path_factory):
    """One process serves most tests, each of which brings its own people."""
    with BotProcess(shared_telegram, tmp_path_factory.mktemp("bot")) as process:
        shared_telegram.wait(lambda: shared_telegram.polls)
        yield process


@pytest.fixture
def telegram(shared_telegram, bot):
    logged = len(bot.log)
    shared_telegram.broken_rules.clear()
    yield shared_telegram
    assert shared_telegram.broken_rules == []
    assert "could not be handled" not in bot.log[logged:]
    assert shared_telegram.token not in bot.log


@pytest.fixture
def ann(telegram):
    return Person(telegram)


@pytest.fixture
def bob(telegram):
    return Person(telegram)


@pytest.fixture
def terminal(bot):
    """The engine on the shared bot's database, as `tipple` in a terminal would open it."""
    with closing(Tipple(f"sqlite:///{bot.home / 'tipple.db'}")) as tipple:
        yield tipple


@pytest.fixture
def own_telegram():
    """For a test that starts and stops bots of its own."""
    with closing(StandIn()) as telegram:
        yield telegram
    assert telegram.broken_rules == []


@pytest.fixture
def postgres_url():
    """A new, empty database on the server that `.ci/postgres` starts."""
    if not (server_url := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    name = f"tipple_test_{secrets.token_hex(6)}"
    server = create_engine(server_url, isolation_level="AUTOCOMMIT")
    with server.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    server.dispose()
