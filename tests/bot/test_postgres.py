"""Storage on a real PostgreSQL server. Skipped where there is none."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, select

from db import schema
from db.database import Database
from db.tables import metadata, receipts
from engine.commands.caller import Caller
from engine.commands.inbox import Inbox
from engine.commands.moving import copy_database
from engine.commands.tipple import Tipple
from engine.errors import Refusal
from tests.bot.process import free_port
from tests.bot.stored import count_rows, eventually
from tests.bot.test_inbox import arrival
from tests.storage.test_schema import OPEN, with_next_migration

ANN = Caller(who=2**52)
LIFE = (
    "/shelf add gin, Campari, sweet vermouth",
    "/avoid nuts",
    "/units oz",
    "/recipe negroni",
    "/save Crème 🍸",
    "/rate 7.5 très bon",
    "/rate daiquiri 4",
    "/history edit 1 9",
    "/rate martini 2",
    "/undo",
)
VIEWS = ("/history", "/shelf", "/saved", "/avoid", "/units")


@pytest.fixture
def server(postgres_url):
    with closing(Tipple(postgres_url)) as tipple:
        yield tipple


def live(tipple):
    replies = [tipple.answer(text, ANN) for text in LIFE]
    assert [reply.text for reply in replies if not reply.ok] == []


def views(tipple):
    return [tipple.answer(text, ANN).text for text in VIEWS]


def contents(tipple):
    with tipple.database.read() as connection:
        return {table.name: set(connection.execute(select(table))) for table in metadata.sorted_tables}


def test_processes_that_start_together_build_the_declared_tables(postgres_url, server):
    racers = [subprocess.Popen([sys.executable, "-c", OPEN, postgres_url]) for _ in range(4)]
    assert [racer.wait() for racer in racers] == [0, 0, 0, 0]
    with server.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_migration_that_fails_leaves_nothing(postgres_url, tmp_path):
    with closing(Database(postgres_url)) as database:
        with pytest.raises(ZeroDivisionError):
            schema.upgrade(database, with_next_migration(tmp_path, "    1 / 0\n"))
        with database.read() as connection:
            assert inspect(connection).get_table_names() == []


def test_commands_answer_as_they_do_on_sqlite_and_forget_erases_all(server, tipple):
    live(server)
    live(tipple)
    assert views(server) == views(tipple)
    assert not server.answer("/rate #99999999999 8", ANN).ok
    server.answer("/forget yes", ANN)
    assert [table.name for table in metadata.sorted_tables if count_rows(server, table)] == []


def test_writers_at_once_lose_nothing_and_store_a_replay_once(server):
    assert count_rows(server, receipts) == 0
    callers = [Caller(who=7, request_id=str(number // 2)) for number in range(40)]
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(server.answer, ["/rate negroni 8"] * 40, callers))
    assert all(reply.ok for reply in replies)
    assert len(server.answer("/history", Caller(who=7)).items) == 20


def test_a_queue_is_worked_on_by_one_process_until_that_one_is_gone(server):
    with closing(Inbox(server)) as first, closing(Inbox(server)) as second:
        first.receive([arrival(1, 7), arrival(2, 7), arrival(3, 8)])
        assert [job.id for job in first.take([], 1)] == [1]
        assert [job.id for job in second.take([], 1)] == [3]
        assert second.take([8], 10) == []
        first.close()
        eventually(lambda: [job.id for job in second.take([8], 10)] == [1])


def test_the_inbox_recovers_when_the_server_drops_its_connections(server):
    with closing(Inbox(server)) as box:
        box.take([], 1)
        with server.database.read() as connection:
            connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        box.receive([arrival(1, 7)])
        with pytest.raises(Refusal):
            box.take([], 1)
        assert [job.id for job in box.take([], 1)] == [1]


def test_a_whole_database_moves_from_sqlite(postgres_url, server, tipple):
    live(tipple)
    tipple.answer("/rate negroni 5", Caller(who=8))
    tipple.answer("/forget yes", Caller(who=8))
    assert "1 profile and 2 ratings" in copy_database(postgres_url)
    assert contents(server) == contents(tipple)
    for text in ("/rate mojito 6", "/undo", "/undo", "/rate #1 8"):
        assert server.answer(text, ANN).text == tipple.answer(text, ANN).text
    assert views(server) == views(tipple)
    with pytest.raises(Refusal, match="already holds"):
        copy_database(postgres_url)


def test_a_server_that_is_down_is_reported_without_its_password(postgres_url, tipple):
    with pytest.raises(Refusal, match="database") as refusal:
        copy_database(f"postgresql://tipple:hunter2@127.0.0.1:{free_port()}/tipple")
    assert "hunter2" not in str(refusal.value)
