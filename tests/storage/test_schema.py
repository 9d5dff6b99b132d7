import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from db import profiles, schema
from db.database import Database
from db.errors import StorageError
from db.tables import metadata

OPEN = "import sys, db.database, db.schema; db.schema.upgrade(db.database.Database(sys.argv[1]))"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "tipple.db"


@pytest.fixture
def filled(file):
    database = Database(f"sqlite:///{file}")
    schema.upgrade(database)
    profile = profiles.find_or_create(database, "default")
    with database.write() as connection:
        connection.exec_driver_sql(f"INSERT INTO entries VALUES ({profile.id}, 'shelf', 'gin', 'true')")
    yield database
    database.close()


def with_next_migration(tmp_path, body):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    head = max(path.name[:4] for path in (folder / "versions").glob("[0-9]*.py"))
    (folder / "versions" / "9999_next.py").write_text(
        f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = '9999', '{head}'\n"
        f"def upgrade():\n{body}"
    )
    return folder


def shelf_in(file):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT key FROM entries").fetchall()


def test_the_migrations_build_the_declared_tables(filled):
    with filled.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_only_its_owner_can_read_the_database(filled, file):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert stat.S_IMODE(file.parent.stat().st_mode) == 0o700


def test_processes_that_start_together_all_open_a_new_database(file):
    racers = [subprocess.Popen([sys.executable, "-c", OPEN, f"sqlite:///{file}"]) for _ in range(4)]
    assert [racer.wait() for racer in racers] == [0, 0, 0, 0]
    assert shelf_in(file) == []


def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(filled, file, tmp_path):
    rebuild = (
        "    with op.batch_alter_table('profiles', recreate='always') as table:\n"
        "        table.add_column(sa.Column('nickname', sa.Text))\n"
    )
    schema.upgrade(filled, with_next_migration(tmp_path, rebuild))
    assert shelf_in(file) == [("gin",)]
    assert list(file.parent.iterdir()) == [file]
    with filled.read() as connection:
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1


def test_a_migration_that_fails_its_checks_changes_nothing_and_leaves_a_backup(filled, file, tmp_path):
    with pytest.raises(StorageError, match="left as it was"):
        schema.upgrade(filled, with_next_migration(tmp_path, "    op.execute('DELETE FROM profiles')\n"))
    assert profiles.find_or_create(filled, "default").id == 1
    assert shelf_in(file.with_name("tipple.db.before-upgrade")) == [("gin",)]


def test_a_newer_database_is_left_alone(filled, file, tmp_path):
    schema.upgrade(filled, with_next_migration(tmp_path, "    pass\n"))
    before = file.read_bytes()
    with pytest.raises(StorageError, match="newer Tipple"):
        schema.upgrade(filled)
    assert file.read_bytes() == before
