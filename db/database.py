"""Connections and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import Connection, Insert, Table, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from db.errors import StorageError, explain

BUSY_TIMEOUT_SECONDS = 30


class Database:
    """SQLite or PostgreSQL. Safe to share between threads, and its file between processes."""

    def __init__(self, url: str) -> None:
        try:
            address = make_url(url)
            self.is_sqlite = address.get_backend_name() == "sqlite"
            self._engine = create_engine(
                address,
                connect_args={"timeout": BUSY_TIMEOUT_SECONDS} if self.is_sqlite else {},
                pool_pre_ping=not self.is_sqlite,
                hide_parameters=True,
            )
        except (ArgumentError, ValueError) as error:
            raise StorageError(
                "TIPPLE_DATABASE_URL should look like sqlite:///FILE or postgresql://USER@HOST/NAME."
            ) from error
        except ImportError as error:
            raise StorageError("PostgreSQL needs the postgres extra: pip install '.[postgres]'.") from error
        self.file = Path(address.database) if self.is_sqlite and address.database else None
        # SQLite's own wait for a lock sleeps in growing steps; threads queue here instead.
        self._writer: AbstractContextManager[Any] = Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            event.listen(self._engine, "connect", _configure_sqlite)
        if self.file and not self.file.exists():
            _create_private(self.file)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection outside any SQLite transaction, since an open one would block writers."""
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise explain(error.orig) from error

    @contextmanager
    def write(self, *, foreign_keys: bool = True) -> Iterator[Connection]:
        """One all-or-nothing transaction. Keep it short: on SQLite it shuts other writers out."""
        with self._writer, self.read() as connection:
            if self.is_sqlite:
                if not foreign_keys:
                    connection.detach()  # so that the pool never hands this connection out again
                    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                # A plain BEGIN fails at once when two processes both read and then write.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def close(self) -> None:
        self._engine.dispose()


def insert_new(connection: Connection, table: Table) -> Insert:
    """An INSERT that passes over rows which are already there."""
    dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
    return dialect.insert(table).on_conflict_do_nothing()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # The driver's own transactions lose updates silently.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


def _create_private(file: Path) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    except OSError as error:
        raise StorageError(
            f"Cannot create {file}: {error.strerror}. Set TIPPLE_HOME to a folder that you can write to."
        ) from error
