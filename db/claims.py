"""Which process works on whose queue. Claims are locks, so they end the moment their process dies."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import Connection, func, select

from db import inbox
from db.database import Database
from db.errors import StorageError


class SoleClaim:
    """On SQLite, one bot holds every queue."""

    def __init__(self, database: Database, file: Path) -> None:
        self._database = database
        try:
            # An empty database serves as a lock file that works on every system.
            self._lock = sqlite3.connect(f"{file}.bot-lock", timeout=1, check_same_thread=False)
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise StorageError(
                    f"Cannot create {file}.bot-lock. Check its folder's permissions."
                ) from error
            raise StorageError(
                "Another copy of the bot is already running on this database. Stop it first."
            ) from error

    def take(self, busy: Collection[int], limit: int) -> list[inbox.Job]:
        with self._database.read() as connection:
            return inbox.heads(connection, connection.scalars(inbox.waiting(busy).limit(limit)).all())

    def close(self) -> None:
        self._lock.close()


class SharedClaims:
    """On PostgreSQL, any number of bots each hold an advisory lock for each sender that they are serving."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._opened = ExitStack()
        self._connection: Connection | None = None
        self._held: set[int] = set()

    def take(self, busy: Collection[int], limit: int) -> list[inbox.Job]:
        """Let go of everyone but `busy`, and claim the next jobs that no other bot has."""
        with self._session() as connection:
            self._keep_only(connection, busy)
            # Materialised, so that locks are tried in order and no more than `limit` are taken.
            queue = inbox.waiting(busy).cte().prefix_with("MATERIALIZED")
            claim = select(queue.c.sender).where(func.pg_try_advisory_lock(queue.c.sender)).limit(limit)
            senders = connection.scalars(claim).all()
            self._held.update(senders)
            # Read only now: until the lock was ours, another bot could still finish the head.
            jobs = inbox.heads(connection, senders)
            self._keep_only(connection, {*busy, *(job.sender for job in jobs)})
            return jobs

    def close(self) -> None:
        self._opened.close()
        self._connection = None
        self._held.clear()

    def _keep_only(self, connection: Connection, senders: Collection[int]) -> None:
        if done := self._held.difference(senders):
            connection.execute(select(*(func.pg_advisory_unlock(sender) for sender in done)))
            self._held -= done

    @contextmanager
    def _session(self) -> Iterator[Connection]:
        """The one connection that holds the locks. After a fault, the next use opens another."""
        if self._connection is None:
            self._connection = self._opened.enter_context(self._database.read())
            self._connection.detach()
        try:
            yield self._connection
            self._connection.commit()
        except Exception:
            self._connection = None
            self._held.clear()
            with self._opened:
                raise
