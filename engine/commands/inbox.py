"""All that the bot stores for itself, so that it keeps nothing in memory."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from db import buttons, inbox, profiles
from db.claims import SharedClaims, SoleClaim
from db.errors import StorageError
from db.inbox import Arrival, Job
from engine.commands.tipple import Tipple
from engine.errors import Refusal

__all__ = ["Arrival", "Inbox", "Job"]


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Refusal(str(error)) from error


class Inbox:
    """Every method blocks, and raises Refusal if the database cannot be used."""

    @_refusing()
    def __init__(self, tipple: Tipple) -> None:
        database = self._database = tipple.database
        self._claims = SoleClaim(database, database.file) if database.file else SharedClaims(database)

    @_refusing()
    def receive(self, arrivals: Sequence[Arrival]) -> None:
        """Once this returns, the updates survive a crash and may be confirmed to Telegram."""
        with self._database.write() as connection:
            inbox.add(connection, arrivals)

    @_refusing()
    def take(self, busy: Collection[int], limit: int) -> list[Job]:
        """The next job of each waiting sender who is not `busy` here, or in another process."""
        return self._claims.take(busy, limit)

    @_refusing()
    def finish(self, jobs: Sequence[Job]) -> None:
        with self._database.write() as connection:
            inbox.remove(connection, jobs)

    @_refusing()
    def sweep(self) -> None:
        """Drop the records of taps and updates that are too old to come again."""
        with self._database.write() as connection:
            inbox.sweep(connection)

    @_refusing()
    def keep_buttons(self, user_id: int, chat_id: int, values: Mapping[str, str]) -> None:
        """They belong to the person whose command drew them, and go when that person is forgotten."""
        profile = profiles.find_or_create(self._database, user_id)
        with self._database.write() as connection:
            buttons.keep(connection, profile.id, chat_id, values)

    @_refusing()
    def find_button(self, chat_id: int, key: str) -> str | None:
        with self._database.read() as connection:
            return buttons.find(connection, chat_id, key)

    @_refusing()
    def move_group(self, old_chat_id: int, new_chat_id: int) -> None:
        with self._database.write() as connection:
            profiles.move_group(connection, old_chat_id, new_chat_id)

    def close(self) -> None:
        self._claims.close()
