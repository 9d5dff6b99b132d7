"""Bringing a database up to date on first use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, func, inspect, select

import migrations
from db.database import Database
from db.errors import StorageError, explain

MIGRATIONS = Path(migrations.__file__).parent
_POSTGRES_LOCK = 0x7199_1E


def upgrade(database: Database, folder: Path = MIGRATIONS) -> None:
    """Apply any migrations that are due. Safe when several processes start at once."""
    # Files are named for their revisions, so the usual case needs no import of Alembic.
    known = sorted(path.name[:4] for path in (folder / "versions").glob("[0-9]*.py"))
    with database.read() as connection:
        if _revision(connection, known) == known[-1]:
            return
    # With foreign keys on, rebuilding a SQLite table would delete the rows that refer to it.
    with database.write(foreign_keys=False) as connection:
        if not database.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
        revision = _revision(connection, known)
        if revision and revision != known[-1] and database.file:
            _back_up(database.file)
        _migrate(connection, folder)
        if database.is_sqlite:
            _verify(connection)
    discard_backup(database)


def discard_backup(database: Database) -> None:
    if database.file:
        _backup_path(database.file).unlink(missing_ok=True)


def _revision(connection: Connection, known: list[str]) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in known:
        raise StorageError("This database is from a newer Tipple, and is left as it is. Upgrade Tipple.")
    return revision


def _migrate(connection: Connection, folder: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    command.upgrade(config, "head")


def _verify(connection: Connection) -> None:
    is_whole = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
    if not is_whole or connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StorageError("Upgrading the database failed its checks, so the database is left as it was.")


def _backup_path(file: Path) -> Path:
    return file.with_name(f"{file.name}.before-upgrade")


def _back_up(file: Path) -> None:
    backup = _backup_path(file)
    try:
        backup.touch(mode=0o600)
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(backup)) as copy:
            source.backup(copy)
    except (OSError, sqlite3.Error) as error:
        raise explain(error) from error
